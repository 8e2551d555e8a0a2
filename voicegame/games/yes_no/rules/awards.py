"""What stood out in a game of yes-no."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from voicegame.games.yes_no.rules.game import Game, Tally
from voicegame.rules.players import PlayerId

_WORTH_A_RUN, _WORTH_AN_ESCAPE = 5, 3
_STILL_QUICK = 3
"""The question of a card."""


@dataclass(frozen=True)
class Award:
    name: str
    player: PlayerId
    count: int
    phrase: str = ""


def awards(game: Game) -> Iterator[Award]:
    """Of those who are level, each goes to one who has nothing yet."""
    honoured = set(game.winners)

    def best(measure: Callable[[Tally], int]) -> tuple[PlayerId, Tally]:
        player = max(game.tallies, key=lambda p: (measure(game.tallies[p]), p not in honoured))
        honoured.add(player)
        return player, game.tallies[player]

    player, tally = best(lambda tally: tally.longest_run)
    if tally.longest_run >= _WORTH_A_RUN:
        yield Award("longest_run", player, tally.longest_run)
    player, tally = best(lambda tally: max(tally.escapes.values(), default=0))
    for phrase, count in Counter(tally.escapes).most_common(1):
        if count >= _WORTH_AN_ESCAPE:
            yield Award("favourite_escape", player, count, phrase)
    player, tally = best(lambda tally: -(tally.quickest_slip or _STILL_QUICK + 1))
    if 0 < tally.quickest_slip <= _STILL_QUICK and len(game.tallies) > 1:
        yield Award("quickest_slip", player, tally.quickest_slip)
