"""Copies a game's example cards, for a family to start from."""

import csv
import io
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from voicegame import folders
from voicegame.decks import folder
from voicegame.decks.card_format import CardFormat
from voicegame.locales.language import words_in
from voicegame.problem import Problem

_SOURCES = {".txt": ".txt", ".csv": ".csv", ".xlsx": ".csv", ".toml": ".toml"}
_WIDEST_COLUMN = 70


def write(path: Path | None, form: CardFormat[Any], lang: str) -> Path:
    name = words_in(form.words, lang).get("decks", {}).get("template", form.game)
    path = path or folder.path() / lang / f"{name}.txt"
    if not (ending := _SOURCES.get(path.suffix.lower())):
        raise Problem(f"The ending of {path} names no format. Use one of {', '.join(_SOURCES)}.")
    source = folders.shipped("decks") / "templates" / f"{form.game}-{lang}{ending}"
    if not source.exists():
        raise Problem(f"There is no {ending} example of {form.game} in {lang}. Try another --lang.")
    data = source.read_bytes()
    try:
        _create(path, workbook_of(data, name) if path.suffix.lower() == ".xlsx" else data)
    except FileExistsError as error:
        raise Problem(f"{path} exists already. Name another: voicegame deck new FILE") from error
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    return path


def _create(path: Path, data: bytes) -> None:
    """If it fails, neither a part of the file nor a new folder stays."""
    new = [place for place in (path, *path.parents) if not os.path.lexists(place)]
    try:
        if path.parent in new:
            path.parent.mkdir(parents=True)
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise
    except OSError:
        for place in new:
            with suppress(OSError):
                (place.unlink if place == path else place.rmdir)()
        raise


def workbook_of(table: bytes, name: str) -> bytes:
    import openpyxl
    from openpyxl.utils import get_column_letter

    lines = table.decode("utf-8-sig").splitlines()
    rows = list(csv.reader(lines, delimiter=";" if ";" in lines[0] else ","))
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(name)
    for number, cells in enumerate(zip(*rows, strict=True), 1):
        width = min(max(map(len, cells)) + 4, _WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(number)].width = width
    for row in rows:
        sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()
