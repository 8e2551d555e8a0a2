"""Gathers one language's rings, laughs and other speech. The sound stays compressed, so that the
file is small enough to take to a machine with a GPU."""

import io
import pickle
from collections.abc import Iterator
from pathlib import Path
from random import Random

import onnxruntime
import soundfile
import typer

from training import recordings, synthesis
from training.kinds import HOMOPHONES, SOUND_OF
from training.recordings import Recording
from voicegame.audio import files
from voicegame.audio.samples import RATE, ticks
from voicegame.bench.corpus import read_manifest
from voicegame.listening import whisper_input
from voicegame.locales import language
from voicegame.rules.words import split
from workshop.clips import is_for_training

_SAID = {"espeak": (450, 500), "flite": (90, 120), "piper": (190, 200), "kokoro": (230, 90)}
"""How many rings each engine says, and how many other texts."""
_REAL_WORDS, _REAL_SENTENCES = 2200, 700
_LONGEST = ticks(3.8)


def _synthetic(lang: str, whisper: Path, voices: Path, rng: Random) -> Iterator[tuple]:
    animals, own = language.load(lang).animals, synthesis.TEXTS[lang]
    usual = synthesis.texts(lang, whisper_input.Tokens(whisper), rng)
    usual = (text for text in usual if split(text)[0] != "ding" and text != "Haha")
    for engine, (rings, others) in _SAID.items():
        for number in range((rings + others) * (engine != "flite" or lang == "en")):
            animal, like = rng.choice(animals), rng.choice(own["like_a_ring"])
            if number < rings:
                kinds = {
                    (f"Ding {animal}", animal): 7,
                    (f"Ding, {animal}", animal): 2,
                    ("Ding", "ding"): 1,
                }
            else:
                kinds = {(animal, ""): 2, (like, ""): 1, (f"{like} {animal}", ""): 1}
                kinds |= {(rng.choice(own["laughs"]), "laugh"): 1, (next(usual), ""): 7}
            text, kind = rng.choices(list(kinds), list(kinds.values()))[0]
            sound = synthesis.speak(text, lang, voices, rng, engine)
            said = recordings.recording(sound, lang, text, "", engine)
            versions = [said]
            for _ in range({"kokoro": 3, "espeak": 0}.get(engine, 1)):
                voice = rng.uniform(0.85, 1.25), rng.uniform(90, 340), rng.uniform(0.3, 1.1)
                versions.append(recordings.altered(said, *voice, pace=rng.uniform(0.75, 1.35)))
            if rng.random() < 0.5:
                versions += recordings.in_other_manners(said, rng)
            yield from ((version, kind, None) for version in versions)


def _real(speech: Path, lang: str, rng: Random) -> Iterator[tuple]:
    folders = (speech / name for name in recordings.FOLDERS if name.startswith(lang))
    clips = [clip for folder in folders for clip in read_manifest(folder) if is_for_training(clip)]
    rng.shuffle(clips)
    fouls = [clip for clip in clips if set(split(clip.text)) & set(SOUND_OF[lang])]
    words = [clip for clip in clips if " " not in clip.text][:_REAL_WORDS]
    sentences = [clip for clip in clips if " " in clip.text and len(clip.text) < 60]
    for clip in dict.fromkeys([*fouls, *words, *sentences[:_REAL_SENTENCES]]):
        sound = files.read(clip.path)
        yield recordings.recording(sound, lang, clip.text, clip.speaker, clip.source), "", clip.path


def _packed(said: Recording, kind: str, path: Path | None) -> dict:
    if not (path and path.suffix == ".opus"):
        sound = 0.8 * said.sound / max(1e-6, abs(said.sound).max())
        soundfile.write(path := io.BytesIO(), sound, RATE, "OPUS", format="OGG")
    packed = path.read_bytes() if isinstance(path, Path) else path.getvalue()
    return vars(said) | {"sound": packed, "kind": kind}


def main(speech: Path, lang: str, whisper: Path, voices: Path, out: Path) -> None:
    rng = Random(2)
    onnxruntime.set_seed(2)
    with out.open("wb") as file:
        for source in (_real(speech, lang, rng), _synthetic(lang, whisper, voices, rng)):
            for said, kind, path in source:
                fits = ticks(0.1) < said.end - said.start < _LONGEST
                if fits and said.text.lower() not in HOMOPHONES:
                    pickle.dump(_packed(said, kind, path), file)


if __name__ == "__main__":
    typer.run(main)
