"""CSV, with commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from voicegame.decks import columns, headings
from voicegame.decks.columns import Row, Table
from voicegame.decks.tables import no_headings
from voicegame.problem import Problem

if TYPE_CHECKING:
    from _csv import Reader

# With one column, all fit alike. Then the first wins, which a question is least likely to hold.
_SEPARATORS = "\t;,|"
_EXCELS_HINT = re.compile(r'\A"?sep=(.)"?[;,\t ]*$', re.IGNORECASE | re.MULTILINE)
_START = 20_000
"""Characters that tell the separator."""
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def table(path: Path, text: str, expected: bool) -> Table | None:
    """Nothing if this is plain text. Unless a table is `expected`, one heading is too few."""
    hint = _EXCELS_HINT.match(text)
    text = text[hint.end() :] if hint else text
    start = _start(text)
    fits = {mark: _fit(start, mark) for mark in (hint[1] if hint else _SEPARATORS)}
    separator = max(fits, key=fits.__getitem__)
    named, _ = fits[separator]
    if hint or named > 1 or (expected and named):
        return Table(f"{path}, line", list(_rows(path, text, separator)))
    return None


def insist_on_no_rows(path: Path, text: str, expected: bool) -> None:
    """A table without headings must not pass for plain text."""
    if any(_is_tabular(_start(text), mark, expected) for mark in _SEPARATORS):
        raise no_headings(f"{path}, line 1")


def _start(text: str) -> list[str]:
    return text.lstrip("\n")[:_START].split("\n")


def unquoted(line: str) -> str:
    """A spreadsheet saves even a lone column with quotes."""
    return whole[1].replace('""', '"') if (whole := _QUOTED.fullmatch(line)) else line


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How many columns are named with this separator, and how many have any heading."""
    rows = [(1, next(_reader(line, separator, strict=False), [])) for line in lines]
    found = columns.bluff_heading_row(rows) or columns.heading_row(rows)
    return (found[1], len(rows[found[0]][1])) if found else (0, 0)


def _is_tabular(lines: list[str], separator: str, expected: bool) -> bool:
    """Rows without headings. In prose, a space follows each comma."""
    written = [line.split(separator) for line in lines if line.strip(f"{separator} ")]
    split = [cells for cells in written if sum(map(bool, cells)) > 1]
    if expected and 2 * sum(not cells[1].startswith(" ") for cells in split) > len(written):
        return True
    marked = [cells for cells in split if any(map(_is_a_cell, cells[:-1]))]
    return len(marked) > 1 and 3 * len(marked) > len(written)


def _is_a_cell(text: str) -> bool:
    return text.isdigit() or text.endswith("?") or (text[:1] != " " and bool(headings.level(text)))


def _reader(text: str, separator: str, strict: bool) -> "Reader":
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    lines = text.split("\n")
    reader = _reader(text, separator, strict=False)
    number = 1
    try:
        for cells in reader:
            # A quote that is never closed swallows the rows below it, and csv does not mind.
            if reader.line_num > number or lines[number - 1].count('"') % 2:
                list(_reader("\n".join(lines[number - 1 : reader.line_num]), separator, True))
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        if reader.line_num == number and '"' not in lines[number - 1]:
            raise Problem(f"{path}, line {number}: a cell is far too long. Shorten it.") from error
        raise Problem(
            f"{path}, line {number}: a double quote opens here and is not closed. "
            "Close it at the end of the cell, or remove it."
        ) from error
