"""Hearing by keyboard alone: a line is an utterance, an empty one silence, and no clock runs."""

import asyncio
import time
from collections.abc import AsyncIterator

from voicegame.audio.room import Room
from voicegame.audio.samples import ticks
from voicegame.host.table import PlayersLeft
from voicegame.listening.events import Called, Ending, Event, Listening, Pressed, TimeUp, Utterance
from voicegame.listening.expectation import RACE_S, Expectation, Kind
from voicegame.rules.words import split
from voicegame.tables.keys import Keys

_PIPE_S = 0.02
"""For a line that was piped ahead to come through."""


def call_in(line: str, expected: Expectation) -> str | None:
    return next((call for call in expected.calls if split(call) == split(line) != ()), None)


def ending_for(line: str, at: int) -> Ending:
    return Utterance(at, line) if line else TimeUp(at)


class Keyboard:
    def __init__(self, keys: Keys, room: Room | None) -> None:
        self._keys = keys
        self._room = room
        self._events: AsyncIterator[Event] | None = None
        keys.clock = lambda: ticks(time.monotonic())

    async def open(self, question: range, expected: Expectation) -> None:
        self._keys.bells_live = False
        self._events = self._turn(question, expected)

    async def next_event(self) -> Event:
        assert self._events
        return await anext(self._events)

    async def _turn(self, question: range, expected: Expectation) -> AsyncIterator[Event]:
        # Lines that were typed ahead must not cut the host off.
        while self._room and self._room.mixer.now < question.stop:
            await asyncio.to_thread(self._room.read)
        ending: Ending = TimeUp(0)
        if expected.kind is not Kind.ASIDE:
            yield Listening(0)
            line = await self._line()
            call = call_in(line, expected)
            while call:
                yield Called(self._keys.clock(), call)
                call = call_in(line := await self._line(), expected)
            ending = ending_for(line, 0)
        if expected.kind in (Kind.ASIDE, Kind.RACE):
            self._keys.bells_live = expected.kind is Kind.RACE
            async for event in self._calls(expected):
                yield event
        yield ending

    async def _line(self) -> str:
        while (item := await asyncio.to_thread(self._keys.peek, None)) is not None:
            self._keys.take()
            if isinstance(item, str):
                return item
        raise PlayersLeft

    async def _calls(self, expected: Expectation) -> AsyncIterator[Called | Pressed]:
        """Until the time is up, the input ends, or a line comes that is for the next question."""
        racing = expected.kind is Kind.RACE
        end = time.monotonic() + (RACE_S if racing else expected.seconds) + _PIPE_S
        while (
            item := await asyncio.to_thread(self._keys.peek, end - time.monotonic())
        ) is not None:
            if isinstance(item, Pressed):
                self._keys.take()
                yield item
            elif (call := call_in(item, expected)) and (call in expected.rings or not racing):
                self._keys.take()
                yield Called(self._keys.clock(), call)
            else:
                return
