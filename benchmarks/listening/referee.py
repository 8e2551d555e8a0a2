"""Fouls found and false bells, in each kind of speech and each scene.

    python -m benchmarks.listening.referee ../shared/speech [--spotter-alone] [--row kitchen]

The held-out part is for published figures. Choose thresholds with `--part tune`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import Samples, rms
from voicegame.bench import scenes, trials
from voicegame.bench.corpus import Clip, Part, read_manifest
from voicegame.bench.figures import bells, delays_ms
from voicegame.listening.recogniser import NoRecogniser
from voicegame.listening.recording import Hearing, listen_to
from voicegame.locales import language
from voicegame.rules.fouls import Verdict
from workshop.clips import truth

ROWS = {
    "quiet": ("words", "quiet"),
    "kitchen": ("words", "kitchen"),
    "home": ("words", "home"),
    "sentences": ("sentences", "quiet"),
    "conversation": ("conversation", "quiet"),
    "german": ("german", "quiet"),
    "nine": ("nine", "quiet"),
    "nine-home": ("nine", "home"),
    "soft": ("words", "soft"),
    "clipped": ("words", "clipped"),
    "television": ("words", "television"),
    "car": ("words", "car"),
    "babble": ("words", "babble"),
}
_DIGITS = 170
_NOISE_RMS = 0.03


def clips_of(kind: str, speech: Path, part: Part) -> list[Clip]:
    def listed(folder: str, *parts: Part) -> list[Clip]:
        return [c for c in read_manifest(speech / folder) if c.part in (parts or [part])]

    tuning = part is Part.TUNE
    match kind:
        case "words":
            more = Random(0).sample(listed("en-train"), 600) if tuning else []
            clips = [c for c in listed("en") + more if " " not in c.text]
        case "sentences":
            clips = [c for c in listed("en") if " " in c.text]
        case "conversation":  # None of it was trained on.
            clips = listed("en-talk", Part.TRAIN, Part.TUNE) if tuning else listed("en-talk")
        case "german":
            clips = listed("de")
        case _:
            nines = [c for c in listed("en") + listed("en-train") if c.text == "nine"]
            clips = [replace(clip, lang="de", text="nein") for clip in nines]
            clips += Random(0).sample(listed("de-words"), _DIGITS)
    return [clip for clip in clips if truth(clip) in (Verdict.WORD, Verdict.CLEAN)]


def household_sounds(speech: Path, part: Part) -> Iterator[tuple[Samples, int]]:
    """Each begins at the question's end, and again well before it."""
    for clip in read_manifest(speech / "home-noise"):
        if clip.part is part:
            sound = files.read(clip.path)[: 4 * scenes.LEAD]
            sound = np.clip(sound * _NOISE_RMS / rms(sound), -1, 1)
            yield from ((sound, 0), (np.tile(sound, 2), scenes.LEAD))


def main(
    speech: Path,
    part: Part = Part.HELD_OUT,
    row: Annotated[list[str] | None, typer.Option(help=f"{', '.join(ROWS)} or noise.")] = None,
    spotter_alone: bool = False,
    every: Annotated[int, typer.Option(help="Take only each nth clip.")] = 1,
) -> None:
    recognisers = {
        code: NoRecogniser() if spotter_alone else engines.whisper(language.load(code))
        for code in language.codes()
    }

    def listen(sound: Samples, lang: str, lead: int) -> Hearing:
        return listen_to(sound, recognisers[lang], language.load(lang), lead)

    for name in row or [*ROWS, "noise"]:
        if name == "noise":
            for lang in recognisers:
                hearings = (listen(s, lang, lead) for s, lead in household_sounds(speech, part))
                print(f"noise, {lang}:", dict(Counter(type(h.ending).__name__ for h in hearings)))
            continue
        kind, scene = ROWS[name]
        clips = clips_of(kind, speech, part)[::every]
        done = trials.run(clips, scenes.load(scene, speech, part=part), listen)
        false = Counter(trial.verdict.value for trial in done if trial.rang and not trial.foul)
        children = [trial for trial in done if trial.clip.child]
        print(
            f"{name}: found {bells(done, 'fouls found')}, false {bells(done, 'false bells')}",
            f"{dict(false)}, delay {delays_ms(done)} ms, children",
            f"{bells(children, 'fouls found')}, {bells(children, 'false bells')}",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
