"""A player's records in yes-no."""

from collections import Counter
from collections.abc import Iterator

from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.setup import Mode
from voicegame.host.records import Figure, Played


def figures(played: Played[Game]) -> Iterator[Figure]:
    tallies, solo = [game.tallies[player] for game, player in played], solo_record(played)
    run = longest_run(played)
    slips = Counter(slip for tally in tallies for slip in tally.slips)
    slip, times = next(iter(slips.most_common(1)), (None, 0))
    yield Figure("longest_clean_run", run, f"longest clean run {run}")
    yield Figure("solo_record", solo, f"solo record {solo}" * bool(solo))
    yield Figure("favourite_slip", slip, f'favourite slip "{slip}" ({times} in all)' * bool(slip))


def longest_run(played: Played[Game]) -> int:
    return max((game.tallies[player].longest_run for game, player in played), default=0)


def solo_record(played: Played[Game]) -> int:
    runs = (
        game.scores[player] if game.setup.mode is Mode.SOLO else game.tallies[player].solo_cards
        for game, player in played
    )
    return max(runs, default=0)
