"""A game and the steps that led to it. Stepping back in this list is the only undo."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Generic

from voicegame.rules.fouls import Answer, Verdict
from voicegame.rules.players import PlayerId
from voicegame.rules.seating import SeatChange, Seating
from voicegame.rules.state import State

_NO_ANSWER = Answer("")


@dataclass(frozen=True)
class Case:
    """What must be known of a ruling to hear an objection to it."""

    player: PlayerId
    """Whose turn it was."""
    answer: Answer = _NO_ANSWER
    verdict: Verdict = Verdict.CLEAN
    involved: tuple[PlayerId, ...] = ()
    """The others who have a stake in it, and so would make poor umpires."""
    rung: bool = False
    """Whether a player rang."""
    announced: bool = True
    """Whether the host said anything about it, as it does not about a plain clean answer."""


@dataclass(frozen=True)
class Step(Generic[State]):
    """A ruling, a change of seats, or with neither a turn that passed."""

    before: State
    case: Case | None = None
    change: SeatChange | None = None
    silent: bool = False
    """Whether it came about without a word from anyone."""


@dataclass(frozen=True)
class History(Generic[State]):
    """One with no steps is a game in which nothing can be undone any more."""

    now: State
    steps: tuple[Step[State], ...] = ()
    objected: bool = False
    """Whether an objection to the open ruling waits for its decision."""

    @property
    def is_over(self) -> bool:
        return self.now.is_over and not self.objected

    @property
    def open_ruling(self) -> Step[State] | None:
        """The last ruling."""
        return next((step for step in reversed(self.steps) if step.case), None)

    @property
    def open_change(self) -> Step[State] | None:
        """The last change of seats, until the game goes on."""
        return next((step for step in self.steps[-1:] if step.change), None)

    @property
    def silence(self) -> list[Step[State]]:
        """The steps since anyone last spoke, the earliest first."""
        return list(takewhile(lambda step: step.silent, reversed(self.steps)))[::-1]

    def then(
        self, after: State, case: Case | None = None, silent: bool = False
    ) -> "History[State]":
        return History(after, (*self.steps, Step(self.now, case, silent=silent)))

    def reseated(self, change: SeatChange, seating: Seating[State]) -> "History[State]":
        steps = (*self.steps, Step(self.now, change=change))
        return replace(self, now=seating.apply(self.now, change), steps=steps)

    def back_to(
        self, step: Step[State], seating: Seating[State], instead: State | None = None
    ) -> "History[State]":
        """The game as it was before the step. Or the game that comes `instead` of the step, and
        then nothing earlier can be undone. Whoever has come or gone since does so again."""
        at = self._index(step)
        earlier = replace(self, now=step.before, steps=self.steps[:at])
        history = earlier if instead is None else History(instead)
        for change in filter(None, (later.change for later in self.steps[at + 1 :])):
            history = history.reseated(change, seating)
        return history

    def upheld(self, step: Step[State]) -> "History[State]":
        """The step stays for good, and so does all before it."""
        return History(self.now, self.steps[self._index(step) + 1 :])

    def to_be_saved(self) -> "History[State]":
        """With only the steps that an objection needs, since they hold what players said."""
        if self.is_over or not (ruling := self.open_ruling):
            return History(self.now)
        return replace(self, steps=self.steps[self._index(ruling) :])

    def each(self, change: Callable[[State], State]) -> "History[State]":
        """With the same change to all its states, so that no step back undoes it."""
        steps = tuple(replace(step, before=change(step.before)) for step in self.steps)
        return replace(self, now=change(self.now), steps=steps)

    def _index(self, step: Step[State]) -> int:
        return next(at for at in reversed(range(len(self.steps))) if self.steps[at] is step)
