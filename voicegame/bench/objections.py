"""Keeps the answers that a table has objected to, as a folder that `bench` reads."""

import csv
import io
import os
import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from voicegame import folders
from voicegame.audio import files
from voicegame.audio.samples import RATE
from voicegame.bench.corpus import MANIFEST, rows_of
from voicegame.host.views import Disputed, View
from voicegame.problem import Problem
from voicegame.rules.words import split
from voicegame.storage import private
from voicegame.storage.forgetting.names import Names

_OURS = re.compile(r"\d{4}-\d\d-\d\d-[0-9a-f]{8}\.flac")
"""The folder may hold other recordings too."""

Row = dict[str, str]
Register = dict[str, dict[str, str]]
"""For each folder, whose each recording is. It lies in the data folder, for `forget`."""


class Objections:
    """A display. Players have numbers in its folder, and no names."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._folder, self._notify = folder, notify
        self._speakers: dict[str, int] = {}
        try:
            private.make_folder(folder)
        except OSError as error:
            raise Problem(f"Cannot make {folder}: {error.strerror}. Choose another.") from error
        if not os.access(folder, os.W_OK):
            raise Problem(f"Cannot write in {folder}. Choose a folder that is yours.")
        _rows(folder)
        if earlier := _recordings(folder):
            for path in (folder / MANIFEST, *earlier):
                private.restrict(path)
            with suppress(OSError):
                self._register({})
        notify(f"The sound of each answer that is objected to is kept in {folder}.")

    def __call__(self, view: View) -> None:
        if isinstance(view, Disputed):
            try:
                self._keep(view)
            except (Problem, OSError) as trouble:
                self._notify(f"That answer was not kept. {trouble}")

    def _keep(self, view: Disputed) -> None:
        speaker = self._speakers.setdefault(view.answerer.name, len(self._speakers) + 1)
        row = {
            "path": f"{date.today()}-{secrets.token_hex(4)}.flac",
            "lang": view.lang,
            "text": " ".join(split(view.heard)),  # Words alone, so that no cell is a formula.
            "verdict": view.truth,
            "ruled": view.ruled,
            "source": "umpire" if view.by_an_umpire else "objection",
            "speaker": f"{date.today()} player {speaker}",
            "age": view.answerer.level,
        }
        rows = [*_rows(self._folder), row]
        self._register({row["path"]: view.answerer.name})
        files.write(self._folder / row["path"], view.sound, RATE)
        private.restrict(self._folder / row["path"])
        _write(self._folder, rows, row)

    def _register(self, speakers: dict[str, str]) -> None:
        register, folder = _registered(), str(self._folder.resolve())
        _store(register | {folder: register.get(folder, {}) | speakers})


def stored_names() -> Iterator[str]:
    return (name for speakers in _registered().values() for name in speakers.values())


def forget(names: Names, notify: Callable[[str], None]) -> None:
    """Deletes their recordings, and those in which their name is said."""
    register = _registered()
    for place, speakers in register.items():
        theirs = {file for file, name in speakers.items() if name in names}
        if (folder := Path(place)).is_dir():
            theirs |= _delete(folder, theirs, names)
        elif theirs:
            notify(f"{folder} is gone. If you have moved it, delete: {', '.join(sorted(theirs))}")
        register[place] = {file: name for file, name in speakers.items() if file not in theirs}
    if names.everyone:
        folders.objections().unlink(missing_ok=True)
    elif register:
        _store(register)


def _delete(folder: Path, theirs: set[str], names: Names) -> set[str]:
    rows, ours = _rows(folder), {path.name for path in _recordings(folder)}
    named = {row["path"] for row in rows if names.occur_in(row["text"])}
    theirs = ours | theirs if names.everyone else theirs | (named & ours)
    for file in theirs & ours:
        (folder / file).unlink()
    if len(kept := [row for row in rows if row["path"] not in theirs]) < len(rows):
        _write(folder, kept, rows[0])
    return theirs


def _recordings(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*.flac") if _OURS.fullmatch(path.name)]


def _rows(folder: Path) -> list[Row]:
    """Read anew each time, since the family may have corrected them."""
    return rows_of(folder / MANIFEST) if (folder / MANIFEST).exists() else []


def _write(folder: Path, rows: Sequence[Row], example: Row) -> None:
    """The `example` gives the headings, even if there are no rows."""
    table = io.StringIO()
    columns = list(dict.fromkeys(column for each in (*rows, example) for column in each))
    writer = csv.DictWriter(table, columns, delimiter="\t")
    writer.writeheader()
    writer.writerows(rows)
    private.write(folder / MANIFEST, table.getvalue().encode())


def _registered() -> Register:
    try:
        return TypeAdapter(Register).validate_json(folders.objections().read_bytes())
    except (FileNotFoundError, ValidationError):
        return {}


def _store(register: Register) -> None:
    private.write(folders.objections(), TypeAdapter(Register).dump_json(register))
