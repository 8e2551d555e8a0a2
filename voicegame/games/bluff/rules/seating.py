"""Coming and going. What is not allowed leaves the game as it is."""

from dataclasses import replace

from voicegame.games.bluff.rules.game import Game, Round, Tally, voting_aloud
from voicegame.rules.players import Player, PlayerId

_FEWEST_WHO_WRITE = 2


def join(game: Game, player: Player) -> Game:
    """From the next round. A driver cannot write, so then all vote aloud."""
    if game.is_over or not game.roster.has_room_for(player):
        return game
    joining = game.roster.id_of(player.name)
    game = replace(
        game,
        roster=game.roster.joined_by(player),
        scores=game.scores_with(joining),
        tallies={joining: Tally(), **game.tallies},
    )
    return voting_aloud(game) if player.driver else game


def leave(game: Game, player: PlayerId) -> Game:
    """The chef's card is dropped, and so is one with too few writers. A lone player votes aloud."""
    if game.is_over or player not in game.roster.seated:
        return game
    card = game.round and _without(game.round, player)
    too_few = card and len(card.guessers) < (1 if game.setup.aloud else _FEWEST_WHO_WRITE)
    game = replace(
        game,
        roster=game.roster.without(player),
        chef=game.roster.left_of(player) if player == game.chef else game.chef,
        round=None if too_few or player == game.chef else card,
    )
    return voting_aloud(game) if len(game.roster.seated) < _FEWEST_WHO_WRITE else game


def skip(game: Game, player: PlayerId) -> Game:
    """They sit this round out if it still waits for them, and else the next."""
    card = game.round
    if game.is_over or player not in game.roster.seated:
        return game
    if not card or player not in card.guessers or player in card.votes:
        return replace(game, skipping=tuple(dict.fromkeys([*game.skipping, player])))
    card = _without(card, player)
    return replace(game, round=card if card.guessers else None)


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
