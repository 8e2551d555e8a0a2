"""What the host has learnt of one player this evening."""

from collections import Counter, deque
from math import comb

from voicegame.games.yes_no.cunning.dodging import Exchange
from voicegame.games.yes_no.rules.cards import Trap

_REMEMBERED = 20
"""Answers: about two cards."""
_HOT_AT_ONCE = 3
_LIKE_A_LIST = 24
"""Answers, of which at most half differ."""
_USUAL_SLIPS, _USUAL_ANSWERS = 1, 6
"""What is assumed of anyone, as if it had been seen."""


class Habits:
    def __init__(self) -> None:
        self._asked: Counter[Trap | None] = Counter()
        self._slipped: Counter[Trap | None] = Counter()
        self._said: deque[str] = deque(maxlen=2 * _REMEMBERED)
        self._unpunished: deque[str] = deque(maxlen=2 * _REMEMBERED)
        self.exchanges: deque[Exchange] = deque(maxlen=_REMEMBERED)
        self.called_out = False

    def note(self, trap: Trap | None, slipped: bool, phrase: str = "") -> None:
        self._asked[trap] += 1
        self._slipped[trap] += slipped
        self._said.append(phrase)
        self._unpunished.append(phrase)

    @property
    def slips(self) -> float:
        """How often, where 1 is usual."""
        rate = (self._slipped.total() + _USUAL_SLIPS) / (self._asked.total() + _USUAL_ANSWERS)
        return rate * _USUAL_ANSWERS / _USUAL_SLIPS

    def weakness_for(self, trap: Trap) -> float:
        return (self._slipped[trap] + _USUAL_SLIPS) / (self._asked[trap] + _USUAL_ANSWERS)

    def take_hot_words(self, pairs: int) -> list[str]:
        """All of a list that was learnt by heart. Or else the most used phrases, if there are so
        many pairs of equal ones, and their counts start again."""
        said, counts = Counter(filter(None, self._said)), Counter(filter(None, self._unpunished))
        if said.total() >= max(_LIKE_A_LIST, 2 * len(said)):
            hot = [phrase for phrase, uses in said.most_common() if uses > 1]
        elif sum(comb(uses, 2) for uses in counts.values()) >= pairs:
            top = counts.most_common(_HOT_AT_ONCE)
            hot = [phrase for phrase, uses in top if 2 * uses > top[0][1]]
        else:
            return []
        rest = [phrase * (phrase not in hot) for phrase in self._unpunished]
        self._unpunished = deque(rest, self._unpunished.maxlen)
        return hot
