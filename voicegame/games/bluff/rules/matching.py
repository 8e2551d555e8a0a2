"""When two answers say the same."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import chain

from voicegame.games.bluff.rules.amounts import Amounts
from voicegame.games.bluff.rules.cards import Question
from voicegame.games.bluff.rules.gist import Ideas
from voicegame.games.bluff.rules.wording import folded, plain, words_of
from voicegame.rules.words import Words

__all__ = ["Matcher", "plain"]

_AMOUNT = re.compile(r"(?:\d|[^\w ])+(?: ?(?:[^\W\d]{1,3}|\w{1,5}illi\w+)\b)?")
_A_SINGLE = re.compile(r"^1 (?=[^\W\d]{3})")
"""It counts as little as the article in its place."""
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
"""Any but the one that keeps "3 4" from being 34."""
_A_TYPO = 0.9
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class Matcher:
    articles: Words
    small_words: Words
    """Others that carry no meaning of their own."""
    endings: Words = ()
    """Of the plural, and of the cases."""
    ideas: Ideas = field(default_factory=Ideas)
    amounts: Amounts = field(default_factory=Amounts)

    def same_word(self, one: str, other: str) -> bool:
        endings = ("", *self.endings)
        return one == other or any(
            len(stem := one.removesuffix(ending)) >= _SHORTEST_STEM
            and other.startswith(stem)
            and other[len(stem) :] in endings
            for ending in endings
        )

    def key(self, text: str) -> str:
        """What equal bluffs have in common."""
        words = _A_SINGLE.sub("", " ".join(self._in_digits(text)))
        return _IDLE_SPACE.sub("", words or folded(" ".join(words_of(text))))

    def main_words(self, text: str) -> list[str]:
        small = [*map(folded, self.small_words)]
        return [word for word in self._in_digits(text) if word not in small]

    def same_amount(self, one: str, other: str, question: str) -> bool:
        """They have the same numbers. One may add only a unit, or words of the question."""
        fewer, more = sorted((self.main_words(one), self.main_words(other)), key=len)
        if not (_numbers(fewer) == _numbers(more) != [] and self._all_among(fewer, more)):
            return False
        implied = [*self.amounts.units, *self.amounts.hedges, *self.main_words(question)]
        return self._all_among(more, fewer + implied)

    def is_the_truth(self, bluff: str, question: Question) -> bool:
        """It is one of the truth's wordings, holds one and adds only words of the others, or has
        the truth's gist."""
        key, ways = self.key(bluff), (question.truth, *question.also)
        if key in map(self.key, ways):
            return True
        if key in map(self.key, question.lies):
            return False
        if any(self.same_amount(bluff, way, question.text) for way in ways):
            return True
        if any(self._is_a_slip_for(bluff, way) for way in ways):
            return True
        if self._has_the_gist(bluff, question):
            return True
        written, known = self.main_words(bluff), [self.main_words(way) for way in ways]
        everything = [word for words in known for word in words]
        return self._all_among(written, everything) and any(
            words and self._all_among(words, written) for words in known
        )

    def _has_the_gist(self, bluff: str, question: Question) -> bool:
        ideas, said = self.ideas, self._words(bluff)
        gist = [[self._words(way) for way in idea.split("|")] for idea in question.gist]
        wordings = [*map(self._words, (question.truth, *question.also)), *chain(*gist)]
        if ideas.denies(said) and not any(map(ideas.denies, wordings)):
            return False
        return ideas.all_in(said, gist)

    def _words(self, text: str) -> list[str]:
        return [word for word in words_of(text) if word not in self.articles]

    def _in_digits(self, text: str) -> list[str]:
        """Without articles, but for the "a" of "a dollar"."""
        words = [*map(folded, words_of(text))]
        units = {name for names in self.amounts.units.values() for name in names}
        counted = words[:1] and words[0] in self.articles and units.issuperset(words[1:2] or [""])
        return self.amounts.in_digits(["1"] * bool(counted) + [*map(folded, self._words(text))])

    def _is_a_slip_for(self, bluff: str, way: str) -> bool:
        """No slip changes an amount: a number, with its signs and a short unit."""
        if _numbers(self._in_digits(bluff)) != _numbers(self._in_digits(way)):
            return False
        as_written = [folded(" ".join(self._words(text))) for text in (bluff, way)]
        in_digits = [" ".join(self._in_digits(text)) for text in (bluff, way)]
        return all(as_written) and (_spelt_alike(*as_written) or _spelt_alike(*in_digits))

    def _all_among(self, words: list[str], others: list[str]) -> bool:
        return all(any(self.same_word(word, other) for other in others) for word in words)


def _spelt_alike(*texts: str) -> bool:
    """A slip of the finger changes a letter or two."""
    amounts = {"".join(_AMOUNT.findall(text)).replace(" ", "") for text in texts}
    one, other = (_IDLE_SPACE.sub("", text) for text in texts)
    blocks = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    shared, longest = sum(block.size for block in blocks), max(len(one), len(other))
    return len(amounts) == 1 and shared >= max(_A_TYPO * longest, longest - 2)


def _numbers(words: list[str]) -> list[str]:
    return [word for word in words if word[0].isdigit()]
