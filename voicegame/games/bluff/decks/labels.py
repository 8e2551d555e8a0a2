"""Takes lines of text apart into labels, such as "Truth:", and what they label."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from voicegame.decks import lines
from voicegame.decks.headings import meaning
from voicegame.decks.lines import numbering, without_bullet
from voicegame.decks.rows import Cell, tidy
from voicegame.decks.sheets import Sheet
from voicegame.games.bluff.words import FOLDER

TRUTHS, LISTS, SECTIONS = ("truth", "answer"), ("lies", "also"), ("level", "kind")
ANSWERING = frozenset({*TRUTHS, "lie", "lies"})

_LABELLED = re.compile(r"([^:=?]{2,40}?)(?:[*_]* ?[:=](?:[*_]+ |[*_]+$)?| [-–—] )(.*)")
_BETWEEN, _COMMA = re.compile(r"[;|•]|(?<!\d)\s/\s|\s/\s(?!\d)"), re.compile(r"(?<!\d),|,(?!\d)")
_SIGNED = re.compile(r"[-–+>] \d")
_CARD_HEADING = re.compile(r"[\W_]*([^\W\d]+) ?\d")


class Part(NamedTuple):
    place: str
    column: str | None
    """Nothing for a line without a label, "title" for a heading, and "number" for a card's."""
    text: str


def found(sheet: Sheet) -> set[str]:
    """ "Truth: have you ever cheated?" is a yes-no question, and "Lies:" above one is its title."""
    return {
        column
        for (place, raw), (_, below) in pairwise([*sheet.lines, ("", "?")])
        for _, column, text in (() if raw.endswith("?") else _parts(place, tidy(raw)))
        if column in ANSWERING and (text or below.strip()) and "?" not in (text or below)
    }


def blocks(sheet: Sheet) -> Iterator[list[Part]]:
    written = lines.written(sheet.lines)
    spacing = min((below - above for (above, _), (below, _) in pairwise(written)), default=1)
    for block in lines.paragraphs(written, spacing):
        parts = list(_with_bare_labels_filled([part for line in block for part in _parts(*line)]))
        yield [_heading_or_not(part, below) for part, below in zip_longest(parts, parts[1:])]


def items(cell: Cell) -> list[str]:
    """Numbers go only if they count the items, so "1. Mai" and "3. Oktober" keep theirs.
    Likewise "- 40" keeps its sign, unless it stands in a list of dashes."""
    written = [line for raw in cell.text.split("\n") if (line := tidy(raw))]
    texts = (
        [line.rstrip(";,") for line in written] if written[1:] else _BETWEEN.split(tidy(cell.text))
    )
    if len(texts) == 1 and _COMMA.search(texts[0]):
        advice = "Put a semicolon between answers, or after a single one."
        raise Cell(cell.place, texts[0]).wrong(f"may be one answer or several. {advice}")
    texts = [text.strip() for text in texts if text.strip()]
    bulleted = written[1:] and len({text[:2] for text in texts}) == 1
    texts = [t if _SIGNED.match(t) and not bulleted else without_bullet(t) for t in texts]
    marks = enumerate(map(numbering, texts), 1)
    counted = len(texts) > 1 and all(length and count in (0, n) for n, (count, length) in marks)
    bare = [text[numbering(text)[1] :] for text in texts]
    return bare if counted and len(set(bare)) == len(bare) else texts


def _parts(place: str, text: str) -> list[Part]:
    question, mark, rest = text.partition("? ")
    if mark and (truth := _label(place, rest)).column in TRUTHS:
        return [_label(place, f"{question}?"), truth]
    return [_label(place, text)]


def _label(place: str, text: str) -> Part:
    parts = not text.startswith("#") and _LABELLED.fullmatch(without_bullet(text))
    column = meaning("column", parts[1], FOLDER) if parts else None
    # "Card 4: Moon" is a heading.
    if not parts or column in (None, "number") or (column == "card" and not parts[1].isalpha()):
        return Part(place, None, text)
    return Part(place, column, parts[2].strip())


def _with_bare_labels_filled(parts: list[Part]) -> Iterator[Part]:
    """A label with nothing after it takes the line under it, and "Lies:" a whole list."""
    index = 0
    while index < len(parts):
        place, column, text = parts[index]
        start = index = index + 1
        if text or column in (None, "kind"):
            yield Part(place, column, text)
            continue
        last = len(parts) if column in LISTS else min(len(parts), start + 1)
        while index < last and _fills(column, parts[index], parts[index + 1 : index + 2]):
            index += 1
        if under := [part.text for part in parts[start:index]]:
            listed = "\n".join(under) if len(under) > 1 else without_bullet(under[0])
            yield Part(parts[start].place, column, listed)


def _fills(column: str | None, part: Part, below: list[Part]) -> bool:
    asks = "?" in part.text or any(other.column in TRUTHS for other in below)
    return part.column is None and part.text[0] != "#" and (column == "question" or not asks)


def _heading_or_not(part: Part, below: Part | None) -> Part:
    place, column, text = part
    if column == "kind" and not text:
        return Part(place, "title", "child")  # "Kind:" heads German children's cards.
    if column is not None:
        return part
    if (heading := text if meaning("kind", text, FOLDER) else lines.heading_of(text)) is None:
        return Part(place, None, re.sub(r"^\*\*(.+)\*\*$", r"\1", text))
    if heading and below and below.column in ANSWERING:
        return Part(place, "question", heading)
    numbered = (card := _CARD_HEADING.match(text)) and meaning("column", card[1]) == "card"
    return Part(place, "number" if numbered else "title", heading)
