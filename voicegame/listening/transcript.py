"""Words as a recogniser writes them down, with its doubts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from voicegame.rules.words import split


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float = 1.0
    rivals: Mapping[str, float] = field(default_factory=dict, compare=False)
    """What else it may have been, and how likely."""

    @property
    def candidates(self) -> Mapping[str, float]:
        return {self.text.rstrip(".,!?"): self.confidence, **self.rivals}


Transcript = tuple[Word, ...]

MUMBLE: Transcript = (Word("", 0),)
"""Speech in which no word could be made out."""


def text_of(transcript: Transcript) -> str:
    return " ".join(word.text for word in transcript).strip()


def confidence(transcript: Transcript) -> float:
    """The geometric mean."""
    chances = [word.confidence for word in transcript if word.text]
    return math.pow(math.prod(chances), 1 / len(chances)) if chances else 0


def likeness(said: str, phrase: str) -> float:
    """From 0 to 1, by their letters."""
    return SequenceMatcher(None, "".join(split(said)), "".join(split(phrase))).ratio()
