"""The sheets of an xlsx file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from voicegame.decks import limits
from voicegame.decks.columns import Table
from voicegame.decks.tables import NO_RESULT
from voicegame.problem import Problem

_INDEX = "xl/workbook.xml"
_DAMAGE = (
    CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError,
    EOFError, KeyError, ValueError, RuntimeError, OSError,
)  # fmt: skip
_WRITTEN_CELL = re.compile(rb""" r=["']([A-Z]+)(\d+)["'][^<>/]*>""")
# Calamine reads both as empty: an error, and a formula that no spreadsheet has worked out yet.
_FAILED_CELL = re.compile(
    rb"""<c r="([A-Z]+)(\d+)"(?:[^<>]* t="e"[^<>]*>|(?![^<>]* t="str")[^<>/]*>"""
    rb"""<f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>)"""
)


def sheets(path: Path, data: bytes) -> list[tuple[str, Table]] | None:
    """The visible sheets and their names, or nothing if this zip is no workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if _INDEX not in packed.namelist():
                return None
            _insist_on_a_modest_size(path, packed)
            return list(_sheets(path, data, packed))
    except _DAMAGE as error:
        raise Problem(
            f"{path} is a damaged workbook. Open it in your spreadsheet and save it again as xlsx."
        ) from error


def _insist_on_a_modest_size(path: Path, packed: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in packed.infolist()) > limits.UNPACKED_MB * 1_000_000:
        raise Problem(
            f"{path} is larger than {limits.UNPACKED_MB} MB unpacked. "
            "Split it into several files, or save it as CSV."
        )
    # The sizes are only claims until the checksums bear them out.
    if damaged := packed.testzip():
        raise zipfile.BadZipFile(damaged)


def _sheets(path: Path, data: bytes, packed: zipfile.ZipFile) -> Iterator[tuple[str, Table]]:
    parts, room = _parts(packed), limits.CELLS
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        xml, where = packed.read(parts[about.name]), f'{path}, sheet "{about.name}"'
        height, width = _extent(xml)
        # Calamine lays out the whole rectangle, so one stray far cell would take all memory.
        if (room := room - height * width) < 0 or height > limits.LINES:
            raise Problem(
                f"{where}: its cells reach to row {height:,} and column {width:,}, which is too "
                "large. Delete what stands far below or beside the cards."
            )
        sheet = book.get_sheet_by_name(about.name)
        grid = [
            [cell if type(cell) is str else _text(cell) for cell in cells]
            for cells in sheet.to_python(skip_empty_area=False)
        ]
        if b"<f" in xml or b't="e"' in xml:
            _mark_failed_cells(grid, xml, height, width)
        merged = [(top, low, left) for (top, left), (low, _) in sheet.merged_cell_ranges or []]
        yield about.name, Table(f"{where}, row", list(enumerate(grid, 1)), merged)


def _parts(packed: zipfile.ZipFile) -> dict[str, str]:
    """Where in the zip each sheet is."""
    links = ElementTree.fromstring(packed.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    return {
        sheet.attrib["name"]: targets[link][1:]
        if targets[link][0] == "/"
        else f"xl/{targets[link]}"
        for sheet in ElementTree.fromstring(packed.read(_INDEX)).iterfind(".//{*}sheet")
        for key, link in sheet.attrib.items()
        if key.endswith("}id")
    }


def _extent(xml: bytes) -> tuple[int, int]:
    cells = _WRITTEN_CELL.findall(xml)
    height = max(map(int, {row for _, row in cells}), default=0)
    return height, max(map(_column_number, {letters for letters, _ in cells}), default=0)


def _mark_failed_cells(grid: list[list[str]], xml: bytes, height: int, width: int) -> None:
    grid.extend([] for _ in range(height - len(grid)))
    for cells in grid:
        cells.extend([""] * (width - len(cells)))
    for letters, row in _FAILED_CELL.findall(xml):
        if 0 < int(row) <= height and _column_number(letters) <= width:
            grid[int(row) - 1][_column_number(letters) - 1] = NO_RESULT


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1]))


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
