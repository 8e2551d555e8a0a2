"""Ours: three cards a day, the same in every home, and the streak of days."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.setup import CARDS_A_DAY
from voicegame.rules.players import Level

_A_DAY = timedelta(1)


def card_of(day: date, number: int, cards: Sequence[Card], level: Level) -> Card:
    """None comes again before the whole pile has. A hash shuffles alike in every Python."""
    pile = [card for card in cards if card.level in (level, Level.ANY)] or [*cards]
    pile.sort(key=lambda card: hashlib.sha256("\n".join(card.questions).encode()).digest())
    return pile[(day.toordinal() * CARDS_A_DAY + number) % len(pile)]


def streak(first_tries: Mapping[date, int], today: date) -> int:
    """Days in a row whose first try won a card. A day that has not been tried yet breaks none."""
    day, days = today if today in first_tries else today - _A_DAY, 0
    while first_tries.get(day):
        day, days = day - _A_DAY, days + 1
    return days
