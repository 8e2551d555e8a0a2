"""What listening reports. Times are samples on the microphone's clock."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listening:
    """The question's last sound has reached the microphone, and the clock runs."""

    at: int


@dataclass(frozen=True)
class Speaking:
    """The words of an answer so far."""

    at: int
    text: str


@dataclass(frozen=True)
class Spotted:
    """A forbidden word, without waiting for the answer's end. Ends the turn."""

    at: int
    text: str
    suspicion: float = 1


@dataclass(frozen=True)
class Utterance:
    """A whole answer. Ends the turn."""

    at: int
    text: str
    understood: bool = True
    suspicion: float = 0
    """The confidence in a forbidden word, which was too low to ring for."""


@dataclass(frozen=True)
class TimeUp:
    """No answer began in time. Ends the turn. `text` holds any "um" that was said."""

    at: int
    text: str = ""


@dataclass(frozen=True)
class TooLoud:
    """The time is up, but no answer could have been heard. Ends the turn."""

    at: int


Ending = Spotted | Utterance | TimeUp | TooLoud
Event = Listening | Speaking | Ending
