"""Takes players out of one saved game, and leaves the others their game and their records."""

from collections.abc import Set
from dataclasses import replace
from functools import reduce
from typing import Any

from voicegame.rules.history import History
from voicegame.rules.players import PlayerId
from voicegame.rules.state import GameState
from voicegame.storage.forgetting.names import Names
from voicegame.storage.games import FORGOTTEN, SavedGame
from voicegame.storage.retention import Retention


def without(saved: SavedGame, names: Names, retention: Retention[Any]) -> SavedGame | None:
    """None if nobody else has played it."""
    everyone = saved.state.roster.players
    players = {key for key, player in everyone.items() if player.name in names}
    if all(key in players or everyone[key] == FORGOTTEN for key in everyone):
        return None
    game = retention.without_words(saved.state, players, names.occur_in)
    if players:
        game = reduce(retention.seating.leave, players & set(game.roster.seated), game)
        game = retention.without_records(_without_seats(game, players), players)
    # An objection would bring back whatever a step holds.
    same = game == saved.state and not _in_a_step(saved, names, retention)
    history = saved.history if same else History(game)
    return replace(
        saved.with_history(history),
        times={name: time for name, time in saved.times.items() if name not in names},
        decks=() if history.is_over and any(map(names.occur_in, saved.decks)) else saved.decks,
        called_off=saved.called_off or (history.is_over and not saved.history.is_over),
    )


def _without_seats(game: GameState, players: Set[PlayerId]) -> GameState:
    if game.is_over:
        kept = {k: FORGOTTEN if k in players else p for k, p in game.roster.players.items()}
    else:
        kept = {k: player for k, player in game.roster.players.items() if k not in players}
    return replace(
        game,
        roster=replace(game.roster, players=kept),
        scores={player: game.scores[player] for player in kept},
        skipping=tuple(player for player in game.skipping if player not in players),
    )


def _in_a_step(saved: SavedGame, names: Names, retention: Retention[Any]) -> bool:
    """Such as the name that a player had before."""
    return any(
        any(player.name in names for player in step.before.roster.players.values())
        or (step.case and names.occur_in(step.case.answer.text))
        or retention.without_words(step.before, set(), names.occur_in) != step.before
        for step in saved.steps
    )
