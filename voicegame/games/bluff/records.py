"""A player's records in bluff."""

from collections.abc import Iterator

from voicegame.games.bluff.rules.game import Game
from voicegame.host.records import Figure, Played


def figures(played: Played[Game]) -> Iterator[Figure]:
    truths = sum(game.tallies[player].truths for game, player in played)
    fooled = sum(game.tallies[player].fooled for game, player in played)
    yield Figure("truths_found", truths, f"truths found {truths}" * bool(truths))
    yield Figure("players_fooled", fooled, f"players fooled {fooled}" * bool(fooled))
