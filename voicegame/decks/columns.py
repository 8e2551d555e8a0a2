"""Finds a table's row of headings, and what each column holds."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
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
ANSWERING = {Column.TRUTH, Column.ANSWER, Column.LIE, Column.LIES}
_ASKING = {Column.QUESTION, Column.PICTURE}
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

    def spread_merged_cells(self, below: int, columns: Container[int | None]) -> None:
        """One merged level may stand beside many cards."""
        for top, bottom, column in self.merged:
            if below < top < len(self.rows) and column in columns:
                for _, cells in self.rows[top + 1 : bottom + 1]:
                    if any(cells):
                        cells[column] = self.rows[top][1][column]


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


def bluff_heading_row(rows: Sequence[Row]) -> tuple[int, int] | None:
    """Like `heading_row`, for a row that names something to ask and something to answer."""
    best = None
    for index, cells in _first_written(rows):
        named = [column for cell in cells if (column := headings.bluff_column(tidy(cell)))]
        if _ASKING.intersection(named) and ANSWERING.intersection(named):
            best = best if best and best[1] >= len(named) else (index, len(named))
    return best


def _first_written(rows: Sequence[Row]) -> Iterable[tuple[int, list[str]]]:
    written = ((index, cells) for index, (_, cells) in enumerate(rows) if any(cells))
    return islice(written, ROWS_ABOVE + 1)


def heading_row(rows: Sequence[Row]) -> tuple[int, int] | None:
    """The index of the row that names most columns, and how many. A title may name one, too."""
    best = None
    for index, cells in _first_written(rows):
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


class HeadingRow:
    """Which columns a row of headings names, in the words of one game."""

    def __init__(self, table: Table, row: int, naming: Callable[[str], Column | None]) -> None:
        number, written = table.rows[row]
        self.place, self._below = table.place(number), table.rows[row + 1 :]
        self.names = [tidy(cell) for cell in written]
        self.held: dict[Column | None, list[int]] = {column: [] for column in (*Column, None)}
        for index, name in enumerate(self.names):
            self.held[naming(name)].append(index)
        self.headed = {index for index, name in enumerate(self.names) if name}

    def only(self, *alike: Column) -> int | None:
        indices = sorted(index for column in alike for index in self.held[column])
        if len(indices) > 1:
            raise _twice(self.place, alike[0], [self.names[index] for index in indices])
        return next(iter(indices), None)

    def card(self) -> int | None:
        if (named := self.only(Column.CARD)) is not None:
            return named
        return next((i for i in self.held[Column.NUMBER] if _counts_cards(self.cells(i))), None)

    def level(self) -> int | None:
        if (named := self.only(Column.LEVEL)) is not None:
            return named
        return next((i for i in self.held[None] if holds_levels(self.cells(i))), None)

    def cells(self, column: int) -> list[str]:
        rows = self._below
        return ["".join(cells[column : column + 1]).strip() for _, cells in rows if any(cells)]


def find(table: Table) -> Columns | None:
    if not (found := heading_row(table.rows)):
        return None
    row = HeadingRow(table, found[0], headings.column)
    card, title, level = row.card(), row.only(Column.TITLE), row.level()
    questions = _in_order(row.place, row.names, row.held[Column.QUESTION])
    return Columns(found[0], card, title, level, questions, row.headed)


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


def _counts_cards(cells: list[str]) -> bool:
    return any(above and below in ("", above) for above, below in pairwise(cells))


def holds_levels(cells: list[str]) -> bool:
    written = [cell for cell in cells if cell]
    return 2 * sum(bool(headings.level(cell)) for cell in written) > len(written)
