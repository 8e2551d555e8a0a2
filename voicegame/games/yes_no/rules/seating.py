"""What coming, going and sitting out do to a game of yes-no."""

from dataclasses import replace

from voicegame.games.yes_no.rules.game import Game, Tally, end_card
from voicegame.games.yes_no.rules.setup import CARDS_TO_WIN, Bell, Mode
from voicegame.rules import seating
from voicegame.rules.players import Player, PlayerId


def join(game: Game, player: Player) -> Game:
    """From the next card, since the roles of this one are fixed."""
    if not game.roster.has_room_for(player):
        return game
    game = seating.join(_with_others(game) if game.is_solo else game, player)
    return replace(
        game,
        tallies={game.roster.id_of(player.name): Tally(), **game.tallies},
        setup=replace(game.setup, bell=Bell.AUTO) if player.driver else game.setup,
    )


def leave(game: Game, player: PlayerId) -> Game:
    """A card that they ask or answer is dropped, and the last ringer's bell goes to the asker.
    With one player left, the score decides."""
    card = game.round
    if card and player in (card.asker, card.answerer):
        card = None
    elif card and player in card.ringers:
        ringers = tuple(other for other in card.ringers if other != player)
        stand_in = () if card.asker in card.rang_wrongly else (card.asker,)
        card = replace(card, ringers=ringers or stand_in)
    asker = game.roster.left_of(player) if player == game.asker else game.asker
    return replace(seating.leave(game, player), asker=asker, round=card)


def skip(game: Game, player: PlayerId) -> Game:
    """The card that they are answering, or else their next, goes to nobody."""
    if game.is_solo:  # The day's card would come again, and be known.
        is_lost = game.setup.mode is Mode.DAILY and game.round
        return end_card(game) if is_lost else replace(game, round=None)
    if game.round and game.round.answerer == player:
        return replace(end_card(game), skipping=tuple(p for p in game.skipping if p != player))
    return seating.skip(game, player)


SEATING = seating.Seating(join, leave, skip)


def _with_others(solo: Game) -> Game:
    """A whole game of cards follows, and the run so far still counts as a record."""
    run, tally = solo.scores[solo.asker], solo.tallies[solo.asker]
    quest = replace(tally.quest, played=solo.cards_played)
    return replace(
        solo,
        setup=replace(solo.setup, mode=Mode.TRAVEL, target=run + CARDS_TO_WIN),
        tallies={solo.asker: replace(tally, solo_cards=run, quest=quest)},
        round=None,
    )
