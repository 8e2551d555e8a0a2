"""What the host needs from a table, whether people speak or type at it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from voicegame.audio.samples import Samples
from voicegame.host.views import Invitation, Shown, View
from voicegame.listening.events import Event
from voicegame.listening.expectation import Expectation
from voicegame.rules.players import Player


class Signal(Enum):
    OPENING = auto()
    YOUR_TURN = auto()
    RUNNING_OUT = auto()
    BELL = auto()
    POINT = auto()
    FANFARE = auto()


class PlayersLeft(Exception):
    """They said quit, or the typed input ended."""


class Secrecy(Enum):
    """How something is handed in that the others must not know."""

    NONE = auto()
    IN_TURN = auto()
    AT_ONCE = auto()
    """Each has a place of their own, which they may also leave without a word."""


@dataclass(frozen=True)
class Capabilities:
    """What can be done at a table. Which devices do it is not the host's business."""

    secrecy: Secrecy = Secrecy.NONE
    """The best that anyone may have."""
    mostly_typed: bool = False
    pictures: bool = False
    reading_s: float = 0
    """For which news must stay up, where no voice takes its time over it."""
    invitation: Invitation | None = None
    expects_phones: bool = False
    """The players have asked for them, so they are invited aloud and waited for."""
    whispers: bool = False
    """A player can tell it a secret softly, and have it said back as softly."""
    hears_while_speaking: bool = True
    """Otherwise nobody can cut in, and any sound of the host's ends the listening."""


class Speaker:
    """What a table with sound does beyond saying lines. One without does nothing."""

    def prepare(self, *lines: str) -> None:
        """Lines that will soon be said."""

    def signal(self, signal: Signal) -> None:
        """Sounds at once, or after what is being said."""

    def replay(self, sound: Samples) -> None:
        """Plays a player's own words back."""

    def hush(self) -> None:
        """Cuts off whatever is being said."""

    def drive(self, driving: bool) -> None:
        """Speaks so as to be heard in a car, or no longer."""


class Table(Protocol):
    speaker: Speaker
    capabilities: Capabilities

    async def say(self, lines: Sequence[str], expected: Expectation, pace: float = 1) -> None:
        """Begins to say the lines, and opens a turn in place of the last. Its events follow."""

    async def next_event(self) -> Event: ...

    def show(self, view: View) -> None: ...

    def confide(self, name: str, secret: Shown) -> None:
        """Shows it to one player alone."""

    def secrecy_for(self, name: str) -> Secrecy: ...

    def take_moves(self) -> Sequence[object]:
        """Those that the game's page has accepted, whatever the host was listening for."""

    def guests(self) -> Sequence[Player]:
        """Those whose phones are here and who want to play, with the needs that they gave."""

    def has_lost_phone(self, name: str) -> bool:
        """They had one, and it has been away for a while."""
