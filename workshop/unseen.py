"""The speech, rooms and noises that no network was trained on, in rows and in folds.

The decision's weights are fitted on them. No two folds share a speaker, a home or a household
sound, so each fold can be judged by weights that were fitted on the others.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np

from voicegame.audio import files
from voicegame.audio.samples import Samples, rms
from voicegame.bench import scenes
from voicegame.bench.corpus import Clip, Part, read_manifest
from voicegame.rules.fouls import Verdict
from workshop import stand_ins
from workshop.clips import VOCAL_SOUNDS_KEPT, is_for_training, truth

FOLDS = 4
FOLD_WEIGHTS = Path(__file__).with_name("fold-weights.json")
"""For each fold, the weights that were fitted without it."""
ROWS = {
    "lively": ("lively", "quiet"),
    "lively-home": ("lively", "home"),
    "stand-in": ("stand-in", "quiet"),
    "stand-in-home": ("stand-in", "home"),
    "german": ("german", "quiet"),
    "german-home": ("german", "home"),
    "quiet": ("words", "quiet"),
    "kitchen": ("words", "kitchen"),
    "home": ("words", "home"),
    "nine": ("nine", "quiet"),
    "nine-home": ("nine", "home"),
    "sung": ("sung", "quiet"),
    "sentences": ("sentences", "quiet"),
    "conversation": ("conversation", "quiet"),
    "soft": ("some words", "soft"),
    "clipped": ("some words", "clipped"),
    "television": ("some words", "television"),
    "car": ("some words", "car"),
    "babble": ("some words", "babble"),
}
_MORE_WORDS, _SOME_WORDS, _DIGITS, _CLEAN_SENTENCES = 200, 120, 300, 120
_NOISE_RMS = 0.03


def fold_of(clip: Clip) -> int:
    return zlib.crc32(clip.speaker.encode()) % FOLDS


def row(name: str, speech: Path, made: Path) -> Iterator[tuple[Clip, scenes.Scene]]:
    """`made` is the folder that workshop.stand_ins wrote."""
    kind, scene = ROWS[name]
    in_fold = _scenes(scene, speech)
    for clip in _clips(kind, speech, made):
        if truth(clip) in (Verdict.WORD, Verdict.CLEAN):
            yield clip, in_fold[fold_of(clip)]


def household_sounds(speech: Path) -> Iterator[tuple[Clip, Samples, int]]:
    """With where the question ends. Each begins just then, and again well before."""
    for clip in _listed(speech / "home-noise"):
        sound = files.read(clip.path)[: 4 * scenes.LEAD]
        sound = np.clip(sound * _NOISE_RMS / rms(sound), -1, 1)
        yield from ((clip, sound, 0), (clip, np.tile(sound, 2), scenes.LEAD))


def vocal_sounds(speech: Path) -> Iterator[tuple[Clip, Samples, int]]:
    """Coughs, laughs and grunts of the one voice that is kept, in quiet and in a few homes."""
    rng, places = np.random.default_rng(0), [scenes.Scene("quiet"), *_scenes("home", speech)]
    for clip in read_manifest(speech / "vocal-sounds"):
        if clip.speaker == VOCAL_SOUNDS_KEPT and clip.text not in ("shouting", "death"):
            yield from ((clip, p.around(files.read(clip.path), rng), scenes.LEAD) for p in places)


def _listed(folder: Path) -> list[Clip]:
    return [clip for clip in read_manifest(folder) if not is_for_training(clip)]


def _scenes(name: str, speech: Path) -> list[scenes.Scene]:
    scene = scenes.load(name, speech)
    if name != "home":
        return [scene] * FOLDS
    houses = defaultdict(list)
    for clip in _listed(speech / "home-rooms"):  # Rooms of one house begin with the same word.
        houses[clip.path.name.partition("-")[0]].append(files.read(clip.path))
    rooms = [[*chain(*list(houses.values())[n::FOLDS])] for n in range(FOLDS)]
    noises = [*scene.noises, *scenes.load(name, speech, part=Part.TUNE).noises]
    return [replace(scene, rooms=rooms[n], noises=noises[n::FOLDS]) for n in range(FOLDS)]


def _clips(kind: str, speech: Path, made: Path) -> list[Clip]:
    def some(clips: list[Clip], count: int) -> list[Clip]:
        return Random(0).sample(clips, count)

    match kind:
        case "lively":
            return _listed(speech / "en-dialogue")
        case "stand-in" | "sung":
            return read_manifest(
                made / (stand_ins.SUNG if kind == "sung" else stand_ins.LIVELY_GERMAN)
            )
        case "german":
            return _listed(speech / "de")
        case "words":
            clips = _listed(speech / "en") + some(_listed(speech / "en-train"), _MORE_WORDS)
            return [clip for clip in clips if " " not in clip.text]
        case "some words":
            return some(_clips("words", speech, made), _SOME_WORDS)
        case "sentences":
            clips = [clip for clip in _listed(speech / "en") if " " in clip.text]
            clean = [clip for clip in clips if truth(clip) is Verdict.CLEAN]
            return [clip for clip in clips if clip not in clean] + some(clean, _CLEAN_SENTENCES)
        case "conversation":  # None of it was trained on.
            return read_manifest(speech / "en-talk")
    nines = [c for c in _listed(speech / "en") + _listed(speech / "en-train") if c.text == "nine"]
    digits = some(_listed(speech / "de-words"), _DIGITS)
    return [replace(clip, lang="de", text="nein") for clip in nines] + digits
