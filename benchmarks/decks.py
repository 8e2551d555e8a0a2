"""How long a deck takes to load, in each format and at two sizes.

python -m benchmarks.decks
"""

import tempfile
import time
import zipfile
from itertools import cycle
from pathlib import Path

from voicegame.decks import files, templates, yes_no
from voicegame.decks.built_in import yes_no_cards
from voicegame.rules.cards import Card, Level

_SIZES = (1_000, 10_000)
_QUESTIONS_A_CARD = 8
_RUNS = 3


def many_cards(count: int) -> list[Card]:
    """Our German questions, each made unique so that a workbook cannot share their text."""
    ours = cycle(question for card in yes_no_cards("de") for question in card.questions)
    return [
        Card(
            (Level.CHILD, Level.ADULT)[number % 2],
            tuple(f"{next(ours)[:-1]} {number}?" for _ in range(_QUESTIONS_A_CARD)),
            f"Szene {number}",
        )
        for number in range(count)
    ]


def seconds_to_load(path: Path, expected: list[Card]) -> float:
    began = time.perf_counter()
    cards = yes_no.cards(files.read(path))
    seconds = time.perf_counter() - began
    assert cards == expected
    return seconds


def megabytes(path: Path) -> str:
    size = f"{path.stat().st_size / 1e6:.1f} MB"
    if path.suffix != ".xlsx":
        return size
    with zipfile.ZipFile(path) as packed:
        return f"{size}, {sum(part.file_size for part in packed.infolist()) / 1e6:.1f} unpacked"


def main() -> None:
    print(f"The median of {_RUNS} runs, with {_QUESTIONS_A_CARD} questions a card.")
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("txt", "csv", "xlsx", "toml"):
            times = []
            for size in _SIZES:
                path, cards = Path(folder, f"{size}.{ending}"), many_cards(size)
                templates.write(path, cards, "de")
                times.append(sorted(seconds_to_load(path, cards) for _ in range(_RUNS))[_RUNS // 2])
            figures = [f"{n:,} cards {s:.2f} s" for n, s in zip(_SIZES, times, strict=True)]
            ratio = f"{times[1] / times[0]:.1f} times"
            print(f"{ending:<4}", *figures, ratio, megabytes(path), sep="   ", flush=True)


if __name__ == "__main__":
    main()
