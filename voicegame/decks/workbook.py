"""The sheets of an xlsx file."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

from voicegame.decks.lines import lines_of
from voicegame.decks.rows import Cell
from voicegame.decks.sheets import MOST_LINES, NOT_AS_STORED, Sheet
from voicegame.decks.talk import without_talk
from voicegame.problem import Problem

_UNPACKED_MB = 40
"""A workbook wraps each row in some 150 bytes of XML: python -m benchmarks.cards.decks"""
_MOST_CELLS = 5_000_000
"""Counting the empty ones above and left of those in use."""
_DAYS = {"yyyy-mm-dd": "%Y-%m-%d", "dd.mm.yyyy": "%d.%m.%Y", "dd/mm/yyyy": "%d/%m/%Y"}
"""Formats that look the same everywhere, and that no spreadsheet gives to a typed "3-4"."""
_NO_UNIT = re.compile(r"\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].")
_UNIT = r'((?:"[^"]*"|\\.|[ %$€£¥]|[A-Z]{3})*)'
_NUMBER = re.compile(rf"{_UNIT}(?:(?i:general)|@|([0#?,]*[0#?])(?:\.([0#?]+))?){_UNIT}")


def sheets(path: Path, data: bytes) -> list[Sheet] | None:
    """The visible ones, or nothing if this zip is no workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            if "xl/workbook.xml" not in packed.namelist():
                return None
            if sum(part.file_size for part in packed.infolist()) > _UNPACKED_MB * 1_000_000:
                raise Problem(f"{path} is larger than {_UNPACKED_MB} MB unpacked. Save it as CSV.")
            load = partial(openpyxl.load_workbook, read_only=True)
            results, formulas = load(io.BytesIO(data), data_only=True), load(io.BytesIO(data))
            visible = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
            return [_sheet(f'{path}, sheet "{s.title}"', s, formulas[s.title]) for s in visible]
    except Problem:
        raise
    except Exception as error:  # openpyxl raises anything at all for a part that it cannot follow.
        raise Problem(f"{path} is a damaged workbook. Open it, and save it again.") from error


def _sheet(where: str, results: Any, formulas: Any) -> Sheet:
    grid = list(_grid(where, results, formulas))
    with results._get_source() as xml:  # A sheet that is only read does not list its merged cells.
        merged = [e.attrib["ref"] for _, e in iterparse(xml) if e.tag.endswith("}mergeCell")]
    for area in map(CellRange, merged):  # Each row gets the level or the name, but no question.
        first, *below = [cells for _, cells in grid[area.min_row - 1 : area.max_row]] or [[]]
        text = "".join(first[(at := area.min_col - 1) : at + 1])
        for cells in filter(any, below * ("?" not in text)):
            cells[at : at + 1] = [""] * (at - len(cells)) + [text]
    used = {column for _, cells in grid for column, cell in enumerate(cells) if cell}
    texts = [(f"{where}, row {n}", "".join(cells)) for n, cells in grid if len(used) == 1]
    lines = lines_of(Cell(place, line) for place, text in texts for line in text.split("\n"))
    written = [*without_talk(lines)]
    is_prose = 2 * sum(line.text.endswith("?") for line in written) >= len(written) > 0
    return Sheet(f"{where}, row", grid, written, is_prose, [results.title])


def _grid(where: str, results: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    results.reset_dimensions()  # Some programs state them wrongly.
    formulas.reset_dimensions()
    width = scanned = 0
    for number, pairs in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
        cells = list(map(_text, *pairs))
        width = max([width, *(column for column, cell in enumerate(cells, 1) if cell)])
        scanned += len(cells)
        far = any(cells) and (number * width > _MOST_CELLS or number > MOST_LINES)
        if far or scanned > _MOST_CELLS or number > 3 * MOST_LINES:
            cause = f"its cells reach to row {number:,} and column {width:,}, which is too large"
            raise Problem(f"{where}: {cause}. Delete what stands far below or beside the cards.")
        yield number, cells[:width]


def _text(result: Any, formula: Any) -> str:
    if result.value is None:
        return "#N/A" if formula.data_type == "f" and result.data_type != "str" else ""
    if result.data_type not in ("n", "d"):
        return str(result.value)
    form = _NO_UNIT.sub(r"\1", result.number_format.partition(";")[0])
    if day := hasattr(result.value, "year") and _DAYS.get(form.lower().replace("\\", "")):
        return f"{result.value:{day}}"
    if result.data_type == "d" or not (parts := _NUMBER.fullmatch(form)):
        return NOT_AS_STORED
    # A typed "50%" or "5 €" is stored as a bare number, with its unit in the cell's format.
    before, whole, decimals, after = parts.groups("")
    number = result.value * 100 ** ("%" in re.sub(r'".*?"|\\.', "", form))
    number = round(number * (1 + 1e-15), len(decimals)) if whole else number  # A half goes up.
    return re.sub(r'["\\]', "", f"{before}{number:0{whole.count('0') or 1}.15g}{after}").strip()
