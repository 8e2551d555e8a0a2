"""What `voicegame simulate` asks of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from voicegame.host.records import Figure
from voicegame.rules.players import PlayerId, Roster
from voicegame.rules.simulation import Result
from voicegame.storage.settings import Option


@dataclass(frozen=True)
class Scenario:
    roster: Roster
    types: Mapping[PlayerId, str]
    """Of `PLAYER_TYPES`."""
    mode: str | None
    board: str
    target: int | None
    by_the_book: bool
    flags: Mapping[str, Any]


@dataclass(frozen=True)
class Simulator:
    prepare: Callable[[Scenario], tuple[str, Callable[[Random], Result]]]
    """Gives a title, and what plays one game. Raises ValueError for a wrong flag."""
    options: tuple[Option[Any], ...] = ()
    alone: Mapping[str, Callable[[Scenario, int, Random], Iterable[Sequence[Figure]]]] = field(
        default_factory=dict
    )
    """By mode. It plays so many games with each player alone, and gives their figures."""
