"""Cards and their piles."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random


class Level(StrEnum):
    CHILD = "child"
    ADULT = "adult"
    ANY = "any"


@dataclass(frozen=True)
class Card:
    level: Level
    questions: tuple[str, ...]
    title: str = ""


Pile = tuple[Card, ...]


def shuffled(cards: Sequence[Card], level: Level, heard: Sequence[Card], chance: Random) -> Pile:
    """One level's pile. Cards `heard` in earlier games come last, the longest ago first."""
    pile = [card for card in cards if card.level in (level, Level.ANY)] or list(cards)
    chance.shuffle(pile)
    recency = {card: place for place, card in enumerate(heard)}
    return tuple(sorted(pile, key=lambda card: recency.get(card, -1)))


def to_the_bottom(pile: Pile, card: Card) -> Pile:
    rest = tuple(other for other in pile if other != card)
    return (*rest, card) if len(rest) < len(pile) else pile
