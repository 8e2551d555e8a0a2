"""How long decks take to load, in each game and format and at two sizes, and pictures too.

python -m benchmarks.decks
"""

import tempfile
import time
import zipfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from PIL import Image

from voicegame.decks import files, pictures, templates, yes_no
from voicegame.decks.bluff import cards as bluff
from voicegame.decks.bluff import template
from voicegame.decks.built_in import bluff_cards, yes_no_cards
from voicegame.rules.bluff.cards import Card as BluffCard
from voicegame.rules.cards import Card, Level

_SIZES = (1_000, 10_000)
_QUESTIONS_A_CARD = 8
_RUNS = 3
_PHOTO = (4000, 3000)
_SHOWN = 1000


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


def many_bluff_cards(count: int) -> list[BluffCard]:
    """Our German questions, one to a card."""
    ours = cycle((c, asked) for c in bluff_cards("de") if not c.picture for asked in c.questions)
    return [
        replace(card, questions=(replace(asked, text=f"{asked.text[:-1]} {number}?"),))
        for number, (card, asked) in enumerate(islice(ours, count))
    ]


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(_RUNS):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return sorted(times)[_RUNS // 2]


def megabytes(path: Path) -> str:
    size = f"{path.stat().st_size / 1e6:.1f} MB"
    if path.suffix != ".xlsx":
        return size
    with zipfile.ZipFile(path) as packed:
        return f"{size}, {sum(part.file_size for part in packed.infolist()) / 1e6:.1f} unpacked"


def time_decks(
    folder: Path, game: str, many: Callable, write: Callable, cards_of: Callable
) -> None:
    def load(path: Path) -> object:
        return cards_of(files.read(path))

    for ending in ("txt", "csv", "xlsx", "toml"):
        times = []
        for size in _SIZES:
            path, cards = folder / f"{game}-{size}.{ending}", many(size)
            write(path, cards, "de")
            assert load(path) == cards
            times.append(median_seconds(partial(load, path)))
        figures = [f"{n:,} cards {s:.2f} s" for n, s in zip(_SIZES, times, strict=True)]
        ratio = f"{times[1] / times[0]:.1f} times"
        print(f"{game:<6} {ending:<4}", *figures, ratio, megabytes(path), sep="   ", flush=True)


def time_pictures(folder: Path) -> None:
    photo = folder / "photo.jpg"
    Image.effect_noise(_PHOTO, 20).convert("RGB").save(photo)
    drawing = next(card.picture for card in bluff_cards("de") if card.picture)
    for name, work in {
        f"checking a JPEG of {_PHOTO}, {megabytes(photo)}": partial(pictures.check, str(photo)),
        f"loading it at {_SHOWN} pixels": partial(pictures.load, str(photo), _SHOWN),
        f"a drawing of ours at {_SHOWN} pixels": partial(pictures.load, drawing, _SHOWN),
        "our bluff cards of one language": partial(bluff_cards, "de"),
    }.items():
        print(f"{name}: {1000 * median_seconds(work):.1f} ms")


def main() -> None:
    print(f"The median of {_RUNS} runs. A yes-no card has {_QUESTIONS_A_CARD} questions.")
    with tempfile.TemporaryDirectory() as folder:
        time_decks(Path(folder), "yes-no", many_cards, templates.write, yes_no.cards)
        time_decks(Path(folder), "bluff", many_bluff_cards, template.write, bluff.of)
        time_pictures(Path(folder))


if __name__ == "__main__":
    main()
