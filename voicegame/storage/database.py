"""The SQLite file that holds the games and the heard cards."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from voicegame.problem import Problem

FORMAT = 2
"""The tables are those of format 1. Each game says which format it was saved in."""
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

    def __init__(
        self,
        path: Path | None,
        notify: Callable[[str], None] | None,
        mention: Callable[[str], None] = lambda _: None,
    ) -> None:
        """With `notify`, trouble is told once and the game goes on. Without, it raises.
        `mention` gets the name of a line for the host to say."""
        self.path = path
        self._notify = notify
        self._failing = False
        """For a reason that may pass, such as a full disk."""
        self._mention = mention
        self._checked = False

    def run(self, statement: str, *values: object) -> list[Any] | None:
        """None if it failed."""
        if not self.path:
            return None
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            wait_s = 0 if self._failing else _WAIT_FOR_ANOTHER_COPY_S
            with closing(sqlite3.connect(self.path, wait_s, isolation_level=None)) as connection:
                if (version := self._version(connection)) <= FORMAT:
                    rows = connection.execute(statement, values).fetchall()
                    if version < FORMAT and connection.total_changes:
                        # So that an older release says "update", and not "damaged".
                        connection.execute(f"PRAGMA user_version = {FORMAT}")
                    if self._failing and connection.total_changes:
                        self._failing = False
                        self._mention("saving_again")
                    return rows
            trouble, passing = "is from a newer voicegame. Update to use it.", False
        except (OSError, sqlite3.Error) as error:
            passing = isinstance(error, OSError | sqlite3.OperationalError)
            way_out = "Make room or allow writing" if passing else "Move it away"
            trouble = f"cannot be used ({error}). {way_out}, or set VOICEGAME_HOME."
        if not self._notify:
            raise Problem(f"{self.path} {trouble}")
        if not self._failing:
            until = " until then" * passing
            self._notify(
                f"{self.path} {trouble} It is kept as it is, and this game is not saved{until}."
            )
            self._mention("not_saving")
        self.path, self._failing = self.path if passing else None, True
        return None

    def _version(self, connection: sqlite3.Connection) -> int:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            return int(version)
        # Writing to a damaged file would spread the damage.
        if not self._checked and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        self._checked = True
        if version == 0:
            connection.executescript(_SCHEMA)
        return int(version or FORMAT)
