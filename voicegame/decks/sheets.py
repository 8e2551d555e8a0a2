"""Plain text and CSV, as a sheet."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from voicegame.decks.headings import meaning
from voicegame.decks.rows import Cell
from voicegame.problem import Problem

MOST_LINES = 500_000

Grid = Sequence[tuple[int, list[str]]]
"""Rows of cells, each after its number as the user sees it."""

# With one column, all fit alike. Then the first wins, which a question is least likely to hold.
_SEPARATORS = "\t;,|"
_EXCELS_HINT = re.compile(r'\A"?sep=(.)"?[;,\t ]*$', re.IGNORECASE | re.MULTILINE)
_START = 20_000
"""Characters that tell the separator."""


@dataclass(frozen=True)
class Sheet:
    place: str
    """What precedes a row's number in a message: "oma.csv, line"."""
    grid: Grid = ()
    lines: Sequence[Cell] = ()
    """Of plain text, or of a sheet that uses one column."""
    is_prose: bool = False
    """The lines are neither notes, nor a table that has lost its headings."""
    name: str = ""
    merged: Sequence[tuple[int, int, int]] = ()
    """The first row, last row and column of each merged cell, as indices."""


def of_text(path: Path, text: str, headed: Callable[[Grid], tuple[int, int]]) -> Sheet:
    """`headed` tells how many columns a row of headings names, and how wide it is."""
    place, is_csv = f"{path}, line", path.suffix.lower() in (".csv", ".tsv")
    hint = _EXCELS_HINT.match(text)
    text = text[hint.end() :] if hint else text
    start = [line for line in text.lstrip("\n")[:_START].split("\n") if line]
    marks = hint[1] if hint else _SEPARATORS
    fits = {mark: headed([(0, _cells(line, mark)) for line in start]) for mark in marks}
    separator = max(fits, key=fits.__getitem__)
    named, width = fits[separator]
    parted = sum(bool(re.search(rf"{re.escape(separator)}(?! )", line)) for line in start)
    if hint or named > (0 if is_csv or (width > 1 and 2 * parted > len(start)) else 1):
        return Sheet(place, list(rows_of(place, text, separator)))
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        # A spreadsheet saves even a lone column with quotes.
        in_quotes = is_csv and line[:1] == line[-1:] == '"' and len(line) < _START
        lines.append(Cell(f"{place} {number}", _cells(line, "\x1f")[0] if in_quotes else line))
    return Sheet(place, (), lines, not any(_is_tabular(start, m, is_csv) for m in _SEPARATORS))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _is_tabular(lines: list[str], separator: str, is_csv: bool) -> bool:
    """In prose, a space follows each comma."""
    rows = [r for r in csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE) if any(r)]
    wide = [cells for cells in rows if sum(map(bool, cells)) > 1]
    if is_csv and 2 * sum(not cells[1].startswith(" ") for cells in wide) > len(rows):
        return True
    marked = sum(any(map(_is_a_cell, cells[:-1])) for cells in wide)
    return marked > 1 and 3 * marked > len(rows)


def _is_a_cell(text: str) -> bool:
    return (
        text.isdigit() or text.endswith("?") or (text[:1] != " " and bool(meaning("level", text)))
    )


def rows_of(place: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines, number = io.StringIO(text).readlines(), 1
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            # A quote that is never closed swallows the rows below it, unless csv is strict.
            if len(own := lines[number - 1 : reader.line_num]) > 1 or own[0].count('"') % 2:
                list(csv.reader(own, reader.dialect, strict=True))
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise Problem(
            f"{place} {number}: a double quote opens here and is not closed, or a cell is far too "
            "long. Close or remove the quote, or shorten the cell."
        ) from error
