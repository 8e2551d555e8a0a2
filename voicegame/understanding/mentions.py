"""Finds the names of players and choices in a sentence, also where they are misspelt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz import fuzz, process

from voicegame.rules.words import Words, split
from voicegame.understanding.meaning import Phrases

_LONGEST = 4
"""In words."""
_ALIKE = 79
_SHORTEST_MISSPELT = 4


@dataclass(frozen=True)
class Mention:
    meaning: str
    places: range
    exact: bool


def find(words: Words, phrases: Phrases) -> list[Mention]:
    """In the order of speaking. Where two overlap, the closer fit wins, and then the longer."""
    meanings = {letters(way): name for name, ways in phrases.items() for way in ways}
    found: list[Mention] = []
    for _, _, start, stop, way in sorted(_fits(words, list(meanings)), reverse=True):
        if not any(start < m.places.stop and m.places.start < stop for m in found):
            exact = way == "".join(words[start:stop]).replace("'", "")
            found.append(Mention(meanings[way], range(start, stop), exact))
    return sorted(found, key=lambda mention: mention.places.start)


def _fits(words: Words, ways: Sequence[str]) -> Iterator[tuple[float, int, int, int, str]]:
    for start in range(len(words)):
        for stop in range(start + 1, min(start + _LONGEST, len(words)) + 1):
            said = "".join(words[start:stop]).replace("'", "")
            best = process.extractOne(said, ways, scorer=fuzz.ratio, score_cutoff=_ALIKE)
            if best and (best[0] == said or _may_be_misspelt(*sorted(map(len, (said, best[0]))))):
                yield best[1], stop - start, start, stop, best[0]


def _may_be_misspelt(shorter: int, longer: int) -> bool:
    return shorter >= _SHORTEST_MISSPELT and longer - shorter <= 2


@cache
def letters(phrase: str) -> str:
    return "".join(split(phrase)).replace("'", "")
