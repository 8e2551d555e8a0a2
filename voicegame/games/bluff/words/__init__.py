"""The words of bluff, one file a language."""

from functools import cache
from pathlib import Path

import snowballstemmer

from voicegame.games.bluff.rules.ballot import Ballot
from voicegame.games.bluff.rules.game import LETTERS
from voicegame.games.bluff.rules.gist import Ideas
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.locales.language import words_in

FOLDER = Path(__file__).parent


@cache
def ballot_for(code: str) -> Ballot:
    votes = dict(words_in(FOLDER, code)["votes"])
    gist = words_in(FOLDER, code)["gist"]
    stem = cache(snowballstemmer.stemmer(gist["stemmer"]).stemWord)
    ideas = Ideas(stem, gist["negations"], gist["compounds"])
    matcher = Matcher(votes.pop("articles"), votes.pop("small_words"), votes.pop("endings"), ideas)
    return Ballot(matcher, **votes)


def ways_to_vote(code: str) -> list[tuple[str, ...]]:
    ballot = ballot_for(code)
    pairs = list(zip(LETTERS, ballot.numbers, strict=False))
    return [*pairs, *((number, letter) for letter, number in pairs), (ballot.jokers[0],)]
