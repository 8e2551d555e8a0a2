"""Cards as a file has them, whatever its format and whichever the game."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import NamedTuple

from voicegame.decks.headings import after_card_number, meaning, meanings
from voicegame.locales.language import FOLDER, Language
from voicegame.problem import Problem
from voicegame.rules.players import Level
from voicegame.text_files import printable

LONGEST_TEXT = 500
_SHOWN = 40
_PARTS_OF_A_HEADING = re.compile(r": | [-–—|] |[][()]|,(?=[^()]*\))")
_A_SLIP_OF_THE_FINGER = 0.86
"""The slip "Erwachsne" is nearer to a level than this, and "Rinder" is not."""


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

    def add(self, column: str, place: str, *texts: str) -> None:
        for cell in (Cell(place, text) for text in texts if text):
            if len(cell.text) > LONGEST_TEXT:
                raise cell.wrong(f"is longer than {LONGEST_TEXT} characters. Shorten it.")
            if "\N{REPLACEMENT CHARACTER}" in cell.text:
                raise cell.wrong('has lost a letter. Mend it, and save as UTF-8 ("CSV UTF-8").')
            self.cells[column].append(cell)

    def text(self, column: str) -> str:
        return self.cells[column][0].text if self.cells[column] else ""

    def wrong(self, words: str) -> Problem:
        return Problem(f"{self.place}: {words}")


Draft = list[Row]
"""One card."""
Spoken = Sequence[Language]
Seen = dict[object, str]
"""Where each card or question first stood, across all the decks that are checked."""


def agreed(draft: Draft, column: str, meaning: Callable[[Cell], str | None]) -> str | None:
    """What any of a card's rows says of the whole card."""
    said = [(cell, value) for r in draft for cell in r.cells[column] if (value := meaning(cell))]
    for cell in (cell for cell, value in said if value != said[0][1]):
        first = quoted(said[0][0].text)
        raise cell.wrong(f"follows {first} on one card. Give it one {column}, or begin anew.")
    return said[0][1] if said else None


def level_of(draft: Draft) -> Level:
    level = partial(one_of, "level", FOLDER, "child, adult or any (Kind, Erwachsene or alle)")
    return Level(agreed(draft, "level", level) or draft[0].section.get("level", Level.ANY))


def one_of(section: str, words: Path, choices: str, cell: Cell) -> str | None:
    if not (found := meaning(section, cell.text, words)) and any(map(str.isalnum, cell.text)):
        raise cell.wrong(f"is not a {section}. Write {choices}, or leave it empty.")
    return found


def section_of(names: Iterable[str], sections: Sequence[str], words: Path) -> dict[str, str]:
    """The level, or other `sections`, that these headings name. The last counts."""
    return {key: said for name in names for key in sections if (said := meaning(key, name, words))}


def title_and_level(heading: Cell) -> tuple[str, str]:
    """For "Card 1: Pirates (children)" and "Kinder: Piraten". Either may be empty."""
    text = heading.text
    parts = [text] if meaning("level", text) else map(str.strip, _PARTS_OF_A_HEADING.split(text))
    named = {part: meaning("level", part) or meaning("near_level", part) for part in parts}
    if len(levels := {*filter(None, named.values())}) == 1:
        rest = (part for part in named if part and not named[part])
        return " ".join(part for part in rest if after_card_number(part) != ""), levels.pop()
    near = get_close_matches(text.casefold(), meanings("level"), 1, _A_SLIP_OF_THE_FINGER)
    if near and text.isalpha() and len(near[0]) > len("child"):
        advice = "Correct it, or add a word to the title."
        raise heading.wrong(f"may be a title, or the level {quoted(near[0])} misspelt. {advice}")
    return text if (title := after_card_number(text)) is None else title, ""


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


def quoted(text: str) -> str:
    return f'"{text[:_SHOWN]}…"' if len(text) > _SHOWN else f'"{text}"'
