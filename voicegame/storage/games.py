"""Saved games. The records and the last table are read from them too."""

import hashlib
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from pydantic import TypeAdapter

from voicegame.rules import yes_no
from voicegame.rules.bluff import game as bluff
from voicegame.rules.bluff.cards import Card as BluffCard
from voicegame.rules.cards import Card
from voicegame.rules.games import AnyGame, GameName, is_over, name_of
from voicegame.rules.setup import MOST_PLAYERS
from voicegame.storage.database import Database

_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM games)"
_PAGE = 50

AnyCard = TypeVar("AnyCard", Card, BluffCard)


@dataclass(frozen=True)
class Saved:
    """Stored as JSON. A new field here or in a Game needs a default, so that old saves open."""

    game: AnyGame
    lang: str
    decks: tuple[str, ...] = ()
    cards: str | None = None


@dataclass(frozen=True)
class Slot:
    saved: Saved
    id: str = ""
    revision: int = 0


@cache
def _json() -> TypeAdapter[Saved]:
    return TypeAdapter(Saved)


class Games:
    def __init__(self, database: Database, notify: Callable[[str], None]) -> None:
        self._database = database
        self._notify = notify
        self._damaged: set[str] = set()

    def latest_first(self, only: GameName | None = None) -> Iterator[Slot]:
        query = (
            "SELECT id, revision, kind, CAST(state AS BLOB) FROM games WHERE kind IN (?, ?)"
            " ORDER BY turn DESC LIMIT ? OFFSET ?"
        )
        skipped = 0
        while rows := self._database.run(query, *(only or k for k in GameName), _PAGE, skipped):
            skipped += _PAGE
            for name, revision, kind, state in rows:
                try:
                    yield Slot(_checked(_json().validate_json(state), kind), name, revision)
                except ValueError:
                    self._pass_over(name)

    def unfinished(self, only: GameName | None = None) -> Slot | None:
        return next((s for s in self.latest_first(only) if not is_over(s.saved.game)), None)

    def saver(self, slot: Slot) -> Callable[[AnyGame], None]:
        """Keeps one game's changes."""

        def save(game: AnyGame) -> None:
            nonlocal slot
            slot = self.save(slot, game)

        return save

    def save(self, slot: Slot, game: AnyGame) -> Slot:
        saved = replace(slot.saved, game=game)
        state = _json().dump_json(saved).decode()
        updated = self._database.run(
            f"UPDATE games SET state = ?, revision = revision + 1, turn = {_NEXT_TURN}"
            " WHERE id = ? AND revision = ? RETURNING id",
            *(state, slot.id, slot.revision),
        )
        if updated:
            return Slot(saved, slot.id, slot.revision + 1)
        # A new game, or one that another copy has played on: then both versions are kept.
        name, insert = uuid.uuid4().hex, f"INSERT INTO games VALUES (?, 0, {_NEXT_TURN}, ?, ?)"
        if updated is None or self._database.run(insert, name, name_of(game), state) is None:
            return replace(slot, saved=saved)
        return Slot(saved, name)

    def heard(self, cards: Sequence[AnyCard]) -> list[AnyCard]:
        """Those of the cards that were heard before, the longest ago first."""
        known = {_fingerprint(card): card for card in cards}
        rows = self._database.run("SELECT card FROM heard_cards ORDER BY turn")
        return [known[card] for (card,) in rows or () if card in known]

    def note_heard(self, card: Card | BluffCard) -> None:
        self._database.run("REPLACE INTO heard_cards (card) VALUES (?)", _fingerprint(card))

    def _pass_over(self, name: str) -> None:
        if name not in self._damaged:
            self._damaged.add(name)
            self._notify(f"A game in {self._database.path} is damaged. It is kept, but left out.")


def _checked(saved: Saved, kind: str) -> Saved:
    game = saved.game
    sized = 0 < len(game.setup.players) == len(game.scores) == len(game.tallies) <= MOST_PLAYERS
    sound = _bluff_adds_up(game) if isinstance(game, bluff.Game) else _yes_no_adds_up(game)
    if not (name_of(game) == kind and sized and sound and min(game.scores) >= 0):
        raise ValueError("The seats do not add up.")
    return saved


def _yes_no_adds_up(game: yes_no.Game) -> bool:
    roles = (game.round.asker, game.round.answerer, *game.round.ringers) if game.round else ()
    return set(roles) <= set(range(len(game.scores))) and game.cards_played >= 0


def _bluff_adds_up(game: bluff.Game) -> bool:
    seats, card = len(game.scores), game.round
    if not (game.setup.board and len(game.jokers) == seats):
        return False
    return not card or (
        len(card.bluffs) == len(card.votes) == seats
        and len(card.answers) <= len(bluff.LETTERS)
        and sum(answer.true for answer in card.answers) == bool(card.answers)
        and all(seat in range(seats) for answer in card.answers for seat in answer.authors)
    )


def _fingerprint(card: Card | BluffCard) -> str:
    texts = [q if isinstance(q, str) else f"{q.text} {q.truth}" for q in card.questions]
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
