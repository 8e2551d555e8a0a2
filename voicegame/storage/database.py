"""The SQLite file that holds the games and the heard cards."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from voicegame.problem import Problem

FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    turn INTEGER NOT NULL,  -- Counts saves, so that the latest game does not depend on a clock.
    kind TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_turn ON games (turn);
CREATE TABLE IF NOT EXISTS heard_cards (turn INTEGER PRIMARY KEY, card TEXT UNIQUE NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_WAIT_FOR_ANOTHER_COPY_S = 10


class Database:
    """A file that cannot be used is left as it is."""

    def __init__(self, path: Path | None, notify: Callable[[str], None] | None) -> None:
        """With `notify`, trouble is told once and the game goes on unsaved. Without, it raises."""
        self.path = path
        self._notify = notify
        self._checked = False

    def run(self, statement: str, *values: object) -> list[Any]:
        if not self.path:
            return []
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            opened = sqlite3.connect(self.path, _WAIT_FOR_ANOTHER_COPY_S, isolation_level=None)
            with closing(opened) as connection:
                if self._is_ours(connection):
                    return connection.execute(statement, values).fetchall()
            trouble = "is from a newer voicegame. Update to use it."
        except (OSError, sqlite3.Error) as error:
            trouble = f"cannot be used ({error}). Move it away, or set VOICEGAME_HOME."
        if not self._notify:
            raise Problem(f"{self.path} {trouble}")
        self._notify(f"{self.path} {trouble} It is kept as it is, and this game is not saved.")
        self.path = None
        return []

    def _is_ours(self, connection: sqlite3.Connection) -> bool:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            return False
        # Writing to a damaged file would spread the damage.
        if not self._checked and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        self._checked = True
        if version == 0:
            connection.executescript(_SCHEMA)
        return True
