"""What the listener needs from a speech engine."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Protocol

from voicegame.audio.samples import Samples
from voicegame.problem import RecogniserFailed
from voicegame.rules.words import split


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float = 1.0
    rivals: Mapping[str, float] = field(default_factory=dict, compare=False)
    """What else it may have been, and how likely."""


Transcript = tuple[Word, ...]

MUMBLE: Transcript = (Word("", 0),)
"""Speech in which no word could be made out."""


@dataclass(frozen=True)
class Weight:
    """Adds up the spotter's and an engine's log odds of a forbidden word."""

    spotter: float
    engine: float
    offset: float
    least: float
    most: float
    """Bounds on the engine's part."""

    def __call__(self, spotted: float, read: float) -> float:
        part = min(max(self.engine * read, self.least), self.most)
        return self.spotter * spotted + part + self.offset


@dataclass(frozen=True)
class Trust:
    """How far an engine is believed. Each has its own, since their confidences are not alike."""

    one_word: Weight
    sentence: Weight
    in_a_sentence: Mapping[str, float] = field(default_factory=dict)
    """Log odds added for a word that the engine seldom writes by mistake."""
    as_first_word: float = 0
    """At least so much where a question begs for it."""
    least_spotted: float = -math.inf
    """The spotter's odds count for no less where it hears badly: in clipped sound, and for a word
    that it knows from few real voices."""


SPOTTER_LEADS = Trust(one_word=Weight(1, 2, -1.5, 0, 4.5), sentence=Weight(1, 2, -3, 0, 6))
"""For an engine that was never measured. It can tip the scales, but never ring or veto alone."""


class Transcription(Protocol):
    """One utterance, while it is spoken."""

    def feed(self, sound: Samples, urgent: bool = False) -> Transcript | None:
        """A first reading of all the words so far, or None if there is no news. It is `urgent`
        when the spotter has just heard something, or the host may have to fall silent."""

    def settle(self, sound: Samples) -> Transcript:
        """The best reading of all so far, when this sound ends in a pause. More may follow."""


class Recogniser(Protocol):
    @property
    def trust(self) -> Trust: ...

    def transcribe(self) -> Transcription:
        """Begins an utterance, and abandons the one before."""

    def read_whole(self, sound: Samples) -> Transcript:
        """An utterance that has ended."""

    def choose(self, sound: Samples, phrases: Sequence[str], asked: bool = False) -> str | None:
        """The phrase that was said, if any was. One that was `asked` for is likelier."""


@contextmanager
def _as_a_fault() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The engines raise anything, down to a plain Exception.
        # Its text may quote what was said.
        raise RecogniserFailed(f"The recogniser failed ({type(error).__name__}).") from error


class Guarded:
    """A recogniser that raises only `RecogniserFailed`, so that its faults are told from ours."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    @property
    def trust(self) -> Trust:
        return self._recogniser.trust

    @_as_a_fault()
    def transcribe(self) -> Transcription:
        return _GuardedTranscription(self._recogniser.transcribe())

    @_as_a_fault()
    def read_whole(self, sound: Samples) -> Transcript:
        return self._recogniser.read_whole(sound)

    @_as_a_fault()
    def choose(self, sound: Samples, phrases: Sequence[str], asked: bool = False) -> str | None:
        return self._recogniser.choose(sound, phrases, asked)


class _GuardedTranscription:
    def __init__(self, transcription: Transcription) -> None:
        self._transcription = transcription

    @_as_a_fault()
    def feed(self, sound: Samples, urgent: bool = False) -> Transcript | None:
        return self._transcription.feed(sound, urgent)

    @_as_a_fault()
    def settle(self, sound: Samples) -> Transcript:
        return self._transcription.settle(sound)


class NoRecogniser:
    """Makes nothing out, so that a benchmark shows what the spotter does alone."""

    trust = SPOTTER_LEADS

    def transcribe(self) -> "NoRecogniser":
        return self

    def feed(self, sound: Samples, urgent: bool = False) -> None:
        return None

    def settle(self, sound: Samples) -> Transcript:
        return ()

    def read_whole(self, sound: Samples) -> Transcript:
        return ()

    def choose(self, sound: Samples, phrases: Sequence[str], asked: bool = False) -> None:
        return None


def text_of(transcript: Transcript) -> str:
    return " ".join(word.text for word in transcript).strip()


def likeness(said: str, phrase: str) -> float:
    """From 0 to 1, by their letters."""
    return SequenceMatcher(None, "".join(split(said)), "".join(split(phrase))).ratio()
