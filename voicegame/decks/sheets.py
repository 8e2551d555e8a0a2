"""Plain text, Markdown and CSV, as sheets."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, zip_longest
from pathlib import Path
from typing import NamedTuple

from voicegame.decks import markdown, talk
from voicegame.decks.headings import meaning, phrases
from voicegame.decks.lines import Line, lines_of
from voicegame.decks.rows import Cell, Row, title_and_level

MOST_LINES = 500_000
NOT_AS_STORED = "\0"
"""Stands for a cell of which only a spreadsheet knows how it looks."""

Grid = Sequence[tuple[int, list[str]]]
"""Rows of cells, each after its number as the user sees it."""
Headed = Callable[[Grid], tuple[int, int]]
"""Tells how many columns a row of headings names, and how wide it is."""

# With one column, all fit alike. Then the first wins, which a question is least likely to hold.
_SEPARATORS, _CSV = "\t;,|", (".csv", ".tsv")
_EXCELS_HINT = re.compile(r'\A"?sep=(.)"?[;,\t ]*$', re.IGNORECASE | re.MULTILINE)
_START = 20_000
"""Characters that tell the separator."""


class Sheet(NamedTuple):
    place: str
    """What precedes a row's number in a message: "oma.csv, line"."""
    grid: Grid = ()
    lines: Sequence[Line] = ()
    """Of plain text, or of a sheet that uses one column."""
    is_prose: bool = False
    """The lines are neither notes, nor a table that has lost its headings."""
    names: Sequence[str] = ()
    """Its own, or what the headings above a table say."""


def of_csv(path: Path, text: str, headed: Headed) -> Sheet | None:
    hint = _EXCELS_HINT.match(text)
    start = [line for line in _EXCELS_HINT.sub("", text).lstrip("\n")[:_START].split("\n") if line]
    marks = hint[1] if hint else _SEPARATORS
    fits = {mark: headed([(0, _cells(line, mark)) for line in start]) for mark in marks}
    named, width = fits[separator := max(fits, key=fits.__getitem__)]
    parted = sum(bool(re.search(rf"{re.escape(separator)}(?! )", line)) for line in start)
    lone = path.suffix.lower() in _CSV or (width > 1 and 2 * parted > len(start))
    if not hint and (named <= (0 if lone else 1) or any(map(markdown.cells, start))):
        return None
    grid = list(rows_of(f"{path}, line", _EXCELS_HINT.sub("", text).rstrip("\n"), separator))
    closes = width > 1 and len(grid[-1][1]) == 1 and phrases("offers").search(grid[-1][1][0])
    return Sheet(f"{path}, line", grid[:-1] if closes else grid)


def of_text(path: Path, text: str, headed: Headed) -> Iterator[Sheet]:
    """Each table of Markdown, and then all that stands around them."""
    place, is_csv, level = f"{path}, line", path.suffix.lower() in _CSV, ""
    if is_csv:  # A spreadsheet saves even a lone column with quotes.
        text = re.sub(r'(?m)^".*"$', lambda line: _cells(line[0], "\x1f")[0], text)
    written = lines_of(Cell(f"{place} {n}", t) for n, t in enumerate(text.split("\n"), 1))
    around, names = list[Line](), ("", "")
    for is_a_table, (*group,) in groupby(talk.without_talk(written), lambda x: x.mark == "|"):
        if is_a_table:
            grid = [(int(x.place.rpartition(" ")[2]), markdown.cells(x.source)) for x in group]
            turned = [(grid[0][0], [*c]) for c in zip_longest(*(c for _, c in grid), fillvalue="")]
            grid = max(grid, turned, key=lambda rows: headed(rows[:1])[0])  # Headings may run down.
            yield Sheet(place, grid, names=[level, *names])
        for heading in (Cell(line.place, line.heading) for line in group if line.heading):
            names, level = title_and_level(heading), meaning("level", heading.text) or level
        around += () if is_a_table else group
    start = "\n".join(line.source for line in around[:_START])[:_START].split("\n")
    yield Sheet(place, (), around, not any(_is_tabular(start, m, is_csv) for m in _SEPARATORS))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:_START]], delimiter=separator, skipinitialspace=True))


def _is_tabular(start: list[str], separator: str, is_csv: bool) -> bool:
    """In prose, a space follows each comma."""
    rows = [cells for line in start if any(cells := line.split(separator))]
    wide = [cells for cells in rows if sum(map(bool, cells)) > 1]
    tight = is_csv and 2 * sum(not cells[1].startswith(" ") for cells in wide) > len(rows)
    inner = [(n, cell) for n, cells in enumerate(wide) for cell in cells[:-1] if cell[:1] != " "]
    marked = len({n for n, c in inner if c.isdigit() or c.endswith("?") or meaning("level", c)})
    return tight or (marked > 1 and 3 * marked > len(rows))


def rows_of(place: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    source, number = io.StringIO(text).readlines(), 1
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            # A quote that is never closed swallows the rows below it, unless csv is strict.
            if len(own := source[number - 1 : reader.line_num]) > 1 or own[0].count('"') % 2:
                list(csv.reader(own, reader.dialect, strict=True))
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        cause = "a double quote opens here and is not closed, or a cell is far too long"
        raise Row(f"{place} {number}").wrong(f"{cause}. Close the quote, or shorten it.") from error
