"""One game's part in an evening: how it is set up, and what the host says about it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from voicegame.host import joining, menus
from voicegame.host.context import Context
from voicegame.host.match import Match
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.running import Running
from voicegame.host.views import Scores, Shown
from voicegame.rules.seating import Seating
from voicegame.rules.state import State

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
    earlier: Callable[[], Iterable[State]]
    ours: Callable[[], Sequence[Card]]
    """The cards that every home has."""
    first_time: bool = False
    """They have never played it, and the command line has not asked for it to begin at once."""


class GameHost(ABC, Generic[State, Card]):
    seating: Seating[State] = Seating()

    def __init__(self, context: Context, options: PlayOptions) -> None:
        self._context, self._talk, self._options = context, context.talk, options

    async def choose(self, plan: Plan) -> Plan:
        """Asks for what the plan leaves open. May raise `Back`."""

        async def length(plan: Plan) -> Plan:
            if plan.length or not self.has_a_length(plan):
                return plan
            question, usual = menus.Question(menus.LENGTH), self._context.preferences.settings.board
            return replace(plan, length=await menus.choose(self._context, question, usual))

        async def mode(plan: Plan) -> Plan:
            return as_told(await self.choose_a_mode(as_told(plan)))

        def as_told(plan: Plan) -> Plan:
            return replace(plan, car=True) if "car" in self._talk.asides else plan

        driver = partial(joining.find_the_driver, self._context)
        return await menus.in_steps(plan, mode, length, driver)

    async def choose_a_mode(self, plan: Plan) -> Plan:
        return plan

    def has_a_length(self, plan: Plan) -> bool:
        """Whether "long or short?" is to be asked."""
        return False

    def as_before(self, last: State, plan: Plan) -> Plan:
        """Fills in what the plan leaves open as it was in an earlier game."""
        return plan

    @abstractmethod
    def start(self, plan: Plan, seed: int) -> State: ...

    def again(self, last: State, seed: int) -> State:
        """The same players, by the same rules."""
        return self.start(self.as_before(last, Plan(last.roster.playing, car=last.in_a_car)), seed)

    def resumed(self, game: State) -> State:
        """A saved game, as it can be played at today's table."""
        return game

    @abstractmethod
    def match(self, running: Running[State], resources: Resources[State, Card]) -> Match[State]: ...

    def first_opening(self, game: State) -> list[str]:
        """For those who have never played it. Without the rules, if the practice teaches them."""
        return self.opening(game, with_rules=True)

    @abstractmethod
    def opening(self, game: State, with_rules: bool) -> list[str]: ...

    def help(self, game: State) -> list[str]:
        return self.opening(game, with_rules=True)

    def standings(self, game: State) -> list[str]:
        """The score in words, with the leaders first."""
        return self._talk.ranking(game.standings, "score")

    def how_long(self, game: State) -> list[str]:
        minutes = self.minutes_left(game)
        guess = [self._talk.line("minutes_left", max(1, round(minutes)))] if minutes else []
        return [*self.opening(game, with_rules=False)[:1], *guess]

    def minutes_left(self, game: State) -> float:
        """A rough guess, or 0 for none."""
        return 0

    def records(self, names: Sequence[str], games: Sequence[State]) -> list[str]:
        """Those of these players, other than their wins."""
        return []

    def scoreboard(self, game: State) -> list[Shown]:
        return [Scores(game.standings, None)]

    def consequences(self, before: State, game: State) -> list[str]:
        """What else has changed with the seats, or with the table at which a game is resumed."""
        return []

    def rename(self, old: str, new: str) -> None:
        """For whatever it has learnt of a player outside the game's state."""
        return

    def recollection(self, last: State) -> list[str]:
        """What the host still knows of a finished game, on another evening."""
        return []
