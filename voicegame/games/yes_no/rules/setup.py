"""By which rules a game is played."""

from dataclasses import dataclass
from enum import StrEnum

from voicegame.rules.players import Level, Player

CARDS_TO_WIN = 10
CARDS_TO_WIN_IN_A_CAR = 4
CARDS_A_DAY = 3
DING = "D"

# A board is its spaces from the start to the last one before the middle: D for a DING space,
# a dot for a plain one. Laid out with: voicegame simulate --mode board --layout ...
BOARDS = {"long": ".D.DD.D.", "short": ".DD.D"}


class Mode(StrEnum):
    TRAVEL = "travel"
    BOARD = "board"
    SOLO = "solo"
    LADDER = "ladder"
    DAILY = "daily"


LIVES = {Mode.SOLO: 1, Mode.LADDER: 3, Mode.DAILY: CARDS_A_DAY}
"""Cards that may be lost, in each game for one."""


class Bell(StrEnum):
    AUTO = "auto"
    RACE = "race"


@dataclass(frozen=True)
class Setup:
    mode: Mode = Mode.TRAVEL
    target: int | None = CARDS_TO_WIN
    """The cards or spaces that win. A solo run may have no end but a foul."""
    bell: Bell = Bell.AUTO
    board: str = ""
    by_the_book: bool = False
    pile: Level = Level.ANY
    """One pile for everyone, whatever their level."""
    car: bool = False


def arrange(
    players: tuple[Player, ...],
    mode: Mode | None = None,
    bell: Bell | None = None,
    target: int | None = None,
    board: str = BOARDS["long"],
    by_the_book: bool = False,
    pile: Level = Level.ANY,
    car: bool = False,
) -> Setup:
    """Fills in what was not chosen. A driver has no bell race."""
    if len(players) == 1:
        mode = mode if mode and mode in LIVES else Mode.SOLO
        target = CARDS_A_DAY if mode is Mode.DAILY else target
        return Setup(mode, target, Bell.AUTO, "", by_the_book, pile, car)
    if any(player.driver for player in players):
        bell = Bell.AUTO
    if mode is Mode.BOARD:
        # A target of its own repeats or cuts the board's pattern.
        board = (board * target)[:target] if target else board
        return Setup(mode, len(board), bell or Bell.RACE, board, by_the_book, pile, car)
    target = target or (CARDS_TO_WIN_IN_A_CAR if car else CARDS_TO_WIN)
    return Setup(Mode.TRAVEL, target, bell or Bell.AUTO, "", by_the_book, pile, car)
