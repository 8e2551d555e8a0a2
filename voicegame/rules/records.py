"""Each player's records, from the games played."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from voicegame.rules import yes_no
from voicegame.rules.bluff import game as bluff
from voicegame.rules.games import AnyGame
from voicegame.rules.setup import Mode, Seat


@dataclass
class Record:
    name: str
    games: int = 0
    """Finished games against others."""
    wins: int = 0
    longest_run: int = 0
    """Clean answers in a row, within one game."""
    solo_cards: int = 0
    slips: Counter[str] = field(default_factory=Counter)
    truths: int = 0
    fooled: int = 0
    """Votes for this player's bluffs."""


def records(games: Iterable[AnyGame]) -> dict[str, Record]:
    """By the player's name in lower case."""
    found: dict[str, Record] = {}
    for game in games:
        for seat, player in enumerate(game.setup.players):
            record = found.setdefault(player.name.lower(), Record(player.name))
            if isinstance(game, bluff.Game):
                _count_bluff(record, game, seat)
            else:
                _count_yes_no(record, game, seat)
    return found


def _count_yes_no(record: Record, game: yes_no.Game, seat: Seat) -> None:
    record.longest_run = max(record.longest_run, game.tallies[seat].longest_run)
    record.slips.update(game.tallies[seat].slips)
    if game.setup.mode is Mode.SOLO:
        record.solo_cards = max(record.solo_cards, game.scores[seat])
    else:
        record.games += yes_no.is_over(game)
        record.wins += seat in yes_no.winners(game)


def _count_bluff(record: Record, game: bluff.Game, seat: Seat) -> None:
    record.truths += game.tallies[seat].truths
    record.fooled += game.tallies[seat].fooled
    if len(game.scores) > 1:
        record.games += bluff.is_over(game)
        record.wins += seat in bluff.winners(game)
