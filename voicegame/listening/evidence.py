"""All that is known of a phrase when it is judged, as plain data."""

from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    """How much has been heard. The earlier, the more the bell needs."""

    UNREAD = "unread"
    """A word has just ended, and only the spotter has an opinion."""
    GLANCE = "glance"
    """The recogniser has read what may still go on."""
    PAUSE = "pause"
    """The phrase has ended, and the strong reader has heard it too, if there is one."""


@dataclass(frozen=True)
class Heard:
    """What one of our networks makes of the sound."""

    speech: float = 0
    foul: float = 0
    """The chance of any forbidden word. `word` is the likeliest."""
    word: str = ""


@dataclass(frozen=True)
class Read:
    """What a recogniser makes of it."""

    text: str = ""
    confidence: float = 0
    words: int = 0
    """Other than fillers, and than what recognisers write for noise."""
    foul: float = 0
    """The chance of the likeliest forbidden `word`, written down or not."""
    word: str = ""
    written: float = 0
    """The same, of those that were written down."""
    opens: bool = False
    """It is the first word."""
    taught: bool = True
    """Our networks know its sound. They know no table's own word."""


@dataclass(frozen=True)
class Evidence:
    stage: Stage
    brief: bool
    """The voice lasted no longer than one word does."""
    detected: float
    """The share of that time in which WebRTC's detector heard a voice."""
    spotter: Heard
    recogniser: Read = Read()
    head: Heard = Heard()
    reader: Read = Read()

    @property
    def word(self) -> str:
        """The forbidden word that is suspected. One that was written down goes first."""
        written = (each.word for each in (self.reader, self.recogniser) if each.written)
        judges: tuple[Heard | Read, ...] = (self.reader, self.head, self.recogniser, self.spotter)
        return next(written, max(judges, key=lambda judge: judge.foul).word)
