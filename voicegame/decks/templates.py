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
_COLUMN_WIDTH = 40


def write(path: Path | None, form: CardFormat[Any], lang: str) -> Path:
    """If it fails, neither a part of the file nor a new folder stays."""
    name = words_in(form.words, lang).get("decks", {}).get("template", form.game)
    path = path or folder.path() / lang / f"{name}.txt"
    if not (ending := _SOURCES.get(path.suffix.lower())):
        raise Problem(f"The ending of {path} names no format. Use one of {', '.join(_SOURCES)}.")
    source = folders.shipped("decks") / "templates" / f"{form.game}-{lang}{ending}"
    if not source.exists():
        raise Problem(f"There is no {ending} example of {form.game} in {lang}. Try another --lang.")
    if not (new := [place for place in (path, *path.parents) if not os.path.lexists(place)]):
        raise Problem(f"{path} exists already. Name another: voicegame deck new FILE")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        data = source.read_bytes()
        path.write_bytes(workbook_of(data, name) if path.suffix.lower() == ".xlsx" else data)
    except OSError as error:
        for place in new:
            with suppress(OSError):
                (place.unlink if place == path else place.rmdir)()
        raise Problem(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    return path


def workbook_of(table: bytes, name: str) -> bytes:
    import openpyxl

    lines, file = table.decode("utf-8-sig").splitlines(), io.BytesIO()
    sheet = (book := openpyxl.Workbook(write_only=True)).create_sheet(name)
    sheet.sheet_format.defaultColWidth = _COLUMN_WIDTH
    for row in csv.reader(lines, delimiter=";" if ";" in lines[0] else ","):
        sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()
