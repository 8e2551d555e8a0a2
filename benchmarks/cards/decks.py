"""How long decks take to load, in each game and format and at two sizes, and pictures too.

python -m benchmarks.cards.decks
"""

import csv
import io
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import tomlkit
from PIL import Image

from voicegame import pictures
from voicegame.cli.games import CARD_FORMATS, decks
from voicegame.decks import templates
from voicegame.decks.deck import Deck
from voicegame.pictures import rendering
from workshop.box import bluff_cards, yes_no_cards

_SIZES = (1_000, 10_000)
_QUESTIONS_A_CARD = 8
_RUNS = 3
_PHOTO = (4000, 3000)
_SHOWN = 1000


def many_cards(count: int) -> list[dict]:
    """Our German questions, each made unique so that a workbook cannot share their text."""
    ours = cycle(question for card in yes_no_cards("de") for question in card.questions)
    return [
        {
            "level": ("child", "adult")[number % 2],
            "title": f"Szene {number}",
            "questions": [f"{next(ours)[:-1]} {number}?" for _ in range(_QUESTIONS_A_CARD)],
        }
        for number in range(count)
    ]


def many_bluff_cards(count: int) -> list[dict]:
    """Our German questions, one to a card."""
    ours = cycle((c, asked) for c in bluff_cards("de") if not c.picture for asked in c.questions)
    return [
        {
            "kind": str(card.kind),
            "level": str(card.level),
            "questions": [
                {"question": f"{q.text[:-1]} {number}?", "truth": q.truth, "lies": list(q.lies)}
            ],
        }
        for number, (card, q) in enumerate(islice(ours, count))
    ]


def written(cards: list[dict], ending: str) -> bytes:
    if ending == "toml":
        return tomlkit.dumps({"cards": cards}).encode()
    lines, rows = [], [["Card", "Level", "Question"]]
    for number, card in enumerate(cards, 1):
        for asked in card["questions"]:
            if isinstance(asked, dict):
                rows[0][3:] = "Truth", "Lie 1", "Lie 2", "Lie 3"
                rows += [[number, card["level"], asked["question"], asked["truth"], *asked["lies"]]]
                lines += [asked["question"], f"Truth: {asked['truth']}"]
                lines += [f"Lie: {lie}" for lie in asked["lies"]]
            else:
                rows.append([number, card["level"], asked])
                lines.append(asked)
        lines.append("")
    csv.writer(table := io.StringIO()).writerows(rows)
    data = ("\n".join(lines) if ending == "txt" else table.getvalue()).encode()
    return templates.workbook_of(data, "cards") if ending == "xlsx" else data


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


def time_decks(folder: Path, game: str, many: Callable) -> None:
    def load(path: Path) -> list:
        return Deck(path, CARD_FORMATS).cards(game)

    for ending in ("txt", "csv", "xlsx", "toml"):
        times = []
        for size in _SIZES:
            path, cards = folder / f"{game}-{size}.{ending}", many(size)
            path.write_bytes(written(cards, ending))
            assert len(load(path)) == len(cards)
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
        f"a drawing of ours at {_SHOWN} pixels": partial(_drawn_afresh, drawing),
        "our bluff cards of one language": partial(decks().ours, "bluff", "de"),
    }.items():
        print(f"{name}: {1000 * median_seconds(work):.1f} ms")


def _drawn_afresh(path: str) -> None:
    rendering.png.cache_clear()
    pictures.load(path, _SHOWN)


def main() -> None:
    print(f"The median of {_RUNS} runs. A yes-no card has {_QUESTIONS_A_CARD} questions.")
    with tempfile.TemporaryDirectory() as folder:
        time_decks(Path(folder), "yes-no", many_cards)
        time_decks(Path(folder), "bluff", many_bluff_cards)
        time_pictures(Path(folder))


if __name__ == "__main__":
    main()
