"""What the listener needs from a speech engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from voicegame.audio.samples import Samples


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float = 1.0


Transcript = tuple[Word, ...]

MUMBLE: Transcript = (Word("", 0),)
"""Speech in which no word could be made out."""


class Transcription(Protocol):
    """One utterance, while it is spoken."""

    def feed(self, sound: Samples) -> Transcript | None:
        """A first reading of all the words so far, or None if there is no news."""

    def settle(self) -> Transcript:
        """The best reading of all the words so far, at a pause. More sound may follow."""


class Recogniser(Protocol):
    @property
    def settling(self) -> int:
        """For how many samples a word must stand in the partial results to be trusted."""

    def transcribe(self) -> Transcription:
        """Begins an utterance, and abandons the one before."""

    def read_whole(self, sound: Samples) -> Transcript:
        """An utterance that has ended."""

    def choose(self, sound: Samples, phrases: Sequence[str], asked: bool = False) -> str | None:
        """The phrase that was said, if any was. One that was `asked` for is likelier."""


def text_of(transcript: Transcript) -> str:
    return " ".join(word.text for word in transcript).strip()
