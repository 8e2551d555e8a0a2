"""Has synthetic voices say the wordings, and keeps what Whisper makes of them.

python -m training.talk.mishear de voices misheard-de.pkl
"""

import pickle
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
import typer

from training.synthesis import speak
from training.talk import wordings
from voicegame import engines
from voicegame.audio.samples import silence, ticks
from voicegame.listening.transcript import likeness, text_of
from voicegame.locales import language
from voicegame.understanding.network import NONE

_STILL_THE_SAME = 0.65
_MOST_WORDS = 6


def main(lang: str, voices: Path, out: Path, count: int = 2000) -> None:
    chance, whisper = Random(0), engines.whisper(language.load(lang))
    lines = {
        line.lower(): meaning
        for section in wordings.written(lang).values()
        for meaning, some in section.items()
        for line in some
        if "{" not in line and line.count(" ") < _MOST_WORDS
    }
    weights = [
        (0.3 if m in (NONE, "answer") else 1) / (1 + line.count(" ")) for line, m in lines.items()
    ]
    found = defaultdict(list)
    for number, line in enumerate(chance.choices(list(lines), weights, k=count), 1):
        sound = np.concatenate(
            [silence(ticks(0.3)), speak(line, lang, voices, chance), silence(ticks(0.3))]
        )
        heard = text_of(whisper.read_whole(0.3 * sound)).lower()
        if _STILL_THE_SAME <= likeness(heard, line) < 1 and heard not in lines:
            found[line].append(heard)
        if number % 100 == 0 or number == count:
            out.write_bytes(pickle.dumps(dict(found)))


if __name__ == "__main__":
    typer.run(main)
