"""Each player's records, from the games played."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from voicegame.rules.players import PlayerId
from voicegame.rules.state import State
from voicegame.storage.games import FORGOTTEN, SavedGame

Played = Sequence[tuple[State, PlayerId]]
"""One player's games, the latest first, and who they were in each."""


class Figure(NamedTuple):
    field: str
    value: object
    text: str = ""
    """For people. Empty if it is not worth a mention."""


def played_by(name: str, games: Iterable[State]) -> Played[State]:
    return [(game, key) for game in games if (key := game.roster.id_of(name)) in game.scores]


def counted(latest_first: Iterable[SavedGame]) -> list[SavedGame]:
    """One version of each game that two copies played on: the first to finish, else the latest."""
    versions: dict[str, SavedGame] = {}
    for saved in latest_first:
        if (game := saved.origin or saved.id) not in versions or saved.is_finished:
            versions[game] = saved
    return list(versions.values())


def by_player(saves: Iterable[SavedGame]) -> dict[str, list[tuple[SavedGame, PlayerId]]]:
    """Each player's games and who they were in each, by their name in lower case."""
    games = defaultdict(list)
    for saved in saves:
        for key, player in saved.state.roster.players.items():
            if player != FORGOTTEN:
                games[player.name.lower()].append((saved, key))
    return games


def games_and_wins(played: Iterable[tuple[SavedGame, PlayerId]]) -> tuple[int, int]:
    """Of finished games against others."""
    against = [(s.state, key) for s, key in played if len(s.state.scores) > 1 and s.is_finished]
    return len(against), sum(player in game.winners for game, player in against)
