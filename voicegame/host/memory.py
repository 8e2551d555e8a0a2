"""Who has won tonight, and who won last time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from voicegame.host.dialogue import Dialogue
from voicegame.host.records import counted
from voicegame.rules.state import GameState
from voicegame.storage.games import SavedGame

_LOOKED_THROUGH = 40
"""Games."""


def tally(talk: Dialogue, tonight: Sequence[GameState]) -> list[str]:
    """Tonight's wins, from the second game on."""
    if len(games := [game for game in tonight if len(game.scores) > 1]) < 2:
        return []
    return [talk.line("tonight", len(games)), *talk.ranking(_wins(games), "wins")]


def last_evening(latest_first: Iterable[SavedGame], now: GameState) -> list[SavedGame]:
    """The games that at least two of these players finished, when they last met."""
    here = {name.lower() for name in now.standings}
    theirs = [
        saved
        for saved in counted(islice(latest_first, _LOOKED_THROUGH))
        if saved.is_finished
        and _wins([saved.state])
        and len(here & {n.lower() for n in saved.state.standings}) > 1
    ]
    return [s for s in theirs if s is theirs[0] or (s.evening and s.evening == theirs[0].evening)]


def greeting(talk: Dialogue, games: Sequence[GameState]) -> str:
    wins = _wins(games)
    most = max(wins.values())
    best = [name for name, count in wins.items() if count == most]
    if len(best) > 1:
        return talk.line("last_time_level", names=talk.both(best))
    return talk.line("last_time", len(games), name=best[0], won=str(most))


def all_wins(talk: Dialogue, games: Iterable[GameState], names: Sequence[str]) -> list[str]:
    """Of these players, in finished games against others."""
    here = {name.lower(): name for name in names}
    wins = _wins(game for game in games if len(game.scores) > 1 and game.is_over)
    return talk.ranking({here[n.lower()]: wins[n] for n in wins if n.lower() in here}, "wins")


def _wins(games: Iterable[GameState]) -> Counter[str]:
    """A winner who has been forgotten has no name."""
    return Counter(name for game in games for name in game.roster.names(game.winners) if name)
