"""The words of bluff, one file a language."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import snowballstemmer

from voicegame.games.bluff.rules.amounts import Amounts
from voicegame.games.bluff.rules.ballot import Ballot
from voicegame.games.bluff.rules.game import LETTERS
from voicegame.games.bluff.rules.gist import Ideas
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.games.bluff.rules.wording import folded, words_of
from voicegame.locales.language import codes, words_in
from voicegame.rules.words import Words

FOLDER = Path(__file__).parent

_SCALES = (100, 1000, 10**6, 10**9, 10**12)
_DAYS_OF_A_MONTH = 31


@cache
def ballot_for(code: str) -> Ballot:
    votes = dict(words_in(FOLDER, code)["votes"])
    gist = words_in(FOLDER, code)["gist"]
    stem = cache(snowballstemmer.stemmer(gist["stemmer"]).stemWord)
    ideas = Ideas(stem, gist["negations"], gist["compounds"])
    articles, small_words, endings = map(votes.pop, ("articles", "small_words", "endings"))
    return Ballot(Matcher(articles, small_words, endings, ideas, _amounts(code)), **votes)


def ways_to_vote(code: str) -> list[tuple[str, ...]]:
    ballot = ballot_for(code)
    pairs = list(zip(LETTERS, ballot.numbers, strict=False))
    return [*pairs, *((number, letter) for letter, number in pairs), (ballot.jokers[0],)]


def says_the_same(lie: str, truth: str, question: str) -> bool:
    """Whether they have the same words, or in any language are the same amount."""
    if words_of(lie) == words_of(truth):
        return True
    matchers = (ballot_for(code).matcher for code in codes())  # Most answers need none.
    has_digits = any(map(str.isdigit, lie + truth))
    return has_digits and any(matcher.same_amount(lie, truth, question) for matcher in matchers)


def _amounts(code: str) -> Amounts:
    """The words for numbers are CLDR's, and the language's file adds what that lacks."""
    from unicode_rbnf import FormatPurpose, RbnfEngine

    own: dict[str, Any] = dict(words_in(FOLDER, code)["amounts"])
    engine = RbnfEngine.for_language(code if code in RbnfEngine.get_supported_languages() else "en")

    def spelt(number: int, purpose: FormatPurpose = FormatPurpose.CARDINAL) -> list[Words]:
        """In each gender and case."""
        ways = engine.format_number(number, purpose).text_by_ruleset.values()
        return [words_of(folded(way)) for way in ways]

    days = range(1, _DAYS_OF_A_MONTH + 1)
    numbers = {"".join(way): Fraction(n) for n in days for way in spelt(n, FormatPurpose.ORDINAL)}
    numbers |= {"".join(way): Fraction(n) for n in range(100) for way in spelt(n)}
    numbers |= {way: Fraction(value) for way, value in own.pop("numbers").items()}
    two = spelt(2)[0][0]  # Where it is one word with the scale: "zweitausend".
    scales = {way[-1]: scale for scale in _SCALES for way in spelt(scale) if way[1:]}
    scales |= {way[-1].removeprefix(two): scale for scale in _SCALES for way in spelt(2 * scale)}
    return Amounts(numbers, scales | own.pop("scales"), **own)
