"""Bluff cards and their three stacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from voicegame.rules.players import Level

QUESTIONS_A_CARD = 3
LIES_A_QUESTION = 3
LONGEST_ANSWER = 80
"""Characters, of a bluff, a truth or a house lie."""


class Category(StrEnum):
    BLUE = "blue"
    YELLOW = "yellow"
    PICTURE = "picture"


@dataclass(frozen=True)
class Question:
    text: str
    """May be empty on a picture card, where the host has a question of its own."""
    truth: str
    lies: tuple[str, ...] = ()
    reveal: str = ""
    also: tuple[str, ...] = ()
    """Other ways to write the truth."""
    source: str = ""
    gist: tuple[str, ...] = ()
    """The ideas that make up the truth. Each lists the ways to put it, parted by bars."""


@dataclass(frozen=True)
class Card:
    kind: Category
    level: Level
    questions: tuple[Question, ...]
    picture: str = ""
    """The file's whole path, which no player gets to see."""
    description: str = ""

    def question(self, number: int) -> Question:
        """Counted from one. A family's own card may have fewer than three."""
        return self.questions[(number - 1) % len(self.questions)]


Stack = tuple[Card, ...]


def deal(cards: Sequence[Card], heard: Sequence[Card], for_a_child: bool, seed: int) -> Stack:
    """Cards `heard` in earlier games come last. Of the others, a child's table gets its first."""
    recency = {card: place for place, card in enumerate(heard)}
    shuffled = Random(seed).sample(cards, len(cards))
    return tuple(
        sorted(
            shuffled,
            key=lambda card: (recency.get(card, -1), for_a_child and card.level is Level.ADULT),
        )
    )


def draw(stack: Stack, kind: Category) -> tuple[Card, Stack]:
    """The top card of that kind, or else of any. It goes to the bottom."""
    card = next((card for card in stack if card.kind is kind), stack[0])
    return card, tuple(sorted(stack, key=card.__eq__))
