"""What coming, going and sitting out do to a game of bluff."""

from dataclasses import replace

from voicegame.games.bluff.rules.game import (
    FEWEST_WHO_WHISPER,
    Game,
    Round,
    Tally,
    chef_of_the_round,
    voting_aloud,
)
from voicegame.rules import seating
from voicegame.rules.players import Player, PlayerId

_FEWEST_WHO_WRITE = 2


def join(game: Game, player: Player) -> Game:
    """From the next round. A driver cannot write, so then all vote aloud."""
    if not game.roster.has_room_for(player):
        return game
    game = seating.join(game, player)
    game = replace(game, tallies={game.roster.id_of(player.name): Tally(), **game.tallies})
    return voting_aloud(game) if player.driver else game


def leave(game: Game, player: PlayerId) -> Game:
    """A round goes on without its chef, but not with too few writers. A lone player votes aloud."""
    card, chef = game.round and _without(game.round, player), game.chef
    if player == chef:
        card = card and replace(card, chef=chef_of_the_round(game))
        chef = game.roster.left_of(player)
    too_few = card and len(card.guessers) < (1 if game.setup.aloud else _FEWEST_WHO_WRITE)
    game = replace(seating.leave(game, player), chef=chef, round=None if too_few else card)
    fewest = FEWEST_WHO_WHISPER if game.setup.spoken else _FEWEST_WHO_WRITE
    return voting_aloud(game) if len(game.roster.seated) < fewest else game


def skip(game: Game, player: PlayerId) -> Game:
    """They sit this round out if it still waits for them, and else the next."""
    card = game.round
    if not card or player not in card.guessers or player in card.votes:
        return seating.skip(game, player)
    card = _without(card, player)
    return replace(game, round=card if card.guessers else None)


SEATING = seating.Seating(join, leave, skip)


def _without(card: Round, player: PlayerId) -> Round:
    """A bluff that has its letter keeps it, and scores for nobody."""
    return replace(
        card,
        guessers=tuple(other for other in card.guessers if other != player),
        bluffs={other: bluff for other, bluff in card.bluffs.items() if other != player},
        votes={other: vote for other, vote in card.votes.items() if other != player},
        answers=tuple(
            replace(answer, authors=tuple(other for other in answer.authors if other != player))
            for answer in card.answers
        ),
    )
