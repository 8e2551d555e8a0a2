"""Saved games. The records and the last table are read from them too."""

import hashlib
import json
import math
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter

from voicegame.rules.history import History, Step
from voicegame.rules.state import GameState
from voicegame.storage.database import FORMAT, Database

Json = dict[str, Any]
Card = TypeVar("Card")

_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM games)"
_PAGE = 50
_ABOUT = ("lang", "decks", "cards", "evening", "origin")


@dataclass(frozen=True)
class SaveFormat:
    state: type[GameState]
    upgrade: Callable[[Json, int], Json] = lambda state, _: state
    """Turns a state of the given format into one of the next."""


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
                except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
                    self._pass_over(name)

    def unfinished(self, only: str | None = None) -> SavedGame | None:
        return next((saved for saved in self.latest_first(only) if not saved.history.is_over), None)

    def save(self, saved: SavedGame) -> SavedGame:
        """Gives what is to be changed and saved next time."""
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

    def heard(self, cards: Mapping[str, Card]) -> list[Card]:
        """Those of the cards, given by their texts, that were heard before, the oldest first."""
        known = {_fingerprint(text): card for text, card in cards.items()}
        rows = self._database.run("SELECT card FROM heard_cards ORDER BY turn")
        return [known[card] for (card,) in rows or () if card in known]

    def note_heard(self, text: str) -> None:
        self._database.run("REPLACE INTO heard_cards (card) VALUES (?)", _fingerprint(text))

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
        return json.dumps({"format": FORMAT, **about, "game": history.pop("now"), **history})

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
