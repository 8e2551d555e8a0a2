"""Runs of answers that ignore the questions: counting, reciting, one word over and over, and
things that have nothing to do with them."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from rapidfuzz import fuzz

from voicegame.rules.words import Words

_PLAIN_RUN, _LOOSE_RUN = 4, 6
"""Answers until the call-out, which the next makes a foul. A loose run could be honest for
longer: numbers in no order, or the same way of saying yes."""
# Chosen with: python -m benchmarks.talk.replies LANG --part tune
_BESIDE_THE_POINT, _STRAY_RUN = 0.47, 5
_LONGEST_VARIATION = 3
"""Words that carry meaning."""
_ALIKE = 75
_SHORTEST_STEM = 4


class Dodge(StrEnum):
    RECITING = "reciting"
    VARYING = "varying"
    STRAYING = "straying"


@dataclass(frozen=True)
class Exchange:
    question: Words
    answer: Words
    fit: float = 1
    is_open: bool = False
    """The question asks for more than a yes or no, so that almost any noun might answer it."""


@dataclass(frozen=True)
class Run:
    dodge: Dodge
    beyond: int
    """Answers since the call-out was due: 0 for that very one, and less before it."""
    in_doubt: bool = False
    """The last answer neither adds to it nor ends it."""


@dataclass(frozen=True)
class DodgeWatch:
    recitals: Sequence[Mapping[Words, int]]
    function_words: Set[str]
    escape_words: Set[str]

    def run(self, exchanges: Sequence[Exchange]) -> Run | None:
        """The one that the last of a player's answers belongs to."""
        runs = [self._recited(series, exchanges) for series in self.recitals]
        runs += (self._varied(word, exchanges) for word in self._main_words(exchanges[-1].answer))
        runs.append(_strayed(exchanges))
        return max(filter(None, runs), key=lambda run: run.beyond, default=None)

    def _recited(self, series: Mapping[Words, int], exchanges: Sequence[Exchange]) -> Run | None:
        places: list[int] = []
        for exchange in reversed(exchanges):
            if (place := _place(series, exchange.answer)) is None:
                break
            places.append(place)
        if not places:
            return None
        steps = [later - earlier for later, earlier in pairwise(places)]
        in_order = 1 + next((n for n, s in enumerate(steps) if not s or s != steps[0]), len(steps))
        return Run(Dodge.RECITING, max(in_order - _PLAIN_RUN, len(places) - _LOOSE_RUN))

    def _varied(self, word: str, exchanges: Sequence[Exchange]) -> Run | None:
        """A word that the question itself had is on the subject, and counts neither way."""
        count = 0
        for exchange in reversed(exchanges):
            main = self._main_words(exchange.answer)
            if len(main) > _LONGEST_VARIATION or not any(alike(word, other) for other in main):
                break
            if not any(alike(word, other) for other in exchange.question):
                count += 1
            elif not count:
                return None
        return Run(Dodge.VARYING, count - (_LOOSE_RUN if word in self.escape_words else _PLAIN_RUN))

    def _main_words(self, words: Words) -> list[str]:
        return [word for word in dict.fromkeys(words) if word not in self.function_words]


def _strayed(exchanges: Sequence[Exchange]) -> Run | None:
    """Each answer that fits takes back one that did not."""
    count, last = 0, exchanges[-1]
    for exchange in exchanges:
        fits = exchange.fit >= _BESIDE_THE_POINT
        count = max(0, count - 1) if fits else count + (not exchange.is_open)
    return None if fits else Run(Dodge.STRAYING, count - _STRAY_RUN, last.is_open)


def _place(series: Mapping[Words, int], answer: Words) -> int | None:
    """Of an answer that is nothing but steps of the series."""
    if answer and answer[0].isdecimal() and ("1",) in series and len(answer) == 1:
        return int(answer[0][:9])
    places = [series.get((word,)) for word in answer]
    return series.get(answer, None if None in places else next(iter(places), None))


def alike(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < _SHORTEST_STEM:
        return longer.startswith(shorter) and len(longer) - len(shorter) <= 1
    return shorter in longer or fuzz.ratio(one, other) > _ALIKE
