"""Solo records and heard cards, in SQLite."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from voicegame.rules.cards import Card

FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS best_runs (player TEXT PRIMARY KEY, cards INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS heard_cards (turn INTEGER PRIMARY KEY, card TEXT UNIQUE NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Records:
    """A file that cannot be used is left as it is, and the game goes on without it."""

    def __init__(self, path: Path | None, notify: Callable[[str], None]) -> None:
        self._path = path
        self._notify = notify

    def heard(self, cards: Sequence[Card]) -> list[Card]:
        """Those of the cards that were heard before, the longest ago first."""
        known = {_fingerprint(card): card for card in cards}
        rows = self._run("SELECT card FROM heard_cards ORDER BY turn")
        return [known[card] for (card,) in rows if card in known]

    def note_heard(self, card: Card) -> None:
        self._run("REPLACE INTO heard_cards (card) VALUES (?)", _fingerprint(card))

    def best_run(self, player: str) -> int:
        rows = self._run("SELECT cards FROM best_runs WHERE player = ?", player.lower())
        return int(rows[0][0]) if rows else 0

    def note_run(self, player: str, cards: int) -> None:
        self._run(
            "INSERT INTO best_runs VALUES (?, ?)"
            " ON CONFLICT (player) DO UPDATE SET cards = max(cards, excluded.cards)",
            player.lower(),
            cards,
        )

    def _run(self, statement: str, *values: object) -> list[Any]:
        if not self._path:
            return []
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, isolation_level=None)) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version == 0:
                    database.executescript(_SCHEMA)
                if version <= FORMAT:
                    return database.execute(statement, values).fetchall()
            trouble = "is from a newer voicegame. Update to use it"
        except (OSError, sqlite3.Error) as error:
            trouble = f"cannot be used ({error}). Move it away, or set VOICEGAME_HOME"
        self._notify(f"{self._path} {trouble}. This game keeps no records.")
        self._path = None
        return []


def _fingerprint(card: Card) -> str:
    return hashlib.sha256("\n".join(card.questions).encode()).hexdigest()[:16]
