"""Coming and going. What is not allowed leaves the game as it is."""

from dataclasses import replace

from voicegame.games.yes_no.rules.game import Game, Tally, end_card
from voicegame.games.yes_no.rules.setup import CARDS_TO_WIN, Bell, Mode
from voicegame.rules.players import Player, PlayerId


def join(game: Game, player: Player) -> Game:
    """From the next card, since the roles of this one are fixed."""
    if game.is_over or not game.roster.has_room_for(player):
        return game
    if game.setup.mode is Mode.SOLO:
        game = _for_company(game)
    joining = game.roster.id_of(player.name)
    return replace(
        game,
        roster=game.roster.joined_by(player),
        scores=game.scores_with(joining),
        tallies={joining: Tally(), **game.tallies},
        setup=replace(game.setup, bell=Bell.AUTO) if player.driver else game.setup,
    )


def leave(game: Game, player: PlayerId) -> Game:
    """A card that they ask or answer is dropped, and the last ringer's bell goes to the asker.
    With one player left, the score decides."""
    if game.is_over or player not in game.roster.seated:
        return game
    card = game.round
    if card and player in (card.asker, card.answerer):
        card = None
    elif card and player in card.ringers:
        ringers = tuple(other for other in card.ringers if other != player)
        stand_in = () if card.asker in card.rang_wrongly else (card.asker,)
        card = replace(card, ringers=ringers or stand_in)
    asker = game.roster.left_of(player) if player == game.asker else game.asker
    return replace(game, roster=game.roster.without(player), asker=asker, round=card)


def skip(game: Game, player: PlayerId) -> Game:
    """The card that they are answering, or else their next, goes to nobody."""
    if game.is_over or player not in game.roster.seated:
        return game
    others = tuple(other for other in game.skipping if other != player)
    if game.setup.mode is Mode.SOLO:
        return replace(game, round=None)
    if game.round and game.round.answerer == player:
        return replace(end_card(game), skipping=others)
    return replace(game, skipping=(*others, player))


def _for_company(solo: Game) -> Game:
    """A whole game of cards follows, and the run so far still counts as a record."""
    run = solo.scores[solo.asker]
    return replace(
        solo,
        setup=replace(solo.setup, mode=Mode.TRAVEL, target=run + CARDS_TO_WIN),
        tallies={solo.asker: replace(solo.tallies[solo.asker], solo_cards=run)},
        round=None,
    )
