"""Cards as a file has them, whatever its format and whichever the game."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from voicegame.decks import headings
from voicegame.problem import Problem
from voicegame.rules.players import Level
from voicegame.text_files import printable

_CHARACTERS = 500
_SHOWN = 40
# Umlauts that were saved twice over, or in the old code pages of DOS and the Mac.
_GARBLED = re.compile(r"\ufffd|Ã[¤¶¼Ÿ„–œ]|â€|[„ŠŸ](?<=[A-Za-z].)[a-z]")


class Cell(NamedTuple):
    place: str
    """As a message names it: "oma.csv, line 4"."""
    text: str

    def remark(self, words: str) -> str:
        return f"{self.place}: {quoted(self.text)} {words}"

    def wrong(self, words: str) -> Problem:
        return Problem(self.remark(words))


@dataclass
class Row:
    place: str
    section: Mapping[str, str] = field(default_factory=dict)
    """What a heading further up says, such as the level. The row's own word goes first."""
    after_a_gap: bool = False
    cells: dict[str, list[Cell]] = field(default_factory=lambda: defaultdict(list))

    def add(self, column: str, place: str, text: str) -> None:
        cell = Cell(place, text)
        if len(text) > _CHARACTERS:
            raise cell.wrong(f"is longer than {_CHARACTERS} characters. Shorten it.")
        if _GARBLED.search(text):
            raise cell.wrong('is garbled. Mend it, and save as UTF-8 (in Excel, "CSV UTF-8").')
        self.cells[column] += [cell] if text else []

    def text(self, column: str) -> str:
        return self.cells[column][0].text if self.cells[column] else ""


Draft = list[Row]
"""One card."""


def agreed(draft: Draft, column: str, meaning: Callable[[Cell], str | None]) -> str | None:
    """What any of a card's rows says of the whole card."""
    said = [(cell, value) for r in draft for cell in r.cells[column] if (value := meaning(cell))]
    for cell, value in said:
        if value != said[0][1]:
            first = quoted(said[0][0].text)
            raise cell.wrong(f"follows {first} on one card. Give it one {column}, or begin anew.")
    return said[0][1] if said else None


def level_of(draft: Draft) -> Level:
    return Level(agreed(draft, "level", _level) or draft[0].section.get("level", Level.ANY))


def _level(cell: Cell) -> str | None:
    if not (level := headings.meaning("level", cell.text)) and any(map(str.isalnum, cell.text)):
        advice = "Write child, adult or any (Kind, Erwachsene or alle), or leave it empty."
        raise cell.wrong(f"is not a level. {advice}")
    return level


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


def quoted(text: str) -> str:
    return f'"{text[:_SHOWN]}…"' if len(text) > _SHOWN else f'"{text}"'
