"""Whether a bluff holds all the ideas of a truth, in whatever words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicegame.rules.words import Words

_SHORTEST_PART, _SHORTEST_REST = 4, 3
"""Letters of a compound. With fewer, "Leine" would be found in "kleine"."""


@dataclass(frozen=True)
class Ideas:
    """For one language. Texts come as their words."""

    stem: Callable[[str], str] = str
    negations: Words = ()
    compounds: bool = False
    """Whether the language writes them as one word."""

    def all_in(self, bluff: Sequence[str], gist: Sequence[Sequence[Sequence[str]]]) -> bool:
        """`gist` has the ways to put each idea."""
        stems = [*map(self.stem, bluff)]
        return bool(gist) and all(any(self._holds(stems, way) for way in ways) for ways in gist)

    def denies(self, words: Sequence[str]) -> bool:
        return not set(words).isdisjoint(self.negations)

    def _holds(self, stems: Sequence[str], way: Sequence[str]) -> bool:
        """Its words in any order, since German parts a verb: "hebt ihn hoch"."""
        return bool(way) and all(any(self._is_in(self.stem(w), s) for s in stems) for w in way)

    def _is_in(self, part: str, word: str) -> bool:
        long_enough = len(part) >= _SHORTEST_PART and len(word) - len(part) >= _SHORTEST_REST
        at_an_end = word.startswith(part) or word.endswith(part)
        return part == word or (self.compounds and long_enough and at_an_end)
