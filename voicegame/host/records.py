"""Each player's records, from the games played."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from voicegame.rules.players import PlayerId
from voicegame.rules.state import GameState

State = TypeVar("State", bound=GameState)
Played = Sequence[tuple[State, PlayerId]]
"""One player's games, the latest first, and who they were in each."""


class Figure(NamedTuple):
    field: str
    value: object
    text: str = ""
    """For people. Empty if it is not worth a mention."""


def played_by(name: str, games: Iterable[State]) -> Played[State]:
    return [(game, key) for game in games if (key := game.roster.id_of(name)) in game.scores]


def games_and_wins(played: Played[GameState]) -> tuple[int, int]:
    """Of finished games against others."""
    against = [(game, player) for game, player in played if len(game.scores) > 1 and game.is_over]
    return len(against), sum(player in game.winners for game, player in against)
