"""Chooses among the host's wordings, so that it does not say the same thing twice running."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from voicegame.locales.language import Language

_NUMBER_FORMS = {0: "_zero", 1: "_one"}


class Wordings:
    def __init__(self, language: Language, seed: int) -> None:
        chance = Random(seed)
        self._turns: dict[str, Iterator[str]] = {
            key: cycle(chance.sample(ways, len(ways))) for key, ways in language.lines.items()
        }

    def __call__(self, key: str, count: int | None = None, **names: str) -> str:
        special = key + _NUMBER_FORMS.get(-1 if count is None else count, "")
        return next(self._turns.get(special) or self._turns[key]).format(count=count, **names)
