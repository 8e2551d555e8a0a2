"""The guests, kept on disk so that their pages come back by themselves after a restart."""

import math
import time
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from voicegame.rules.players import Level
from voicegame.storage import private
from voicegame.tables.phones import limits
from voicegame.tables.phones.guests import Guest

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
            book = self._path.read_bytes() if self._path else self._written
            entries, self._written = _BOOK.validate_json(book), book
        return [
            Guest(
                e.screen, e.key, e.name, e.level, e.needs, True, e.waiting, seen, left_at=-math.inf
            )
            for e in entries
            if time.time() - (seen := e.hour * _HOUR_S) < limits.REMEMBERED_S
        ]

    def write(self, guests: Iterable[Guest]) -> None:
        if self._path and (book := _dumped(guests)) != self._written:
            self._written = book
            with suppress(OSError):
                private.write(self._path, book)

    def expire(self) -> None:
        """Drops those who have not been seen for too long."""
        self.write(self.read())

    def forget(self, names: Container[str]) -> None:
        """Raises OSError."""
        if self._path:
            private.write(self._path, _dumped(g for g in self.read() if g.name not in names))


def _dumped(guests: Iterable[Guest]) -> bytes:
    return _BOOK.dump_json([_Entry(**vars(g), hour=int(g.seen // _HOUR_S)) for g in guests])
