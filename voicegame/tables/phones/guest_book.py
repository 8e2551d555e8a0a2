"""The guests, kept on disk so that their pages come back by themselves after a restart."""

import math
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from voicegame.rules.players import Level
from voicegame.tables.phones import limits
from voicegame.tables.phones.guests import Guest
from voicegame.text_files import replace_file

_HOUR_S = 3600


class _Entry(BaseModel):
    screen: bool
    key: str
    name: str
    level: Level
    needs: dict[str, bool]
    hour: int
    waiting: bool = False


_BOOK = TypeAdapter(list[_Entry])


class GuestBook:
    """If it cannot be read or written, guests only have to give the number again."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._written = _BOOK.dump_json([])

    def read(self) -> list[Guest]:
        entries: list[_Entry] = []
        with suppress(OSError, ValidationError):
            entries = _BOOK.validate_json(self._path.read_bytes()) if self._path else []
        return [
            Guest(
                e.screen, e.key, e.name, e.level, e.needs, True, e.waiting, seen, left_at=-math.inf
            )
            for e in entries
            if time.time() - (seen := e.hour * _HOUR_S) < limits.REMEMBERED_S
        ]

    def write(self, guests: Iterable[Guest]) -> None:
        entries = [_Entry(**vars(guest), hour=int(guest.seen // _HOUR_S)) for guest in guests]
        if self._path and (book := _BOOK.dump_json(entries)) != self._written:
            self._written = book
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(self._path, book)
