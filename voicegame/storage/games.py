"""Saved games. The records and the last table are read from them too."""

import hashlib
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from voicegame.rules import yes_no
from voicegame.rules.cards import Card
from voicegame.rules.setup import MOST_PLAYERS
from voicegame.rules.yes_no import Game
from voicegame.storage.database import Database

_KIND = "yes-no"
_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM games)"
_PAGE = 50


@dataclass(frozen=True)
class Saved:
    """Stored as JSON. A new field here or in Game needs a default, so that old saves open."""

    game: Game
    lang: str
    decks: tuple[str, ...] = ()
    cards: str | None = None


@dataclass(frozen=True)
class Slot:
    saved: Saved
    id: str = ""
    revision: int = 0


_JSON = TypeAdapter(Saved)


class Games:
    def __init__(self, database: Database, notify: Callable[[str], None]) -> None:
        self._database = database
        self._notify = notify
        self._damaged: set[str] = set()

    def latest_first(self) -> Iterator[Slot]:
        query = (
            "SELECT id, revision, CAST(state AS BLOB) FROM games WHERE kind = ?"
            " ORDER BY turn DESC LIMIT ? OFFSET ?"
        )
        skipped = 0
        while rows := self._database.run(query, _KIND, _PAGE, skipped):
            skipped += _PAGE
            for name, revision, state in rows:
                try:
                    yield Slot(_checked(_JSON.validate_json(state)), name, revision)
                except ValueError:
                    self._pass_over(name)

    def unfinished(self) -> Slot | None:
        return next((s for s in self.latest_first() if not yes_no.is_over(s.saved.game)), None)

    def save(self, slot: Slot, game: Game) -> Slot:
        saved = replace(slot.saved, game=game)
        state = _JSON.dump_json(saved).decode()
        if self._database.run(
            f"UPDATE games SET state = ?, revision = revision + 1, turn = {_NEXT_TURN}"
            " WHERE id = ? AND revision = ? RETURNING id",
            *(state, slot.id, slot.revision),
        ):
            return Slot(saved, slot.id, slot.revision + 1)
        # A new game, or one that another copy has played on: then both versions are kept.
        name = uuid.uuid4().hex
        self._database.run(
            f"INSERT INTO games VALUES (?, 0, {_NEXT_TURN}, ?, ?)", name, _KIND, state
        )
        return Slot(saved, name)

    def heard(self, cards: Sequence[Card]) -> list[Card]:
        """Those of the cards that were heard before, the longest ago first."""
        known = {_fingerprint(card): card for card in cards}
        rows = self._database.run("SELECT card FROM heard_cards ORDER BY turn")
        return [known[card] for (card,) in rows if card in known]

    def note_heard(self, card: Card) -> None:
        self._database.run("REPLACE INTO heard_cards (card) VALUES (?)", _fingerprint(card))

    def _pass_over(self, name: str) -> None:
        if name not in self._damaged:
            self._damaged.add(name)
            self._notify(f"A game in {self._database.path} is damaged. It is kept, but left out.")


def _checked(saved: Saved) -> Saved:
    game, seats = saved.game, range(len(saved.game.setup.players))
    roles = (game.round.asker, game.round.answerer, *game.round.ringers) if game.round else ()
    sized = 0 < len(seats) == len(game.scores) == len(game.tallies) <= MOST_PLAYERS
    if not (sized and set(roles) <= set(seats) and min(*game.scores, game.cards_played) >= 0):
        raise ValueError("The seats do not add up.")
    return saved


def _fingerprint(card: Card) -> str:
    return hashlib.sha256("\n".join(card.questions).encode()).hexdigest()[:16]
