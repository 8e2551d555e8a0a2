"""Finds a table's row of headings, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from voicegame.decks import headings
from voicegame.decks.drafts import Place, quoted, tidy
from voicegame.decks.headings import Column
from voicegame.problem import Problem

Row = tuple[int, list[str]]
"""Its number as the user sees it, and its cells."""

ROWS_ABOVE = 30
"""How many written rows may stand above the headings."""
_COUNT = re.compile(r"\d{1,6}")


@dataclass
class Table:
    name: str
    """What precedes a row's number in a message: "oma.csv, line"."""
    rows: list[Row]
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """The first row, last row and column of each merged cell, as indices."""

    def place(self, number: int) -> Place:
        return f"{self.name} {number}"


@dataclass(frozen=True)
class Columns:
    row: int
    """The index of the row of headings."""
    card: int | None
    title: int | None
    level: int | None
    questions: list[int]
    headed: set[int]
    """All that have a heading, ours or not."""


def heading_row(rows: Sequence[Row]) -> tuple[int, int] | None:
    """The index of the row that names most columns, and how many. A title may name one, too."""
    written = ((index, cells) for index, (_, cells) in enumerate(rows) if any(cells))
    best = None
    for index, cells in islice(written, ROWS_ABOVE + 1):
        named = [column for cell in cells if (column := headings.column(tidy(cell)))]
        if Column.QUESTION in named and (not best or len(named) > best[1]):
            best = index, len(named)
    if best and best[1] == 1:
        # "Questions" alone above a wide table is its title, and the headings are missing.
        alone = sum(map(bool, rows[best[0]][1])) == 1
        below = [sum(map(bool, cells)) for _, cells in rows[best[0] + 1 :][:ROWS_ABOVE]]
        if alone and len(rows[best[0]][1]) > 1 and sum(n > 1 for n in below) > below.count(1):
            return None
    return best


def find(table: Table) -> Columns | None:
    if not (found := heading_row(table.rows)):
        return None
    number, written = table.rows[found[0]]
    names, below = [tidy(cell) for cell in written], table.rows[found[0] + 1 :]
    held: dict[Column | None, list[int]] = {column: [] for column in (*Column, None)}
    for index, name in enumerate(names):
        if name:
            held[headings.column(name)].append(index)

    def only(column: Column) -> int | None:
        if len(held[column]) > 1:
            raise _twice(table.place(number), column, [names[index] for index in held[column]])
        return next(iter(held[column]), None)

    card, title, level = only(Column.CARD), only(Column.TITLE), only(Column.LEVEL)
    if card is None:
        card = next((i for i in held[Column.NUMBER] if _counts_cards(_cells(below, i))), None)
    if level is None:
        spare = [i for i, name in enumerate(names) if not name or i in held[None]]
        level = next((i for i in spare if _holds_levels(_cells(below, i))), None)
    questions = _in_order(table.place(number), names, held[Column.QUESTION])
    headed = {index for index, name in enumerate(names) if name}
    return Columns(found[0], card, title, level, questions, headed)


def _in_order(place: Place, names: list[str], indices: list[int]) -> list[int]:
    """Several columns of questions are "Question 1", "Question 2" and so on."""
    counted = {int(count[0]): i for i in indices if (count := _COUNT.search(names[i]))}
    if len(counted) == len(indices):
        return [counted[count] for count in sorted(counted)]
    if len({names[index].casefold() for index in indices}) == 1:
        return indices
    raise _twice(place, Column.QUESTION, [names[index] for index in indices])


def _twice(place: Place, column: Column, names: list[str]) -> Problem:
    return Problem(
        f"{place}: both {quoted(names[0])} and {quoted(names[1])} may be the {column} column. "
        "Rename the one that is not."
    )


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return ["".join(cells[column : column + 1]).strip() for _, cells in rows if any(cells)]


def _counts_cards(cells: list[str]) -> bool:
    return any(above and below in ("", above) for above, below in pairwise(cells))


def _holds_levels(cells: list[str]) -> bool:
    written = [cell for cell in cells if cell]
    return 2 * sum(bool(headings.level(cell)) for cell in written) > len(written)
