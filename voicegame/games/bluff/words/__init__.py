"""The words of bluff, one file a language."""

from functools import cache
from pathlib import Path

from voicegame.games.bluff.rules.ballot import Ballot
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.locales.language import words_in

FOLDER = Path(__file__).parent


@cache
def ballot_for(code: str) -> Ballot:
    votes = dict(words_in(FOLDER, code)["votes"])
    matcher = Matcher(votes.pop("articles"), votes.pop("small_words"), votes.pop("endings"))
    return Ballot(matcher, **votes)
