"""When two answers say the same."""

import re
import unicodedata
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import chain

from voicegame.games.bluff.rules.cards import Question
from voicegame.games.bluff.rules.gist import Ideas
from voicegame.games.bluff.rules.wording import plain, words_of
from voicegame.rules.words import Words

__all__ = ["Matcher", "plain"]

_AMOUNT = re.compile(r"(?:\d|[^\w ])+(?: ?(?:[^\W\d]{1,3}|\w{1,5}illi\w+)\b)?")
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)| (?=\d{3}(?!\d))")
"""Any but the one that keeps "3 4" from being 34."""
_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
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
        return _folded(_IDLE_SPACE.sub("", " ".join(self._words(text) or words_of(text))))

    def main_words(self, text: str) -> list[str]:
        small = self.articles + self.small_words
        return [_folded(word) for word in words_of(text) if word not in small]

    def is_the_truth(self, bluff: str, question: Question) -> bool:
        """It is one of the truth's wordings, holds one and adds only words of the others, or has
        the truth's gist."""
        key, ways = self.key(bluff), (question.truth, *question.also)
        if key in map(self.key, ways):
            return True
        if key in map(self.key, question.lies):
            return False
        if any(_spelt_alike(key, self.key(w)) and _amounts(bluff) == _amounts(w) for w in ways):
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

    def _all_among(self, words: list[str], others: list[str]) -> bool:
        return all(any(self.same_word(word, other) for other in others) for word in words)


def _spelt_alike(one: str, other: str) -> bool:
    """A slip of the finger changes a letter or two."""
    blocks = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    shared, longest = sum(block.size for block in blocks), max(len(one), len(other))
    return shared >= max(_A_TYPO * longest, longest - 2)


def _amounts(text: str) -> list[str]:
    """No slip changes one: a number, with its signs and a short unit."""
    return [amount.replace(" ", "") for amount in _AMOUNT.findall(" ".join(words_of(text)))]


def _folded(text: str) -> str:
    parts = unicodedata.normalize("NFD", text.translate(_WRITTEN_OUT))
    return "".join(part for part in parts if not unicodedata.combining(part))
