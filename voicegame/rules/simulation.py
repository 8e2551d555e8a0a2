"""Made-up players, and how a game among them went."""

from collections.abc import Sequence
from typing import NamedTuple

from voicegame.rules.players import Level, PlayerId

PLAYER_TYPES = {
    "expert": Level.ADULT,
    "parent": Level.ADULT,
    "teen": Level.ADULT,
    "child": Level.CHILD,
}


class Result(NamedTuple):
    winners: Sequence[PlayerId]
    cards: int
    seconds: float
    waits: Sequence[int] = ()
    """For each turn, how many rounds its player had gone without one."""
    turns: Sequence[PlayerId] = ()
    """Whose each was."""
