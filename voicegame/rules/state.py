"""What is true of every game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from voicegame.rules.players import MOST_PLAYERS, PlayerId, Roster


@dataclass(frozen=True)
class GameState(ABC):
    """Plain data that is never changed, so saving is dumping it, and a `History` can keep it.
    A new field needs a default, or old saves an upgrade."""

    roster: Roster
    scores: Mapping[PlayerId, int]
    """Also of those who have left, in case they come back."""
    skipping: tuple[PlayerId, ...] = field(default=(), kw_only=True)
    """Who sits out their next turn."""
    retried: tuple[PlayerId, ...] = field(default=(), kw_only=True)
    """Who has had a question asked again, in place of an umpire."""

    @property
    @abstractmethod
    def winners(self) -> tuple[PlayerId, ...]: ...

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def is_under_way(self) -> bool:
        """Enough has happened for the host to offer it again."""
        return not self.is_over and any(self.scores.values())

    @property
    def in_a_car(self) -> bool:
        return False

    @property
    def is_typed(self) -> bool:
        """Whether the players need a keyboard or phones."""
        return False

    @property
    def is_whispered(self) -> bool:
        """Whether secrets are told to a microphone."""
        return False

    @property
    def is_sound(self) -> bool:
        """Whether what was loaded adds up."""
        roster = self.roster
        known = set(roster.seated) <= roster.players.keys() == self.scores.keys()
        seats = len(set(roster.seated)) == len(roster.seated) <= MOST_PLAYERS
        return known and seats and min(self.scores.values(), default=-1) >= 0

    @property
    def standings(self) -> dict[str, int]:
        """The scores of those who are playing, by name and clockwise."""
        return {self.roster[player].name: self.scores[player] for player in self.roster.seated}

    @property
    def leaders(self) -> tuple[PlayerId, ...]:
        best = max(self.scores.values())
        return tuple(player for player, score in self.scores.items() if score == best)


State = TypeVar("State", bound=GameState)
