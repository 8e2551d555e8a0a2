"""Speaking and hearing in a room.

Whoever waits, for a sentence's end or for an answer, keeps the room's blocks flowing. So in a
pretend room time stands still while the host thinks, and in a real one the blocks queue up.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from voicegame.audio.mixer import Mixer
from voicegame.audio.room import Room
from voicegame.audio.samples import ticks
from voicegame.host.table import Signal
from voicegame.host.views import Meters
from voicegame.listening.events import Event
from voicegame.listening.listener import Listener
from voicegame.listening.turn import Expectation
from voicegame.speaking import sounds
from voicegame.speaking.voice import Voice
from voicegame.tables.table import Display

_BREATH = ticks(0.25)
_READING_A_LETTER = ticks(0.06)
_SOUNDS = {
    Signal.OPENING: sounds.opening_bell,
    Signal.BELL: sounds.bell,
    Signal.POINT: sounds.point,
    Signal.FANFARE: sounds.fanfare,
}

Step = Callable[[], Awaitable[object]]
"""Lets one block of the room's time pass."""


class Microphone:
    def __init__(self, room: Room, listener: Listener, display: Display) -> None:
        self._room = room
        self._listener = listener
        self._display = display
        self._events: deque[Event] = deque()
        self._seconds: float | None = None

    async def open(self, question: range, expected: Expectation, said: Step) -> None:
        self._seconds = expected.seconds
        self._listener.expect(question, expected)

    async def next_event(self) -> Event:
        while not self._events:
            await self.step()
        return self._events.popleft()

    async def step(self) -> None:
        listener = self._listener
        self._events += await asyncio.to_thread(lambda: listener.feed(self._room.read()))
        self._display(Meters(listener.level_db, listener.seconds_left, self._seconds))


class Loudspeaker:
    def __init__(self, mixer: Mixer, voice: Voice, step: Step) -> None:
        self._mixer = mixer
        self._voice = voice
        self._step = step
        self._end = 0
        self._free = 0

    def prepare(self, line: str, pace: float) -> None:
        self._voice.prepare(line, pace)

    def signal(self, signal: Signal) -> None:
        self._free = self._end = self._mixer.play(_SOUNDS[signal](), self._free).stop

    async def begin(self, line: str, pace: float) -> range:
        sound = await asyncio.wrap_future(self._voice.render(line, pace))
        span = self._mixer.play(sound, self._free)
        self._end, self._free = span.stop, span.stop + _BREATH
        return span

    async def finish(self) -> None:
        while self._mixer.now < self._end:
            await self._step()

    def hush(self) -> None:
        self._mixer.hush()
        self._end = self._free = 0


class Silent:
    """For players who read. With a microphone, the clock waits until they have."""

    def __init__(self, mixer: Mixer | None = None, step: Step | None = None) -> None:
        self._mixer = mixer
        self._step = step
        self._end = 0

    def prepare(self, line: str, pace: float) -> None:
        """Text needs no rendering."""

    def signal(self, signal: Signal) -> None:
        """The displays show each ruling."""

    async def begin(self, line: str, pace: float) -> range:
        now = self._mixer.now if self._mixer else 0
        self._end = now + round(len(line) * _READING_A_LETTER / pace)
        return range(now, self._end)

    async def finish(self) -> None:
        while self._mixer and self._step and self._mixer.now < self._end:
            await self._step()

    def hush(self) -> None:
        self._end = 0
