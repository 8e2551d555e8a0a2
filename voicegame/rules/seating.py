"""Coming, going and sitting out, in any game. A game's own rules may add to these."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, Literal

from voicegame.rules.players import Player, PlayerId
from voicegame.rules.state import State


def join(game: State, player: Player) -> State:
    """A newcomer starts level with the last. Whoever comes back has their own score."""
    if not game.roster.has_room_for(player):
        return game
    joining, last = game.roster.id_of(player.name), min(game.standings.values(), default=0)
    scores = {**game.scores, joining: game.scores.get(joining, last)}
    return replace(game, roster=game.roster.joined_by(player), scores=scores)


def leave(game: State, player: PlayerId) -> State:
    return replace(game, roster=game.roster.without(player))


def skip(game: State, player: PlayerId) -> State:
    """They sit out their next turn."""
    return replace(game, skipping=tuple(dict.fromkeys([*game.skipping, player])))


@dataclass(frozen=True)
class SeatChange:
    """A change to one player's seat. It is data, so that it can be saved and made again."""

    kind: Literal["join", "leave", "skip", "alter"]
    id: PlayerId
    player: Player
    """As they are after it."""


@dataclass(frozen=True)
class Seating(Generic[State]):
    """One game's rules for these changes."""

    join: Callable[[State, Player], State] = join
    leave: Callable[[State, PlayerId], State] = leave
    skip: Callable[[State, PlayerId], State] = skip

    def apply(self, game: State, change: SeatChange) -> State:
        match change.kind:
            case "join":
                return self.join(game, change.player)
            case "leave":
                return self.leave(game, change.id)
            case "skip":
                return self.skip(game, change.id)
            case "alter":
                return replace(game, roster=game.roster.changed(change.id, change.player))
