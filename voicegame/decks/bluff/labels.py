"""Takes lines of text apart into labels, such as "Truth:", and what they label."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from voicegame.decks import headings, plain_text
from voicegame.decks.columns import ANSWERING
from voicegame.decks.drafts import (
    Place,
    tidy,
    without_bullet,
)
from voicegame.decks.headings import Column
from voicegame.decks.plain_text import Line
from voicegame.rules.cards import Level
from voicegame.rules.games import GameName

_LABELLED = re.compile(r"([^:=?]{2,40}?)(?:[*_]* ?[:=](?:[*_]+ |[*_]+$)?| [-–—] )(.*)")
_BOLD = re.compile(r"\*\*(.+)\*\*")
_CARD_HEADING = re.compile(r"[\W_]*([^\W\d]+) ?\d")
TRUTHS = (Column.TRUTH, Column.ANSWER)
LISTS = (Column.LIES, Column.ALSO)


class Part(NamedTuple):
    place: Place
    column: Column | None
    """Nothing for a line without a label, TITLE for a heading, and NUMBER for a card's."""
    text: str


def recognises(lines: Sequence[Line], asked: GameName | None) -> bool:
    signs = ANSWERING - {Column.ANSWER} if asked is GameName.YES_NO else ANSWERING
    # "Truth: have you ever cheated?" is a yes-no question, and "Lies:" above one is its title.
    return any(
        part.column in signs and "?" not in (part.text or below)
        for (place, raw), (_, below) in pairwise([*lines, ("", "?")])
        if not raw.endswith("?")
        for part in _parts(place, tidy(raw))
        if part.text or below.strip()
    )


def _parts(place: Place, text: str) -> list[Part]:
    question, mark, rest = text.partition("? ")
    if mark and (truth := _label(place, rest)) and truth.column in TRUTHS:
        return [_label(place, f"{question}?") or Part(place, None, f"{question}?"), truth]
    return [_label(place, text) or Part(place, None, text)]


def _label(place: Place, text: str) -> Part | None:
    found = _LABELLED.fullmatch(without_bullet(text))
    if not found or text[0] == "#" or not (column := headings.bluff_column(found[1])):
        return None
    if column is Column.CARD and not found[1].isalpha():
        return None  # "Card 4: Moon" is a heading.
    return Part(place, column, found[2].strip()) if column is not Column.NUMBER else None


def blocks(lines: Sequence[Line]) -> Iterator[list[Part]]:
    written = plain_text.written_lines(lines)
    # Some editors put an empty line after every paragraph. Then only wider gaps count.
    spacing = min((below - above for (above, _), (below, _) in pairwise(written)), default=1)
    for block in plain_text.parted(written, spacing):
        parts = list(_with_bare_labels_filled([part for line in block for part in _parts(*line)]))
        yield [_heading_or_not(part, below) for part, below in zip_longest(parts, parts[1:])]


def _with_bare_labels_filled(parts: list[Part]) -> Iterator[Part]:
    """A label with nothing after it takes the line under it, and "Lies:" a whole list."""
    index = 0
    while index < len(parts):
        place, column, text = parts[index]
        start = index = index + 1
        if text or column in (None, Column.KIND):
            yield Part(place, column, text)
            continue
        last = min(len(parts), start + (len(parts) if column in LISTS else 1))
        while index < last and _fills(column, parts[index], parts[index + 1 : index + 2]):
            index += 1
        if under := [part.text for part in parts[start:index]]:
            listed = "\n".join(under) if len(under) > 1 else without_bullet(under[0])
            yield Part(parts[start].place, column, listed)


def _fills(column: Column | None, part: Part, below: list[Part]) -> bool:
    asks = "?" in part.text or any(other.column in TRUTHS for other in below)
    return part.column is None and part.text[0] != "#" and (column is Column.QUESTION or not asks)


def _heading_or_not(part: Part, below: Part | None) -> Part:
    place, column, text = part
    if column is Column.KIND and not text:
        return Part(place, Column.TITLE, Level.CHILD)  # "Kind:" heads German children's cards.
    if column is not None:
        return part
    heading = text if headings.kind(text) else plain_text.heading_of(text)
    if heading is None:
        return Part(place, None, bold[1] if (bold := _BOLD.fullmatch(text)) else text)
    if heading and below and below.column in ANSWERING:
        return Part(place, Column.QUESTION, heading)
    if card := _CARD_HEADING.match(text):
        numbered = headings.column(card[1]) is Column.CARD
        return Part(place, Column.NUMBER if numbered else Column.TITLE, heading)
    return Part(place, Column.TITLE, heading)
