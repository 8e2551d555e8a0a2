"""Saved games. The records and the last table are read from them too."""

import hashlib
import json
import math
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter

from voicegame.problem import Problem
from voicegame.rules.history import History, Step
from voicegame.rules.players import Player
from voicegame.rules.state import GameState
from voicegame.storage.database import FORMAT, TRIMMED, Database
from voicegame.storage.retention import Retention
from voicegame.storage.settings import Time

Json = dict[str, Any]
Card = TypeVar("Card")

FORGOTTEN = Player("")
"""In a finished game, in the place of a forgotten player. Their score decides who has won."""

_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM games)"
_PAGE = 50
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)
_ABOUT = ("lang", "decks", "cards", "evening", "origin", "times", "called_off")


@dataclass(frozen=True)
class SaveFormat:
    state: type[GameState]
    upgrade: Callable[[Json, int], Json] = lambda state, _: state
    """Turns a state of the given format into one of the next."""
    retention: Retention[Any] = field(default_factory=Retention)


@dataclass(frozen=True)
class SavedGame:
    game: str
    state: GameState
    lang: str
    decks: tuple[str, ...] = ()
    cards: str | None = None
    id: str = ""
    """Empty until it has been saved."""
    revision: int = 0
    evening: str = ""
    """The same for the games that were played in one sitting."""
    steps: tuple[Step[Any], ...] = ()
    objected: bool = False
    """Both as in `History`."""
    origin: str = ""
    """The id of the game that it split from, when two copies played that on."""
    times: Mapping[str, Time] = field(default_factory=dict)
    """The time to answer of those at this table who are known only by an animal."""
    called_off: bool = False
    """It ended with no result, since too few were left when a player was forgotten."""

    @property
    def is_finished(self) -> bool:
        """Whether it counts as played, and its winners as winners."""
        return self.history.is_over and not self.called_off

    @property
    def history(self) -> History[Any]:
        return History(self.state, self.steps, self.objected)

    def with_history(self, history: History[Any]) -> "SavedGame":
        return replace(self, state=history.now, steps=history.steps, objected=history.objected)


class _Stored(BaseModel, defer_build=True):
    format: int = 1
    game: Json
    lang: str
    decks: tuple[str, ...] = ()
    cards: str | None = None
    evening: str = ""
    steps: list[Json] = []
    objected: bool = False
    origin: str = ""
    times: dict[str, Time] = {}
    called_off: bool = False


