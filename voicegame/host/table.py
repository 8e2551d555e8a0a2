"""What the host needs from a table, whether people speak or type at it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from voicegame.audio.samples import Samples
from voicegame.host.views import Door, Secret, View
from voicegame.listening.events import Event
from voicegame.listening.expectation import Expectation
from voicegame.rules.setup import Player, Seat


class Signal(Enum):
    OPENING = auto()
    YOUR_TURN = auto()
    RUNNING_OUT = auto()
    BELL = auto()
    POINT = auto()
    FANFARE = auto()


class PlayersLeft(Exception):
    """They said quit, or the typed input ended."""


@dataclass(frozen=True)
class Means:
    """What a table has."""

    microphone: bool = True
    loudspeaker: bool = True
    keyboard: bool = False
    pictures: bool = False
    door: Door | None = None

    @property
    def keeps_secrets(self) -> bool:
        return self.keyboard or self.door is not None


class Table(Protocol):
    @property
    def means(self) -> Means: ...

    def prepare(self, *lines: str) -> None:
        """Lines that will soon be said."""

    def signal(self, signal: Signal) -> None:
        """Sounds at once, or after what is being said."""

    async def say(self, lines: Sequence[str], expected: Expectation, pace: float = 1) -> None:
        """Begins to say the lines, and opens a turn in place of the last. Its events follow."""

    async def next_event(self) -> Event: ...

    def replay(self, sound: Samples) -> None:
        """Plays a player's own words back."""

    def hush(self) -> None:
        """Cuts off whatever is being said."""

    def drive(self, driving: bool) -> None:
        """Speaks so as to be heard in a car, or no longer."""

    def show(self, view: View) -> None: ...

    def confide(self, seat: Seat, secret: Secret) -> None:
        """Shows it to one player alone."""

    def has_phone(self, seat: Seat) -> bool: ...

    def guests(self) -> Sequence[Player]:
        """Those who have given their name on a phone."""
