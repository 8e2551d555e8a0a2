"""A place with a loudspeaker and a microphone, real or pretend."""

from dataclasses import dataclass
from typing import Protocol

from voicegame.audio.health import MicrophoneHealth
from voicegame.audio.mixer import Mixer
from voicegame.audio.samples import Samples


@dataclass(frozen=True)
class Block:
    """The same stretch of the clock, from both sides."""

    heard: Samples
    played: Samples


class Room(Protocol):
    @property
    def mixer(self) -> Mixer: ...

    @property
    def round_trip(self) -> int:
        """A first guess at the samples from the mixer to the microphone."""

    @property
    def health(self) -> MicrophoneHealth: ...

    @property
    def lags(self) -> bool:
        """Whether stalls have left the microphone's sound arriving late."""

    def read(self) -> Block:
        """Waits for the next block. None is ever skipped. Raises Fault."""

    def mend(self) -> bool:
        """After a Fault, or when it lags. Waits a moment at most, and is true once all is well."""
