"""Plain text for bluff: a question, and under it lines such as "Truth: …" and "Lie: …"."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from voicegame.decks.lines import Line
from voicegame.decks.rows import Cell, Draft, Row, section_of, title_and_level
from voicegame.decks.sheets import Sheet
from voicegame.games.bluff.decks import labels
from voicegame.games.bluff.decks.labels import ANSWERING, SECTIONS, TRUTHS
from voicegame.games.bluff.words import FOLDER

_MEANS = {"answer": "truth", "lie": "lies", "": "question"}
_OF_THE_QUESTION = (*ANSWERING, "also", "reveal", "source")
_OF_THE_CARD = (*SECTIONS, "picture", "description")


def drafts(sheet: Sheet) -> list[Draft]:
    """The questions under a heading such as "Card 2" are one card. Any other is its own."""
    cards = groupby([*_questions(sheet)], lambda row: row.section.get("card") or id(row))
    return [[*rows] for _, rows in cards]


def _questions(sheet: Sheet) -> Iterator[Row]:
    """Walks down the lines, and keeps what the headings above them said."""
    parts, spacing = labels.parts(sheet.lines), min((x.gap for x in sheet.lines[1:]), default=0)
    section, card, row, is_first = section_of(sheet.names, SECTIONS, FOLDER), {}, None, True
    for index, part in enumerate(parts):
        cell, after = Cell(part.place, part.text), parts[index + 1 : index + 5]
        near = [*takewhile(lambda other: other.gap <= spacing, after)]
        is_open = row is not None and not (row.text("truth") or row.text("options"))
        column = part.label or "title" * (not is_open and _is_a_title(part, near, is_first))
        if column == "title" and part.text and after and after[0].label in ANSWERING:
            column = "question"
        if row and _ends(row, column, cell, near, part.gap > spacing and not is_open):
            row = None
        heads = column in ("title", "number", "card")
        names = title_and_level(Cell(cell.place, cell.text.rstrip(":"))) if heads else [cell.text]
        named = section_of(names, SECTIONS, FOLDER) if heads or column in SECTIONS else {}
        if column in ("number", "card"):
            card = named | {"card": cell.place}
        elif heads or (column in SECTIONS and not (row or near) and named):
            if card.get("card") != cell.place:  # Or it is the "Zoo" of "Card 1: Zoo".
                section, card = section | named, {} if heads else card
        elif not row and column in _OF_THE_QUESTION:
            raise cell.wrong("belongs to no question. Put one above it.")
        else:
            if not row:
                yield (row := Row(cell.place, section | card))
            row.add(_MEANS.get(column, column), cell.place, *labels.items(cell, column))
            is_first = False


def _is_a_title(part: Line, below: list[Line], is_first: bool) -> bool:
    labelled = any(other.label in (*_OF_THE_QUESTION, *_OF_THE_CARD) for other in below[:1])
    wraps = any(not (other.label or other.mark) for other in below[:1])
    titles = part.bold or (is_first and not wraps) or part.text.endswith(":")
    return titles and not ("?" in part.text or labelled)


def _ends(row: Row, column: str, cell: Cell, below: list[Line], parted: bool) -> bool:
    """Whether this line is no longer part of the question above. Only its answers part one."""
    if column in _OF_THE_CARD and row.text("truth") and not parted:
        after = next((other.label for other in below if other.label not in _OF_THE_CARD), None)
        if (anew := column == "picture" and row.text(column)) or after not in ("", "question"):
            return bool(anew) or after in TRUTHS
        advice = "Put an empty line between questions."
        raise cell.wrong(f"may belong to the question above or to the one below. {advice}")
    if column == "card" and not parted:
        raise cell.wrong("is a card's number. Put it above its questions, after an empty line.")
    if column in ("", "question"):
        return any(map(row.text, ("question", "truth", "options")))
    return column not in _OF_THE_QUESTION + _OF_THE_CARD * (not parted)
