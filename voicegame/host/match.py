"""What a game's dialogue must offer the loop."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple

from voicegame.host import umpire
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.host.views import Awarded, Decision
from voicegame.rules.history import Case
from voicegame.rules.players import PlayerId
from voicegame.rules.state import State


class Finale(NamedTuple):
    lines: Sequence[str]
    awards: Sequence[Awarded] = ()
    fanfare: bool = True


class Match(ABC, Generic[State]):
    """One game's dialogue. A coroutine that a wish interrupts is called again afterwards."""

    def __init__(self, running: Running[State]) -> None:
        self._running, self._talk, self._table = running, running.talk, running.table

    @property
    def _game(self) -> State:
        return self._running.game

    @property
    @abstractmethod
    def whose_turn(self) -> PlayerId: ...

    @property
    def admits_guests(self) -> bool:
        """Whether those who wait with a phone may be seated before the next step."""
        return True

    async def practise(self) -> None:
        """Before the first game that this table plays."""
        return

    @abstractmethod
    async def step(self) -> None:
        """Plays on from the state, for a turn or so."""

    def pick_up(self) -> None:
        """Before the first step after an objection or a change of seats."""
        return

    def note_protest(self, protest: Request) -> None:
        """An objection is about to be heard."""
        return

    async def review(self, before: State, case: Case) -> State | None:
        """The game that comes instead of a ruling that was objected to. None if it stands."""
        match await umpire.on_an_objection(self._running, before, case):
            case Decision.STANDS:
                return None
            case Decision.ASK_AGAIN:
                return umpire.after_a_retry(self._running, before, case)
        self._talk.mention(self._talk.line("cancelled"))
        return before

    def finale(self) -> Finale:
        names = self._game.roster.names(self._game.winners)
        return Finale([self._talk.line("winner", len(names), name=self._talk.both(names))])
