"""The SQLite file that holds the games and the heard cards."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from voicegame.problem import Problem
from voicegame.storage import private

FORMAT = 2
"""The tables are those of format 1. Each game says which format it was saved in."""
TRIMMED = 1
"""The `application_id` of a file whose games hold only the words that resuming needs."""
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
PRAGMA application_id = {TRIMMED};
COMMIT;
"""
_LEAVE_NO_TRACE = "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"
_WAIT_FOR_ANOTHER_COPY_S = 10


class Damaged(Problem):
    """The file is no database, or no longer a whole one."""


class _Newer(Exception):
    pass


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
            with self._connection(self.path) as connection:
                return connection.execute(statement, values).fetchall()
        except (OSError, sqlite3.Error, _Newer) as error:
            if not self._notify:
                raise self._problem(error) from error
            passing = _may_pass(error)
            if not self._failing:
                unsaved = "this game is not saved" + " until then" * passing
                self._notify(f"{self._problem(error)} It is kept as it is, and {unsaved}.")
                self._mention("not_saving")
            self.path, self._failing = self.path if passing else None, True
            return None

    @contextmanager
    def rewriting(self) -> Iterator[sqlite3.Connection]:
        """All changes or none. The file is then built anew, so that nothing earlier stays in its
        free space or its side files. Trouble is always raised."""
        assert self.path
        try:
            with self._connection(self.path) as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                connection.execute("COMMIT")
                connection.execute("VACUUM")
                # We keep no write-ahead log, but a program that looked into the file may.
                if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    raise Problem(f"Another program is reading {self.path}. Close it first.")
        except (OSError, sqlite3.Error, _Newer) as error:
            raise self._problem(error) from error

    @contextmanager
    def _connection(self, path: Path) -> Iterator[sqlite3.Connection]:
        private.create(path)  # SQLite gives its side files the same mode.
        wait_s = 0 if self._failing else _WAIT_FOR_ANOTHER_COPY_S
        with closing(sqlite3.connect(path, wait_s, isolation_level=None)) as connection:
            connection.executescript(_LEAVE_NO_TRACE)
            version = self._version(connection)
            yield connection
            if version < FORMAT and connection.total_changes:
                # So that an older release says "update", and not "damaged".
                connection.execute(f"PRAGMA user_version = {FORMAT}")
            if self._failing and connection.total_changes:
                self._failing = False
                self._mention("saving_again")

    def _version(self, connection: sqlite3.Connection) -> int:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise _Newer
        # Writing to a damaged file would spread the damage.
        if not self._checked and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        self._checked = True
        if version == 0:
            connection.executescript(_SCHEMA)
        return int(version or FORMAT)

    def _problem(self, error: Exception) -> Problem:
        if isinstance(error, _Newer):
            return Problem(f"{self.path} is from a newer voicegame. Update to use it.")
        passing = _may_pass(error)
        way_out = "Make room or allow writing" if passing else "Move it away"
        text = f"{self.path} cannot be used ({error}). {way_out}, or set VOICEGAME_HOME."
        return Problem(text) if passing else Damaged(text)


def _may_pass(error: Exception) -> bool:
    return isinstance(error, OSError | sqlite3.OperationalError)
