"""Which cards a table can play, as it is now."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.decks.selection import Decks
from voicegame.games.bluff import NAME
from voicegame.games.bluff.decks.cards import BluffCards
from voicegame.games.bluff.rules.cards import Card, deal
from voicegame.games.bluff.rules.game import Game
from voicegame.games.bluff.words import FOLDER
from voicegame.host.context import Context
from voicegame.notices import notify
from voicegame.problem import Problem


def all_can_look(context: Context, game: Game) -> bool:
    """Whether all can see a picture. If not, a picture card is its description."""
    unable = any(player.driver or context.is_blind(player) for player in game.roster.playing)
    return context.table.capabilities.pictures and not (unable or game.setup.car)


def playable(context: Context, game: Game, deck: Sequence[Card]) -> list[Card]:
    """The cards that fit, or else ours, so that no game ends for want of cards."""
    try:
        return fitting(context, game, deck)
    except Problem as problem:
        formats = {NAME: BluffCards(NAME, FOLDER)}
        if not (ours := Decks(formats, notify).ours(NAME, context.language.code)):
            raise
        notify(f"{problem} The game goes on with our cards.")
        return fitting(context, game, deal(ours, (), game.has_a_child, game.seed))


def fitting(context: Context, game: Game, deck: Sequence[Card]) -> list[Card]:
    """The cards that this table can play. A family's own may lack lies or a description."""
    looking = all_can_look(context, game)
    seen = [card for card in deck if looking or card.description or not card.picture]
    if not seen:
        raise Problem(
            "These cards are pictures with no description, and not everyone can look at them. "
            "Describe them, or add --phones or --cards mixed."
        )
    if game.setup.aloud:
        trimmed = (replace(c, questions=tuple(q for q in c.questions if q.lies)) for c in seen)
        if not (seen := [card for card in trimmed if card.questions]):
            raise Problem(
                "These cards have no lies to vote among. "
                "Add some, or write your own bluffs with --mode written or --phones."
            )
    return seen
