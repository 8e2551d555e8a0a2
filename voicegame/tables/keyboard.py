"""Hearing by keyboard alone: a line is an utterance, an empty one silence, and no clock runs."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable

from voicegame.audio.room import Room
from voicegame.audio.samples import ticks
from voicegame.host.table import PlayersLeft
from voicegame.listening.events import Called, Ending, Event, Listening, TimeUp, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parameters import CLOCK
from voicegame.problem import Fault
from voicegame.tables.inbox import Inbox

_PIPE_S = 0.02
"""For a line that was piped ahead to come through."""


def ending_for(line: str, at: int, expected: Expectation) -> Ending:
    silent = not line and expected.type is not TurnType.SECRET
    return TimeUp(at) if silent else Utterance(at, line, typed=True)


class Keyboard:
    def __init__(
        self, inbox: Inbox, room: Room | None, ring: Callable[[], None] | None = None
    ) -> None:
        self._inbox = inbox
        self._room = room
        self._events: AsyncIterator[Event] | None = None
        inbox.connect(lambda: ticks(time.monotonic()), ring)

    async def get_ready(self) -> None:
        """Keys never lag."""

    async def open(self, question: range, expected: Expectation) -> None:
        self._inbox.begin_turn()
        self._events = self._turn(question, expected)

    async def next_event(self) -> Event:
        assert self._events
        return await anext(self._events)

    def mend(self, fault: Fault) -> bool:
        return not self._room or self._room.mend()

    def rename(self, old: str, new: str) -> None:
        """Keys know nobody."""

    async def _turn(self, question: range, expected: Expectation) -> AsyncIterator[Event]:
        # Lines that were typed ahead must not cut the host off.
        while self._room and self._room.mixer.now < question.stop:
            while news := self._inbox.news(expected):
                yield news
            await asyncio.to_thread(self._room.read)
        ending: Ending = TimeUp(0)
        if expected.type is not TurnType.ASIDE:
            yield Listening(0)
            async for event in self._until_a_line(expected):
                if isinstance(event, Ending):
                    ending = event
                else:
                    yield event
        if expected.type is TurnType.RACE:
            self._inbox.open_bells()
        if expected.type in (TurnType.ASIDE, TurnType.RACE):
            async for event in self._calls(expected):
                yield event
        yield ending

    async def _until_a_line(self, expected: Expectation) -> AsyncIterator[Event]:
        """Only a wait for phones comes to an end by itself."""
        inbox = self._inbox
        end = time.monotonic() + (expected.at_most_s if inbox.phones else math.inf)
        while (left := end - time.monotonic()) > 0:
            await asyncio.to_thread(inbox.wait, left if left < math.inf else None)
            if answer := inbox.take_answer(expected):
                yield answer
                return
            if news := inbox.news(expected):
                yield news
            elif (line := inbox.peek()) is not None:
                inbox.take()
                if not (call := expected.call_for_typed(line)):
                    yield ending_for(line, 0, expected)
                    return
                yield Called(inbox.now, call, typed=True)
            elif inbox.exhausted:
                raise PlayersLeft

    async def _calls(self, expected: Expectation) -> AsyncIterator[Event]:
        """Until the time is up, the input ends, or a line comes that is for the next question."""
        inbox, racing = self._inbox, expected.type is TurnType.RACE
        end = time.monotonic() + (CLOCK.race_s if racing else expected.seconds) + _PIPE_S
        while True:
            await asyncio.to_thread(inbox.wait, end - time.monotonic())
            line = inbox.peek()
            call = expected.call_for_typed(line or "")
            if news := inbox.news(expected, answering=racing):
                yield news
            elif call and (call in expected.rings or not racing):
                inbox.take()
                yield Called(inbox.now, call, typed=True, late=racing)
            elif line is not None or inbox.ended or time.monotonic() >= end:
                return
