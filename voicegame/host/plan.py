"""What is to be played, and what an evening needs from each game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from voicegame.rules.games import AnyGame, GameName
from voicegame.rules.setup import Bell, Mode, Player
from voicegame.storage.games import Slot


@dataclass(frozen=True)
class Plan:
    """What is settled so far. What is None is still to be asked."""

    players: tuple[Player, ...] | None = None
    game: GameName | None = None
    mode: Mode | None = None
    """Of yes-no."""
    aloud: bool | None = None
    """Of bluff."""
    length: str | None = None
    car: bool | None = None


@dataclass(frozen=True)
class Wishes:
    """What was settled before the host said a word."""

    plan: Plan
    seed: int
    repeatable: bool = False
    """The seed alone deals the cards, whatever was heard before."""
    bell: Bell | None = None
    target: int | None = None
    decks: tuple[str, ...] = ()
    cards: str | None = None
    ask_language: bool = False
    joining: bool = False
    """The players have already said that they are a new table."""
    resuming: Slot | None = None
    gone_after_s: float | None = None
    """A silent pause of this length ends the evening, and so does a silent beginning."""


class Programme(Protocol):
    """One of the games, from choosing how to play it to its winner."""

    async def choose(self, plan: Plan) -> Plan:
        """Asks for what the plan leaves open."""

    def as_before(self, game: AnyGame, wished: Plan) -> Plan:
        """Fills in what is not `wished` as it was in an earlier game."""

    def start(self, plan: Plan, seed: int) -> AnyGame: ...

    async def teach(self, game: AnyGame) -> list[str]:
        """For those who have never played it. Gives the words that open the game."""

    def opening(self, game: AnyGame, with_rules: bool) -> list[str]: ...

    def standings(self, game: AnyGame) -> list[str]: ...

    async def play(self, slot: Slot, opening: Sequence[str], seed: int) -> None: ...
