"""Has synthetic voices say the wordings, and keeps what Whisper and Parakeet make of them.

python -m training.talk.mishear de voices misheard-de.pkl
"""

import pickle
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
import typer
from rapidfuzz.distance import Levenshtein

from training.synthesis import speak
from training.talk import wordings
from voicegame import engines
from voicegame.audio.samples import silence, ticks
from voicegame.listening.transcript import likeness, text_of
from voicegame.locales import language
from voicegame.rules.words import split
from voicegame.understanding.network import ANSWER, NONE

_STILL_THE_SAME = 0.65
_MOST_WORDS = 6
_FOR_PARAKEET = 3
"""It is slow, and gets one line in so many."""


def main(lang: str, voices: Path, out: Path, count: int = 2000, engine: str = "") -> None:
    """It keeps whole lines, and single words for use in any line. `engine` is the voices'."""
    chance, spoken, sections = Random(0), language.load(lang), wordings.written(lang)
    recognisers = [engines.recogniser(name, spoken) for name in ("whisper", "parakeet")]
    lines = {
        said.lower(): meaning
        for section in sections.values()
        for meaning, some in section.items()
        for said in (line.rpartition(" | ")[2] for line in some)
        if "{" not in said and said.count(" ") < _MOST_WORDS
    }
    weights = [
        (0.2 if m in (NONE, ANSWER) else 1) / (2 + line.count(" ")) for line, m in lines.items()
    ]
    whole, single = defaultdict(list), defaultdict(list)
    for number, line in enumerate(chance.choices(list(lines), weights, k=count), 1):
        said = speak(line, lang, voices, chance, engine)
        sound = 0.3 * np.concatenate([silence(ticks(0.3)), said, silence(ticks(0.3))])
        readers = recognisers[: 1 if number % _FOR_PARAKEET else None]
        for heard in (text_of(each.read_whole(sound)).lower() for each in readers):
            if _STILL_THE_SAME <= likeness(heard, line) < 1 and heard not in lines:
                whole[line].append(heard)
                for word, written in _swaps(split(line), split(heard)):
                    single[word].append(written)
        if number % 50 == 0 or number == count:
            out.write_bytes(pickle.dumps((dict(whole), dict(single))))
            print(number, flush=True)


def _swaps(said, heard):
    for change in Levenshtein.opcodes(said, heard):
        if change.tag == "replace":
            old, new = said[change.src_start : change.src_end], heard[change.dest_start :]
            yield from ((a, b) for a, b in zip(old, new, strict=False) if likeness(a, b) >= 0.5)


if __name__ == "__main__":
    typer.run(main)
