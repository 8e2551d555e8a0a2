"""What the host has learnt of one player this evening."""

from collections import Counter, deque
from collections.abc import Sequence

from voicegame.games.yes_no.cunning.dodging import Exchange
from voicegame.games.yes_no.rules.cards import Trap

_REMEMBERED = 20
"""Answers: about two cards."""
_USUAL_SLIPS, _USUAL_ANSWERS = 1, 6
"""What is assumed of anyone, as if it had been seen."""


class Habits:
    def __init__(self) -> None:
        self._asked: Counter[Trap | None] = Counter()
        self._slipped: Counter[Trap | None] = Counter()
        self._escapes: deque[Sequence[str]] = deque(maxlen=_REMEMBERED)
        self.exchanges: deque[Exchange] = deque(maxlen=_REMEMBERED)
        self.called_out = False

    def note(self, trap: Trap | None, slipped: bool, escapes: Sequence[str]) -> None:
        self._asked[trap] += 1
        self._slipped[trap] += slipped
        self._escapes.append(escapes)

    @property
    def slips(self) -> float:
        """How often, where 1 is usual."""
        rate = (self._slipped.total() + _USUAL_SLIPS) / (self._asked.total() + _USUAL_ANSWERS)
        return rate * _USUAL_ANSWERS / _USUAL_SLIPS

    def weakness_for(self, trap: Trap) -> float:
        return (self._slipped[trap] + _USUAL_SLIPS) / (self._asked[trap] + _USUAL_ANSWERS)

    def take_a_hot_word(self, uses: int) -> str:
        """The escape that was used at least so often. Its count starts again."""
        counts = Counter(escape for escapes in self._escapes for escape in escapes)
        best = max(counts, key=lambda escape: (counts[escape], len(escape)), default="")
        if counts[best] < uses:
            return ""
        self._escapes.clear()
        return best
