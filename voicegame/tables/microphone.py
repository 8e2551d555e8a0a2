"""Hearing by microphone, with a keyboard beside it if there is one.

Waiting for an event keeps the room's blocks flowing. So in a pretend room time stands still
while the host thinks, and in a real one the blocks queue up.
"""

import asyncio
from collections import deque

from voicegame.audio.room import Room
from voicegame.host.table import PlayersLeft
from voicegame.host.views import Meters
from voicegame.listening.events import Called, Event, Listening, Pressed
from voicegame.listening.expectation import Expectation, Kind
from voicegame.listening.listener import Listener
from voicegame.tables.keyboard import call_in, ending_for
from voicegame.tables.keys import Keys
from voicegame.tables.table import Display


class Microphone:
    def __init__(
        self, room: Room, listener: Listener, display: Display, keys: Keys | None = None
    ) -> None:
        self._room = room
        self._listener = listener
        self._display = display
        self._keys = keys
        self._events: deque[Event] = deque()
        self._expected = Expectation(0, Kind.ASIDE)
        self._takes_a_line = False
        if keys:
            keys.clock = lambda: room.mixer.now

    async def open(self, question: range, expected: Expectation) -> None:
        self._events.clear()
        self._expected, self._takes_a_line = expected, False
        self._listener.expect(question, expected)
        if self._keys:
            self._keys.bells_live = expected.kind is Kind.RACE and not expected.typed

    async def next_event(self) -> Event:
        listener = self._listener
        while not self._events:
            if self._keys:
                self._events += self._typed(self._keys)
            if not self._events:
                self._events += await asyncio.to_thread(lambda: listener.feed(self._room.read()))
            self._display(Meters(listener.level_db, listener.seconds_left, self._expected.seconds))
        event = self._events.popleft()
        self._takes_a_line |= isinstance(event, Listening)
        return event

    def _typed(self, keys: Keys) -> list[Event]:
        item, now = keys.peek(), self._listener.now
        if item is None:
            if keys.ended and self._expected.typed and self._takes_a_line:
                raise PlayersLeft
            return []
        if isinstance(item, Pressed):
            keys.take()
            return [item]
        if call := call_in(item, self._expected):
            keys.take()
            return [Called(now, call)]
        # At a terminal anyone may answer by typing. Piped lines are for the player who types.
        if not (self._takes_a_line and (self._expected.typed or keys.by_hand)):
            return []
        keys.take()
        self._takes_a_line = False
        keys.bells_live = self._expected.kind is Kind.RACE
        return self._listener.typed(ending_for(item, now))
