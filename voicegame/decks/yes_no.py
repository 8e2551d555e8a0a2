"""Makes yes-no cards of a deck."""

from voicegame.decks.drafts import Deck
from voicegame.problem import Problem
from voicegame.rules.cards import Card, Level
from voicegame.rules.games import GameName


def cards(deck: Deck) -> list[Card]:
    if deck.game is GameName.BLUFF:
        raise Problem(
            f"{deck.path} holds bluff cards. To play them, run: voicegame play bluff --deck FILE"
        )
    return [
        Card(draft.level or Level.ANY, tuple(text for _, text in draft.questions), draft.title)
        for draft in deck.drafts
    ]
