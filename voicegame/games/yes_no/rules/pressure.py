"""Ours: the host presses the leader, and eases off whoever trails."""

from enum import IntEnum
from statistics import fmean

from voicegame.rules.players import PlayerId
from voicegame.rules.state import GameState

_FAR = 3
"""Points ahead of the last."""


class Pressure(IntEnum):
    EASED = -1
    NONE = 0
    PRESSED = 1
    HARD = 2


PACE = {Pressure.PRESSED: 1.1, Pressure.HARD: 1.2}
CLOCK = {Pressure.EASED: 4 / 3, Pressure.PRESSED: 5 / 6, Pressure.HARD: 2 / 3}
"""Of an adult's three seconds, that leaves 4, 2.5 and 2."""
FOLLOW_UPS = {
    Pressure.EASED: 0.12,
    Pressure.NONE: 0.24,
    Pressure.PRESSED: 0.33,
    Pressure.HARD: 0.45,
}
"""Their share of the questions."""
CARDS_TO_PICK_FROM = 5
"""At the top of the pile. The leader gets the longest, and whoever trails the shortest."""


def on(game: GameState, player: PlayerId) -> Pressure:
    """A lone player has the quickening run instead."""
    scores, own = game.standings.values(), game.scores[player]
    if own == max(scores) > min(scores):
        return Pressure.HARD if own - min(scores) >= _FAR else Pressure.PRESSED
    return Pressure.EASED if own < fmean(scores) else Pressure.NONE
