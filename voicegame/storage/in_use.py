"""Keeps games and `forget` apart: a running game would store again what has been forgotten.

The lock is that of an empty SQLite file. Many may hold it together, it works on every system, and
it ends with its process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from voicegame.problem import Problem
from voicegame.storage import private

_NAME = ".in-use"
_WAIT_FOR_FORGETTING_S = 60
_WAIT_FOR_A_GAME_TO_END_S = 1


@contextmanager
def by_a_game(home: Path) -> Iterator[None]:
    """A folder that cannot be locked stops no game."""
    with ExitStack() as stack:
        with suppress(OSError, sqlite3.Error):
            private.create(lock := home.absolute() / _NAME)
            read_only = f"{lock.as_uri()}?mode=ro"  # So that its disk may still become read-only.
            held = sqlite3.connect(read_only, _WAIT_FOR_FORGETTING_S, uri=True)
            stack.callback(held.close)
            held.executescript("BEGIN; SELECT * FROM sqlite_master")
        yield


@contextmanager
def alone(home: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            private.create(home / _NAME)
            held = sqlite3.connect(home / _NAME, _WAIT_FOR_A_GAME_TO_END_S)
            stack.enter_context(closing(held))
            held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Problem(
                    "A game is running, and would store its players again. Nothing was changed. "
                    "Quit it, or stop the service: systemctl --user stop voicegame"
                ) from error
            raise Problem(f"{home} cannot be changed ({error}). Allow writing to it.") from error
        yield
