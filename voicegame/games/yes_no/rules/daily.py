"""Ours: three cards a day, the same in every home, and the streak of days."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.game import Game, Quest
from voicegame.games.yes_no.rules.setup import CARDS_A_DAY, Mode, Setup
from voicegame.rules.players import Level, Roster

_A_DAY = timedelta(1)


class Try(NamedTuple):
    played: int = 0
    won: int = 0

    @property
    def is_over(self) -> bool:
        return self.played >= CARDS_A_DAY


def card_of(day: date, number: int, cards: Sequence[Card], level: Level) -> Card:
    """None comes again before the whole pile has. A hash shuffles alike in every Python."""
    pile = [card for card in cards if card.level in (level, Level.ANY)] or [*cards]
    pile.sort(key=lambda card: hashlib.sha256("\n".join(card.questions).encode()).digest())
    return pile[(day.toordinal() * CARDS_A_DAY + number) % len(pile)]


def streak(first_tries: Mapping[date, Try], today: date) -> int:
    """Days in a row whose first try won a card. Today breaks none while it may still be won."""
    so_far = first_tries.get(today, Try())
    day, days = today if so_far.won or so_far.is_over else today - _A_DAY, 0
    while first_tries.get(day, Try()).won:
        day, days = day - _A_DAY, days + 1
    return days


def start(roster: Roster, setup: Setup, first_tries: Mapping[date, Try], today: date) -> Game:
    """A first try that was left goes on, so nobody loses the day by it, or practises for it."""
    if (so_far := first_tries.get(today, Try())).is_over:
        practice = Quest(Mode.DAILY, day=today, streak=streak(first_tries, today))
        return rules.start(roster, setup, 0, practice)
    before = streak({**first_tries, today: Try()}, today)
    game = rules.start(
        roster, setup, 0, Quest(Mode.DAILY, day=today, first_try=True, streak=before)
    )
    return replace(game, scores={game.asker: so_far.won}, cards_played=so_far.played)


def resumed(game: Game, today: date) -> Game:
    """A day that has passed cannot be won any more."""
    tally = game.tallies[game.asker]
    if tally.quest.day == today or game.scores[game.asker]:
        return game
    practice = replace(tally.quest, first_try=False, streak=0)
    return replace(game, tallies={game.asker: replace(tally, quest=practice)})
