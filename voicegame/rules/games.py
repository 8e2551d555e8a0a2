"""What is true of either game."""

from enum import StrEnum

from voicegame.rules import yes_no
from voicegame.rules.bluff import game as bluff

AnyGame = yes_no.Game | bluff.Game


class GameName(StrEnum):
    YES_NO = "yes-no"
    BLUFF = "bluff"


def name_of(game: AnyGame) -> GameName:
    return GameName.BLUFF if isinstance(game, bluff.Game) else GameName.YES_NO


def is_over(game: AnyGame) -> bool:
    return bluff.is_over(game) if isinstance(game, bluff.Game) else yes_no.is_over(game)


def is_under_way(game: AnyGame) -> bool:
    return bluff.is_under_way(game) if isinstance(game, bluff.Game) else yes_no.is_under_way(game)
