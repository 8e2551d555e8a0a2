"""Gathers one language's real and synthetic speech, for the spotter and the speaker encoder."""

import pickle
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import onnxruntime
import parselmouth
import typer
from piper.phonemize_espeak import EspeakPhonemizer

from training import manners, synthesis
from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, loud_span, ticks
from voicegame.bench.corpus import read_manifest
from voicegame.listening import whisper_input
from voicegame.locales import language
from workshop.clips import is_for_training

_MARGIN = ticks(0.1)
_PHONEMIZER = EspeakPhonemizer()
FOLDERS = ("en", "en-train", "en-voices", "en-dialogue", "de", "de-words")
"""Each begins with its language."""
_HURRIED = ("yes", "no", "nine", "go", "down", "left", "one", "on", "neun", "eins")
"""Real words that are also learnt at the pace of conversation."""


@dataclass(frozen=True)
class Recording:
    sound: Samples
    lang: str
    text: str
    speaker: str
    """Empty for a synthetic voice."""
    source: str
    phonemes: tuple[str, ...]
    """Of each word."""
    start: int
    end: int
    altered: bool = False
    manner: str = ""


def load(paths: list[Path]) -> list[Recording]:
    return [Recording(**fields) for path in paths for fields in pickle.loads(path.read_bytes())]


@cache
def _phonemes(text: str, lang: str) -> tuple[str, ...]:
    parts = _PHONEMIZER.phonemize({"en": "en-us"}.get(lang, lang), text)
    return tuple(re.sub(r"\(\w+\)|[ˈˌː.,!?]", "", "".join(map("".join, parts))).split())


def recording(sound: Samples, lang: str, text: str, speaker: str, source: str) -> Recording:
    start, end = loud_span(sound - sound.mean(), 25 if speaker else 32)
    return Recording(sound, lang, text, speaker, source, _phonemes(text, lang), start, end)


def altered(said: Recording, tract: float, hertz: float, melody: float, pace: float) -> Recording:
    """By Praat, which moves the formants, the pitch and the pace apart. 0 Hz keeps the pitch."""
    sound = parselmouth.Sound(np.pad(said.sound, (0, ticks(0.1))).astype(float), RATE)
    try:
        new = parselmouth.praat.call(
            sound, "Change gender", 70, 500, tract, hertz, melody, 1 / pace
        )
    except parselmouth.PraatError:  # It found no pitch to move.
        return replace(said, altered=True)
    start, end = int(said.start / pace), int(said.end / pace)
    return replace(said, sound=new.values[0].astype("f"), start=start, end=end, altered=True)


def _real(speech: Path, lang: str, rng: Random) -> Iterator[Recording]:
    for folder in (name for name in FOLDERS if name.startswith(lang)):
        for clip in filter(is_for_training, read_manifest(speech / folder)):
            said = recording(files.read(clip.path), lang, clip.text, clip.speaker, clip.source)
            yield said
            rare = folder == "de" or clip.text == "nine" or len(said.phonemes) > 1
            rare |= folder == "en-dialogue"
            for _ in range(
                1 + (folder == "de") if rare else clip.text in _HURRIED and rng.random() < 0.5
            ):
                pace = rng.uniform(0.85, 1.4) if rare else rng.uniform(1.3, 2)
                hertz = rng.uniform(95, 300) if rare else 0
                yield altered(said, rng.uniform(0.9, 1.15), hertz, rng.uniform(0.6, 1.4), pace)


def _synthetic(texts: Iterator[str], lang: str, voices: Path, rng: Random) -> Iterator[Recording]:
    for text in texts:
        said = recording(synthesis.speak(text, lang, voices, rng), lang, text, "", "")
        yield said
        # A wider melody may fall to 0 Hz, and then Praat never returns.
        voice = rng.uniform(0.85, 1.2), rng.uniform(90, 320), rng.uniform(0.3, 1.1)
        yield altered(said, *voice, pace=rng.uniform(0.85, 1.5))


def in_other_manners(said: Recording, rng: Random) -> Iterator[Recording]:
    """Short replies are played with the most, and fouls and their look-alikes are the rarest."""
    short = len(said.phonemes) <= 2 and said.end - said.start < ticks(1.1)
    rare = language.load(said.lang).vocabulary.slip(said.text) or said.text in _HURRIED
    count = (1.2 if rare or not said.speaker else 0.5) if short else 0.4
    for _ in range(0 if said.altered else int(count + rng.random())):
        manner = rng.choice(manners.OF_A_WORD if short else manners.OF_A_SENTENCE)
        sound = manner(said.sound[max(0, said.start - _MARGIN) : said.end + _MARGIN], rng)
        if sound is not None:
            start, end = loud_span(sound, 28)
            name = manner.__name__
            yield replace(said, sound=sound, start=start, end=end, altered=True, manner=name)


def main(speech: Path, lang: str, whisper: Path, voices: Path, out: Path, synthetic: int = 2500):
    """SPEECH holds the folders of recordings. OUT is the file to write."""
    rng = Random(1)
    onnxruntime.set_seed(1)
    texts = islice(synthesis.texts(lang, whisper_input.Tokens(whisper), rng), synthetic)
    kept = [*_real(speech, lang, rng), *_synthetic(texts, lang, voices, rng)]
    kept += [other for said in kept for other in in_other_manners(said, rng)]
    out.write_bytes(pickle.dumps([vars(recording) for recording in kept]))
    print(f"{len(kept)} recordings, {sum(len(r.sound) for r in kept) / RATE / 3600:.1f} hours")


if __name__ == "__main__":
    typer.run(main)
