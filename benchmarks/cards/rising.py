"""Do yes-or-no questions rise, and are they still understood? Each rendering is measured as the
engine gives it, and again with our rise. Needs praat-parselmouth, of the training requirements.

    python -m benchmarks.cards.rising [--piper VOICE.onnx]

A question rises if, by Praat, its last 60 ms of voice lie two semitones above both the 300 ms of
voice before them and the whole question's median. More than an octave and a half is a tracker's
slip, and no rise. The rise was tuned on the children's cards (`--tuning`), which are left out.
"""

import re
import statistics
import time
import tomllib
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import parselmouth
import typer

from voicegame import engines
from voicegame.audio.samples import VOICE_RATE, Samples
from voicegame.games.yes_no import cunning
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.models import packages
from voicegame.models.catalogue import Engine
from voicegame.rules.players import Level
from voicegame.speaking import questions
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.rise import with_a_rise
from workshop.box import yes_no_cards
from workshop.plain_listener import plain_whisper, share_heard

_LEAST_SEMITONES, _MOST_SEMITONES = 2, 18
_LAST_FRAMES, _FRAMES_BEFORE = 6, 30


def semitones_up(sound: Samples) -> float:
    voice = parselmouth.Sound(np.pad(sound, VOICE_RATE // 20).astype(float), VOICE_RATE)
    hertz = voice.to_pitch(0.01, 60, 600).selected_array["frequency"]
    tones = 12 * np.log2(hertz[hertz > 0])
    if len(tones) <= _LAST_FRAMES:
        return 0
    before = np.median(tones[:-_LAST_FRAMES][-_FRAMES_BEFORE:])
    return float(np.median(tones[-_LAST_FRAMES:]) - max(before, np.median(tones)))


def sample(spoken: Language, count: int, tuning: bool) -> list[str]:
    """Three in four are from cards, and the others are echoes of an answer."""
    chance = Random(tuning)

    def some(lines: list[str], count: int) -> list[str]:
        parts = (next(questions.parts(line, spoken.speech.asking)) for line in lines)
        return chance.sample(sorted({part for part, rises in parts if rises}), count)

    cards = [card for card in yes_no_cards(spoken.code) if (card.level is Level.CHILD) == tuning]
    written = [question.replace("{name}", "Anna") for card in cards for question in card.questions]
    book = Path(cunning.__file__).with_name(f"{spoken.code}-follow-ups.toml").read_text("utf-8")
    answers = [pair.split("> ")[1].rstrip(".") for pair in spoken.demo["open"]][tuning::2]
    echoes = [
        re.sub("{echo}|{misheard}", chance.choice(answers), template)
        for trap in ("echo", "mishear")
        for template in tomllib.loads(book)[trap]
    ]
    return some(written, count - count // 4) + some(echoes, count // 4)


def measure(name: str, renderer: Renderer, spoken: Language, lines: list[str]) -> None:
    with closing(renderer):
        before = [renderer.render(line) for line in lines]
    after, seconds = [], []
    for sound in before:
        started = time.thread_time()
        after.append(with_a_rise(sound))
        seconds.append(time.thread_time() - started)
    print(f"{name}: a rise takes {1000 * statistics.median(seconds):.1f} ms", end=", ")
    print(f"at most {1000 * max(seconds):.1f}")
    hear = plain_whisper(spoken.code)
    for title, sounds in (("before", before), ("after", after)):
        ups = [semitones_up(sound) for sound in sounds]
        heard = [hear(sound, False) for sound in sounds]
        shares = [share_heard(*pair, spoken) for pair in zip(lines, heard, strict=True)]
        print(
            f"  {title}: {sum(_LEAST_SEMITONES <= up <= _MOST_SEMITONES for up in ups)} of "
            f"{len(lines)} rise (median {statistics.median(ups):+.1f} semitones). Whisper hears "
            f"{statistics.mean(shares):.1%} of a question's words, and {shares.count(1)} whole",
            flush=True,
        )


def main(
    piper: Annotated[Path | None, typer.Option(help="One more English voice.")] = None,
    count: int = 80,
    tuning: bool = False,
) -> None:
    for spoken in map(language.load, language.codes()):
        voices = {"the system's": Renderer("system", *spoken.speech.system_voices)}
        if folder := engines.store().installed(Engine.PIPER, spoken):
            voices[spoken.speech.piper] = Renderer("piper", str(packages.piper_file(folder)))
        if piper and spoken.code == "en":
            voices[piper.stem] = Renderer("piper", str(piper))
        lines = sample(spoken, count, tuning)
        for name, renderer in voices.items():
            measure(f"{spoken.name}, {name}", renderer, spoken, lines)


if __name__ == "__main__":
    typer.run(main)
