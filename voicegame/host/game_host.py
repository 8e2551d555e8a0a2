"""One game's part in an evening, from choosing how to play it to its winner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from voicegame.host.context import Context
from voicegame.host.plan import Plan, PlayOptions
from voicegame.rules.state import GameState

State = TypeVar("State", bound=GameState)
Card = TypeVar("Card")


@dataclass(frozen=True)
class Resources(Generic[State, Card]):
    """The cards for one game, and what outlasts it."""

    seed: int
    resumed: bool
    cards: Sequence[Card]
    heard: Callable[[Sequence[Card]], list[Card]]
    """Those of the cards that earlier games have had, the longest ago first."""
    note_heard: Callable[[Card], None]
    save: Callable[[State], None]
    earlier: Callable[[], Iterable[State]]
    first_time: bool = False
    """They have never played it, and the command line has not asked for it to begin at once."""


class GameHost(ABC, Generic[State, Card]):
    def __init__(self, context: Context, options: PlayOptions) -> None:
        self._context = context
        self._options = options

    async def choose(self, plan: Plan) -> Plan:
        """Asks for what the plan leaves open. May raise `Back`."""
        return plan

    def as_before(self, last: State, plan: Plan) -> Plan:
        """Fills in what the plan leaves open as it was in an earlier game."""
        return plan

    @abstractmethod
    def start(self, plan: Plan, seed: int) -> State: ...

    def again(self, last: State, seed: int) -> State:
        """The same players, by the same rules."""
        return self.start(self.as_before(last, Plan(last.roster.playing, car=last.in_a_car)), seed)

    def first_opening(self, game: State) -> list[str]:
        """For those who have never played it. Without the rules, if `play` teaches them."""
        return self.opening(game, with_rules=True)

    @abstractmethod
    def opening(self, game: State, with_rules: bool) -> list[str]: ...

    @abstractmethod
    def standings(self, game: State) -> list[str]: ...

    def recollection(self, last: State) -> list[str]:
        """What the host still knows of a finished game, on another evening."""
        return []

    @abstractmethod
    async def play(
        self, game: State, opening: Sequence[str], resources: Resources[State, Card]
    ) -> None:
        """Shows `GameStarted` first and `GameOver` last, and saves after each change."""
