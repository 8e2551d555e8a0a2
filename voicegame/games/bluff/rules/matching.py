"""How answers are shown, and when two of them say the same."""

import re
import unicodedata
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import chain

from voicegame.games.bluff.rules.cards import Question
from voicegame.games.bluff.rules.gist import Ideas
from voicegame.rules.words import Words

_APOSTROPHE = re.compile(r"['’‘ʼ´`]")
_WORD = re.compile(r"(?:\d[.,:/](?=\d)|[^\W_]|[%€$£°&])+")
_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_A_TYPO = 0.9
_SHORTEST_STEM = 3


def plain(text: str) -> str:
    """One letter case, and no punctuation or emoji, so that no answer shows who wrote it."""
    # Symbols go first, because normalising would spell some of them out as letters.
    kept = "".join(" " if _is_a_picture(c) else c for c in _APOSTROPHE.sub("", text))
    return " ".join(_WORD.findall(unicodedata.normalize("NFKC", kept).lower()))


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
        words = plain(text).split()
        return _folded("".join([word for word in words if word not in self.articles] or words))

    def main_words(self, text: str) -> list[str]:
        small = self.articles + self.small_words
        return [_folded(word) for word in plain(text).split() if word not in small]

    def is_the_truth(self, bluff: str, question: Question) -> bool:
        """It is one of the truth's wordings, holds one and adds only words of the others, or has
        the truth's gist."""
        key, ways = self.key(bluff), (question.truth, *question.also)
        if key in map(self.key, question.lies):
            return False
        if any(_spelt_alike(key, self.key(way)) for way in ways):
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
        return [word for word in plain(text).split() if word not in self.articles]

    def _all_among(self, words: list[str], others: list[str]) -> bool:
        return all(any(self.same_word(word, other) for other in others) for word in words)


def _spelt_alike(one: str, other: str) -> bool:
    """A slip of the finger changes a letter or two, and never a number."""
    blocks = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    shared, longest = sum(block.size for block in blocks), max(len(one), len(other))
    same_numbers = re.findall(r"\d+", one) == re.findall(r"\d+", other)
    return same_numbers and shared >= max(_A_TYPO * longest, longest - 2)


def _is_a_picture(character: str) -> bool:
    return character != "°" and (unicodedata.category(character) == "So" or character == "ℹ")


def _folded(text: str) -> str:
    parts = unicodedata.normalize("NFD", text.translate(_WRITTEN_OUT))
    return "".join(part for part in parts if not unicodedata.combining(part))