class SavedGames:
    def __init__(
        self, database: Database, formats: Mapping[str, SaveFormat], notify: Callable[[str], None]
    ) -> None:
        self._database = database
        self._formats = formats
        self._notify = notify
        self._damaged: set[str] = set()

    def latest_first(self, only: str | None = None) -> Iterator[SavedGame]:
        games, before = [only] if only else list(self._formats), math.inf
        query = (
            "SELECT id, revision, turn, kind, CAST(state AS BLOB) FROM games WHERE turn < ?"
            f" AND kind IN ({', '.join('?' * len(games))}) ORDER BY turn DESC LIMIT {_PAGE}"
        )
        while rows := self._database.run(query, before, *games):
            for name, revision, turn, game, stored in rows:
                before = turn
                try:
                    yield replace(self._loaded(game, stored), id=name, revision=revision)
                except _UNREADABLE:
                    self._pass_over(name)

    def unfinished(self, only: str | None = None) -> SavedGame | None:
        return next((saved for saved in self.latest_first(only) if not saved.history.is_over), None)

    def save(self, saved: SavedGame) -> SavedGame:
        """Gives what is to be changed and saved next time."""
        saved = self._trimmed(saved)
        updated = self._database.run(
            f"UPDATE games SET state = ?, revision = revision + 1, turn = {_NEXT_TURN}"
            " WHERE id = ? AND revision = ? RETURNING id",
            *(self._dumped(saved), saved.id, saved.revision),
        )
        if updated:
            return replace(saved, revision=saved.revision + 1)
        # A new game, or one that another copy has played on: then both versions are kept.
        new = replace(saved, id=uuid.uuid4().hex, revision=0, origin=saved.origin or saved.id)
        insert = f"INSERT INTO games VALUES (?, 0, {_NEXT_TURN}, ?, ?)"
        if (
            updated is None
            or self._database.run(insert, new.id, new.game, self._dumped(new)) is None
        ):
            return saved
        return new

    def put_away(self, saved: SavedGame) -> None:
        """For a game that is over, or was left for a new one. Its score can still be resumed, but
        nothing that was said in it stays in the file."""
        if not self._database.path:
            return
        state = self._formats[saved.game].retention.between_rounds(saved.state)
        bare = self._dumped(self._trimmed(saved.with_history(History(state))))
        # A file that cannot be written has been complained about by `save`.
        with suppress(Problem), self._database.rewriting() as rows:
            update = "UPDATE games SET state = ? WHERE id = ? AND revision = ?"
            rows.execute(update, (bare, saved.id, saved.revision))

    def trim_earlier(self) -> None:
        """Once for a file of an earlier release, which saved more words than resuming needs."""
        if self._database.run("PRAGMA application_id") != [(TRIMMED,)]:
            self.rewrite(lambda saved: saved, lambda unreadable: unreadable)
            self._database.run(f"PRAGMA application_id = {TRIMMED}")

    def rewrite(
        self,
        change: Callable[[SavedGame], SavedGame | None],
        change_unreadable: Callable[[bytes], bytes | None],
    ) -> None:
        """Changes each game, or deletes it for None, and keeps their order. Raises Problem."""

        def changed(game: str, data: bytes) -> bytes | None:
            try:
                saved = self._loaded(game, data)
            except _UNREADABLE:
                return change_unreadable(data)
            if not (now := change(saved)):
                return None
            return data if (now := self._trimmed(now)) == saved else self._dumped(now).encode()

        with self._database.rewriting() as rows:
            found = rows.execute("SELECT rowid, kind, CAST(state AS BLOB) FROM games").fetchall()
            for row, game, data in found:
                if (now := changed(game, data)) is None:
                    rows.execute("DELETE FROM games WHERE rowid = ?", (row,))
                elif now != data:
                    update = "UPDATE games SET state = CAST(? AS TEXT) WHERE rowid = ?"
                    rows.execute(update, (now, row))

    def heard(self, cards: Mapping[str, Card]) -> list[Card]:
        """Those of the cards, given by their texts, that were heard before, the oldest first."""
        known = {_fingerprint(text): card for text, card in cards.items()}
        rows = self._database.run("SELECT card FROM heard_cards ORDER BY turn")
        return [known[card] for (card,) in rows or () if card in known]

    def note_heard(self, text: str) -> None:
        self._database.run("REPLACE INTO heard_cards (card) VALUES (?)", _fingerprint(text))

    def _trimmed(self, saved: SavedGame) -> SavedGame:
        retention, history = self._formats[saved.game].retention, saved.history.to_be_saved()
        history = history.each(retention.between_rounds) if history.is_over else history
        return saved.with_history(history.each(retention.trimmed))

    def _loaded(self, game: str, data: bytes) -> SavedGame:
        """An old save is upgraded in memory, and stays as it is until it is played on."""
        stored, form = _Stored.model_validate(json.loads(data)), self._formats[game]
        for version in range(max(stored.format, 1), FORMAT):
            stored.game = form.upgrade(stored.game, version)
        history = _adapter(form.state).validate_python(
            {"now": stored.game, "steps": stored.steps, "objected": stored.objected}
        )
        states = (history.now, *(step.before for step in history.steps))
        if not all(state.is_sound for state in states):
            raise ValueError("The players do not add up.")
        about = stored.model_dump(include=set(_ABOUT))
        return SavedGame(game, history.now, **about).with_history(history)

    def _dumped(self, saved: SavedGame) -> str:
        history = _adapter(self._formats[saved.game].state).dump_python(saved.history, mode="json")
        about = {name: getattr(saved, name) for name in _ABOUT}
        return json.dumps({"format": FORMAT, "game": history.pop("now"), **about, **history})

    def _pass_over(self, name: str) -> None:
        if name not in self._damaged:
            self._damaged.add(name)
            self._notify(f"A game in {self._database.path} is damaged. It is kept, but left out.")


def with_a_roster(state: Json) -> Json:
    """Format 1 had the players in the set-up, and lists by seat. A seat's number becomes an id."""
    players = dict(enumerate(state["setup"]["players"]))
    by_id = {key: dict(enumerate(state[key])) for key in ("scores", "tallies")}
    return state | by_id | {"roster": {"players": players, "seated": list(players)}}


@cache
def _adapter(state: type[GameState]) -> TypeAdapter[History[Any]]:
    generic: Any = History
    return TypeAdapter(generic[state])


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
