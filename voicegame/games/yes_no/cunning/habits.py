"""What the host has learnt of one player this evening."""

from collections import Counter, deque
from collections.abc import Sequence
from math import comb

from voicegame.games.yes_no.cunning.dodging import Exchange
from voicegame.games.yes_no.rules.cards import Trap

_REMEMBERED = 20
"""Answers: about two cards."""
_HOT_AT_ONCE = 3
_USUAL_SLIPS, _USUAL_ANSWERS = 1, 6
"""What is assumed of anyone, as if it had been seen."""


class Habits:
    def __init__(self) -> None:
        self._asked: Counter[Trap | None] = Counter()
        self._slipped: Counter[Trap | None] = Counter()
        self._phrases: deque[set[str]] = deque(maxlen=2 * _REMEMBERED)
        self.exchanges: deque[Exchange] = deque(maxlen=_REMEMBERED)
        self.called_out = False

    def note(self, trap: Trap | None, slipped: bool, phrases: Sequence[str]) -> None:
        self._asked[trap] += 1
        self._slipped[trap] += slipped
        self._phrases.append(set(phrases))

    @property
    def slips(self) -> float:
        """How often, where 1 is usual."""
        rate = (self._slipped.total() + _USUAL_SLIPS) / (self._asked.total() + _USUAL_ANSWERS)
        return rate * _USUAL_ANSWERS / _USUAL_SLIPS

    def weakness_for(self, trap: Trap) -> float:
        return (self._slipped[trap] + _USUAL_SLIPS) / (self._asked[trap] + _USUAL_ANSWERS)

    def take_hot_words(self, pairs: int) -> list[str]:
        """The most used phrases, if there are so many pairs of equal ones. Their counts start
        again."""
        counts = Counter(phrase for phrases in self._phrases for phrase in phrases)
        if sum(comb(uses, 2) for uses in counts.values()) < pairs:
            return []
        *_, most = ranked = sorted(counts, key=lambda phrase: (counts[phrase], len(phrase)))
        hot = [
            phrase for phrase in ranked[::-1][:_HOT_AT_ONCE] if 2 * counts[phrase] > counts[most]
        ]
        for phrases in self._phrases:
            phrases.difference_update(hot)
        return hot
