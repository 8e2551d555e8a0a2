"""Synthetic voices. Those that are named here are not trained on."""

import hashlib
import json
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, loud_span, resample, silence, ticks
from voicegame.bench.corpus import Part

KOKORO = {
    Part.TUNE: ("af_nicole", "am_eric", "bf_lily"),
    Part.HELD_OUT: ("af_heart", "af_sarah", "am_michael", "bf_emma", "bm_george"),
}
KOKORO_GERMAN = (
    *("af_kore", "am_puck", "bf_alice", "bm_lewis", "em_alex", "ff_siwis", "hm_psi", "if_sara"),
    *KOKORO[Part.HELD_OUT],
)
"""The stand-in for lively German. Each has the accent of its own language."""
KOKORO_KEPT = KOKORO_GERMAN + KOKORO[Part.TUNE]
ESPEAK = {
    Part.TUNE: ("m5", "f4", "Andy", "linda"),
    Part.HELD_OUT: ("m8", "Alex", "Alicia", "Andrea", "paul"),
}
_VARIANTS = ("m5", "m6", "m7", "f4", "f5", "klatt3", "Andy", "Michael", "linda", "steph")


def renditions(
    text: str,
    lang: str,
    piper: Path | None,
    speeds: tuple[float, ...] = (0.8, 1.0, 1.15),
    variants: tuple[str, ...] = _VARIANTS,
) -> Iterator[tuple[str, Samples]]:
    """The text in each voice at each speed. `piper` is the file of a further Piper voice."""
    for speed in speeds:
        for variant in variants:
            voice = f"{'en-us' if lang == 'en' else lang}+{variant}"
            yield "eSpeak", espeak(text, voice, speed)
        if lang == "en":
            stretch = f"duration_stretch={1 / speed}"
            yield "flite", _from(["flite", "-voice", "rms", "--setf", stretch, "-o"], "-t", text)
        if piper:
            from piper import SynthesisConfig

            voice = piper_voice(piper, lang)
            chunk = next(iter(voice.synthesize(text, SynthesisConfig(length_scale=1 / speed))))
            yield "Piper", resample(chunk.audio_float_array, chunk.sample_rate, RATE)


@cache
def espeak(text: str, voice: str = "en-us", speed: float = 1) -> Samples:
    sound = _from(["espeak-ng", "-v", voice, "-s", round(150 * speed), "-w"], text)
    return sound[slice(*loud_span(sound, 45))]


def sound_of(said: tuple[str, str] | Samples) -> Samples:
    """What a pretend player says is a text and an eSpeak voice, or a sound."""
    return espeak(*said) if isinstance(said, tuple) else said


def kokoro_says(text: str, lang: str, voice: str, folder: Path) -> Samples:
    """`folder` holds Kokoro-82M's model.onnx, tokenizer.json and voices/*.bin, and keeps what was
    said. None of its voices is German: they are given German as phonemes."""
    kept = folder / "said" / f"{hashlib.sha256(f'{lang} {voice} {text}'.encode()).hexdigest()}.npy"
    if not kept.exists():
        from piper.phonemize_espeak import EspeakPhonemizer

        session, letters = _kokoro(folder)
        accent = ("en-gb-x-rp" if voice[0] == "b" else "en-us") if lang == "en" else lang
        said = " ".join(map("".join, EspeakPhonemizer().phonemize(accent, text)))
        ids = [letters[letter] for letter in said if letter in letters]
        style = np.fromfile(folder / "voices" / f"{voice}.bin", np.float32).reshape(-1, 1, 256)
        inputs = {"input_ids": [[0, *ids, 0]], "style": style[len(ids)], "speed": np.ones(1, "f")}
        sound = resample(session.run(None, inputs)[0].ravel(), 24000, RATE)
        kept.parent.mkdir(exist_ok=True)
        np.save(kept, sound[slice(*loud_span(sound, 45))])
    return np.load(kept)


@cache
def _kokoro(folder: Path) -> tuple:
    letters = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    return _session(folder / "model.onnx"), letters


@cache
def piper_voice(model: Path, lang: str):
    """An English voice says German words when it is given German phonemes."""
    from piper import PiperConfig, PiperVoice

    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    config.espeak_voice = config.espeak_voice if lang == "en" else lang
    return PiperVoice(_session(model), config)


def _session(model: Path):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(model), options)


def _from(command: list, *text: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run([*map(str, command), path, *text], check=True)
        return files.read(path)


def as_a_reply(text: str, lang: str, voice: str, kokoro: Path | None = None) -> Samples:
    """In one of Kokoro's voices, or without its folder in one of eSpeak's, after a moment."""
    accent = "en-us" if lang == "en" else lang
    sound = kokoro_says(text, lang, voice, kokoro) if kokoro else espeak(text, f"{accent}+{voice}")
    return np.concatenate([silence(ticks(0.4)), 0.3 * sound / np.abs(sound).max()])
