"""A table put together from a way to speak, a way to hear, and displays."""

from collections.abc import Callable, Sequence
from typing import Protocol

from voicegame.audio.samples import Samples
from voicegame.host.table import Signal
from voicegame.host.views import View
from voicegame.listening.events import Event
from voicegame.listening.expectation import Expectation, Kind
from voicegame.tables.loudspeaker import Loudspeaker

Display = Callable[[View], None]


class Ear(Protocol):
    async def open(self, question: range, expected: Expectation) -> None:
        """`question` is the span of the sample clock in which the host speaks."""

    async def next_event(self) -> Event: ...


def on_all(displays: Sequence[Display]) -> Display:
    def show(view: View) -> None:
        for display in displays:
            display(view)

    return show


class LocalTable:
    def __init__(self, loudspeaker: Loudspeaker | None, ear: Ear, display: Display) -> None:
        self._loudspeaker = loudspeaker
        self._ear = ear
        self._display = display

    def prepare(self, *lines: str) -> None:
        if self._loudspeaker:
            self._loudspeaker.prepare(lines)

    def signal(self, signal: Signal) -> None:
        if self._loudspeaker:
            self._loudspeaker.signal(signal)

    async def say(self, lines: Sequence[str], expected: Expectation, pace: float = 1) -> None:
        asking = expected.kind is not Kind.ASIDE
        span = await self._loudspeaker.begin(lines, pace, asking) if self._loudspeaker else range(0)
        await self._ear.open(span, expected)

    async def next_event(self) -> Event:
        return await self._ear.next_event()

    def replay(self, sound: Samples) -> None:
        if self._loudspeaker:
            self._loudspeaker.replay(sound)

    def hush(self) -> None:
        if self._loudspeaker:
            self._loudspeaker.hush()

    def drive(self, driving: bool) -> None:
        if self._loudspeaker:
            self._loudspeaker.in_a_car = driving

    def show(self, view: View) -> None:
        self._display(view)
