"""Cards and their piles."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicegame.rules.players import Level


@dataclass(frozen=True)
class Card:
    level: Level
    questions: tuple[str, ...]
    title: str = ""


Pile = tuple[Card, ...]


@dataclass(frozen=True)
class Piles:
    child: Pile
    adult: Pile


def deal(cards: Sequence[Card], heard: Sequence[Card], seed: int) -> Piles:
    """Cards `heard` in earlier games come last, the longest ago first."""
    chance = Random(seed)
    recency = {card: place for place, card in enumerate(heard)}

    def shuffled(level: Level) -> Pile:
        pile = [card for card in cards if card.level in (level, Level.ANY)] or list(cards)
        chance.shuffle(pile)
        return tuple(sorted(pile, key=lambda card: recency.get(card, -1)))

    return Piles(shuffled(Level.CHILD), shuffled(Level.ADULT))


def draw(piles: Piles, level: Level) -> tuple[Card, Piles]:
    """The top card, which goes to the bottom of each pile that it is in."""
    card = (piles.child if level is Level.CHILD else piles.adult)[0]
    child, adult = (sorted(pile, key=card.__eq__) for pile in (piles.child, piles.adult))
    return card, Piles(tuple(child), tuple(adult))
