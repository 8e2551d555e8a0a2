"""Makes yes-no cards of a deck."""

from voicegame.decks.drafts import Deck, quoted
from voicegame.problem import Problem
from voicegame.rules.cards import Card, Level

GAME = "yes-no"


def cards(deck: Deck) -> list[Card]:
    if deck.game not in (None, GAME):
        raise Problem(
            f"{deck.path} says that it is for the game {quoted(deck.game or '')}. "
            f'If it holds yes-no cards, write: game = "{GAME}"'
        )
    return [
        Card(draft.level or Level.ANY, tuple(text for _, text in draft.questions), draft.title)
        for draft in deck.drafts
    ]
