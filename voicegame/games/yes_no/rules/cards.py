"""Cards and their piles."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from voicegame.games.yes_no.rules.pressure import CARDS_TO_PICK_FROM, Pressure
from voicegame.rules.players import Level

_LEANS_ON_THE_LAST = 4
"""Words. A question so short probably needs the one before it: "Even in bed?"."""


class Trap(StrEnum):
    ECHO = "echo"
    MISHEAR = "mishear"
    DOUBT = "doubt"
    CALLBACK = "callback"


@dataclass(frozen=True)
class FollowUp:
    """A card's own, for an answer to the question `after` that names one of these kinds."""

    after: int
    kinds: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Prompt:
    """A question as it is about to be asked."""

    text: str
    spare: bool = False
    follow_ups: tuple[FollowUp, ...] = ()
    trap: Trap | None = None


@dataclass(frozen=True)
class Card:
    level: Level
    questions: tuple[str, ...]
    title: str = ""
    teen: bool = False
    spare: tuple[int, ...] | None = None
    """The questions that may give way to a follow-up, counted from one. None if nobody has said."""
    follow_ups: tuple[FollowUp, ...] = ()

    @property
    def script(self) -> tuple[Prompt, ...]:
        inner = range(2, len(self.questions))
        free = [n for n in inner if len(self.questions[n].split()) > _LEANS_ON_THE_LAST]
        guessed = free if 3 * len(free) >= len(self.questions) else inner
        spare = guessed if self.spare is None else self.spare
        return tuple(
            Prompt(text, n in spare, tuple(f for f in self.follow_ups if f.after == n))
            for n, text in enumerate(self.questions, 1)
        )


def with_a_follow_up(script: Sequence[Prompt], done: int, prompt: Prompt) -> tuple[Prompt, ...]:
    """It comes next, and the next spare question is left out."""
    dropped = next(at for at in range(done, len(script)) if script[at].spare)
    return (*script[:done], prompt, *script[done:dropped], *script[dropped + 1 :])


Pile = tuple[Card, ...]


@dataclass(frozen=True)
class Piles:
    child: Pile
    adult: Pile
    used: frozenset[Card] = frozenset()
    """In this game or an earlier one."""


def deal(cards: Sequence[Card], heard: Sequence[Card], seed: int) -> Piles:
    """Cards `heard` in earlier games come last, the longest ago first."""
    chance = Random(seed)
    recency = {card: place for place, card in enumerate(heard)}

    def shuffled(level: Level) -> Pile:
        pile = [card for card in cards if card.level in (level, Level.ANY)] or list(cards)
        chance.shuffle(pile)
        return tuple(sorted(pile, key=lambda card: recency.get(card, -1)))

    return Piles(shuffled(Level.CHILD), shuffled(Level.ADULT), frozenset(heard))


def draw(
    piles: Piles, level: Level, teen: bool = False, pressure: Pressure = Pressure.NONE
) -> tuple[Card, Piles]:
    """The top card, which goes to the bottom of each pile that it is in.

    A teen gets one for teens and another adult does not, while there is such a fresh card.
    """
    pile = piles.child if level is Level.CHILD else piles.adult
    fresh = [card for card in pile if card not in piles.used]
    top = [card for card in fresh if card.teen == teen][:CARDS_TO_PICK_FROM]
    card = max(top or pile[:1], key=lambda card: pressure * len(card.questions))
    child, adult = (sorted(pile, key=card.__eq__) for pile in (piles.child, piles.adult))
    return card, Piles(tuple(child), tuple(adult), piles.used | {card})
