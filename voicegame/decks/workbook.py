"""The sheets of an xlsx file."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

from voicegame.decks.rows import Cell
from voicegame.decks.sheets import MOST_LINES, Sheet
from voicegame.problem import Problem

_UNPACKED_MB = 40
"""A workbook wraps each row in some 150 bytes of XML: python -m benchmarks.cards.decks"""
_MOST_CELLS = 5_000_000
"""Counting the empty ones above and left of those in use."""
_NO_UNIT = re.compile(r"\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].")
_UNIT = r'((?:"[^"]*"|\\.|[ %$€£¥]|[A-Z]{3})*)'
_UNITS = re.compile(rf"{_UNIT}[0#,.?]+{_UNIT}")


def sheets(path: Path, data: bytes) -> list[Sheet] | None:
    """The visible ones, or nothing if this zip is no workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            if "xl/workbook.xml" not in packed.namelist():
                return None
            if sum(part.file_size for part in packed.infolist()) > _UNPACKED_MB * 1_000_000:
                raise Problem(f"{path} is larger than {_UNPACKED_MB} MB unpacked. Save it as CSV.")
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=worked_out)
                for worked_out in (True, False)
            )
            visible = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
            return [_sheet(f'{path}, sheet "{s.title}"', s, formulas[s.title]) for s in visible]
    except Problem:
        raise
    except Exception as error:  # openpyxl raises anything at all for a part that it cannot follow.
        raise Problem(f"{path} is a damaged workbook. Open it, and save it again.") from error


def _sheet(where: str, results: Any, formulas: Any) -> Sheet:
    grid = list(_grid(where, results, formulas))
    with results._get_source() as xml:  # A sheet that is only read does not list its merged cells.
        found = (e.attrib["ref"] for _, e in iterparse(xml) if e.tag.endswith("}mergeCell"))
        merged = [(r.min_row - 1, r.max_row - 1, r.min_col - 1) for r in map(CellRange, found)]
    used = {column for _, cells in grid for column, cell in enumerate(cells) if cell}
    texts = [(f"{where}, row {n}", "".join(cells)) for n, cells in grid if len(used) == 1]
    lines = [Cell(place, line) for place, text in texts for line in text.split("\n")]
    asking = 2 * sum(text.rstrip().endswith("?") for _, text in texts)
    is_prose = bool(lines) and asking >= sum(bool(text) for _, text in texts)
    return Sheet(f"{where}, row", grid, lines, is_prose, results.title, merged)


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
            raise Problem(
                f"{where}: its cells reach to row {number:,} and column {width:,}, which is too "
                "large. Delete what stands far below or beside the cards."
            )
        yield number, cells[:width]


def _text(result: Any, formula: Any) -> str:
    if result.value is None:
        return "#N/A" if formula.data_type == "f" and result.data_type != "str" else ""
    text = str(result.value)
    if result.data_type == "n":
        return _as_shown(result.value, result.number_format)
    return text if result.data_type == "s" else text.removesuffix(" 00:00:00")


def _as_shown(number: float, form: str) -> str:
    """A typed "50%" or "5 €" is stored as a bare number, with its unit in the cell's format."""
    form = _NO_UNIT.sub(r"\1", form.partition(";")[0])
    parts = _UNITS.fullmatch(form)
    before, after = (re.sub(r'["\\]', "", part) for part in parts.groups()) if parts else ("", "")
    percent = "%" in re.sub(r'".*?"|\\.', "", form)
    digits = str(number) if type(number) is int and not percent else f"{number * 100**percent:.15g}"
    return f"{before}{digits}{after}".strip()
