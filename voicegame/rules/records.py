"""Each player's records, from the games played."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from voicegame.rules import yes_no
from voicegame.rules.setup import Mode
from voicegame.rules.yes_no import Game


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


def records(games: Iterable[Game]) -> dict[str, Record]:
    """By the player's name in lower case."""
    found: dict[str, Record] = {}
    for game in games:
        for seat, player in enumerate(game.setup.players):
            record = found.setdefault(player.name.lower(), Record(player.name))
            record.longest_run = max(record.longest_run, game.tallies[seat].longest_run)
            record.slips.update(game.tallies[seat].slips)
            if game.setup.mode is Mode.SOLO:
                record.solo_cards = max(record.solo_cards, game.scores[seat])
            else:
                record.games += yes_no.is_over(game)
                record.wins += seat in yes_no.winners(game)
    return found
