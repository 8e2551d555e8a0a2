"""A table put together from a way to speak, a way to hear, and displays."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from voicegame.host.table import Signal
from voicegame.host.views import Said, View
from voicegame.listening.events import Event
from voicegame.listening.turn import Expectation

Display = Callable[[View], None]


class Mouth(Protocol):
    def prepare(self, line: str, pace: float) -> None: ...

    def signal(self, signal: Signal) -> None: ...

    async def begin(self, line: str, pace: float) -> range:
        """Gives the span of the sample clock that the line fills."""

    async def finish(self) -> None: ...

    def hush(self) -> None: ...


class Ear(Protocol):
    async def open(
        self, question: range, expected: Expectation, said: Callable[[], Awaitable[None]]
    ) -> None:
        """`said` waits for the end of the question."""

    async def next_event(self) -> Event: ...


def on_all(displays: Sequence[Display]) -> Display:
    def show(view: View) -> None:
        for display in displays:
            display(view)

    return show


class LocalTable:
    def __init__(self, mouth: Mouth, ear: Ear, display: Display) -> None:
        self._mouth = mouth
        self._ear = ear
        self._display = display

    def prepare(self, *lines: str, pace: float = 1) -> None:
        for line in lines:
            self._mouth.prepare(line, pace)

    def signal(self, signal: Signal) -> None:
        self._mouth.signal(signal)

    async def say(self, *lines: str) -> None:
        self.prepare(*lines)
        for line in lines:
            await self._mouth.begin(line, 1)
            self._display(Said(line))
            await self._mouth.finish()

    async def ask(self, question: str, expected: Expectation, pace: float = 1) -> None:
        await self._ear.open(await self._mouth.begin(question, pace), expected, self._mouth.finish)

    async def next_event(self) -> Event:
        return await self._ear.next_event()

    def hush(self) -> None:
        self._mouth.hush()

    def show(self, view: View) -> None:
        self._display(view)
