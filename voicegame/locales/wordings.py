"""Chooses among the host's wordings, so that it does not say the same thing twice running."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from voicegame.locales.language import Language, Texts


class Wordings:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._turns: dict[Texts, Iterator[str]] = {}

    def next(self, language: Language, key: str, count: int | None) -> str:
        """With a count, a line such as KEY_one or KEY_few goes first. KEY_zero is for 0."""
        forms = [] if count is None else ["zero"] * (count == 0) + [language.plural_form(count)]
        key = next((f"{key}_{form}" for form in forms if f"{key}_{form}" in language.lines), key)
        if (ways := language.lines[key]) not in self._turns:
            self._turns[ways] = cycle(Random(f"{self._seed} {key}").sample(ways, len(ways)))
        return next(self._turns[ways])
