"""What the host needs from a table, whether people speak or type at it."""

from enum import Enum, auto
from typing import Protocol

from voicegame.host.views import View
from voicegame.listening.events import Event
from voicegame.listening.turn import Expectation


class Signal(Enum):
    OPENING = auto()
    BELL = auto()
    POINT = auto()
    FANFARE = auto()


class PlayersLeft(Exception):
    """They said quit, or the typed input ended."""


class Table(Protocol):
    def prepare(self, *lines: str, pace: float = 1) -> None:
        """Lines that will soon be said."""

    def signal(self, signal: Signal) -> None:
        """Sounds at once, or after what is being said."""

    async def say(self, *lines: str) -> None:
        """Returns when the lines have been said."""

    async def ask(self, question: str, expected: Expectation, pace: float = 1) -> None:
        """Begins to say the question, and opens a turn. Its events follow."""

    async def next_event(self) -> Event: ...

    def hush(self) -> None:
        """Cuts off whatever is being said."""

    def show(self, view: View) -> None: ...
