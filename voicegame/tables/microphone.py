"""Hearing by microphone, with the keyboard and the phones beside it.

Waiting for an event keeps the room's blocks flowing. So in a pretend room time stands still
while the host thinks, and in a real one the blocks queue up.
"""

import asyncio
from collections import deque

from voicegame.audio.room import Room
from voicegame.host.table import PlayersLeft
from voicegame.host.views import Meters
from voicegame.listening.events import Called, Event, Listening
from voicegame.listening.expectation import Expectation, Kind
from voicegame.listening.listener import Listener
from voicegame.tables.inbox import Inbox
from voicegame.tables.keyboard import call_in, ending_for
from voicegame.tables.table import Display


class Microphone:
    def __init__(
        self, room: Room, listener: Listener, display: Display, inbox: Inbox | None = None
    ) -> None:
        self._room = room
        self._listener = listener
        self._display = display
        self._inbox = inbox or Inbox()
        self._events: deque[Event] = deque()
        self._expected = Expectation(0, Kind.ASIDE)
        self._takes_a_line = False
        self._inbox.clock = lambda: room.mixer.now

    async def open(self, question: range, expected: Expectation) -> None:
        self._events.clear()
        self._expected, self._takes_a_line = expected, False
        self._listener.expect(question, expected)
        self._inbox.begin_turn(bells_live=expected.kind is Kind.RACE and not expected.typed)

    async def next_event(self) -> Event:
        listener = self._listener
        while not self._events:
            self._events += self._from_the_inbox()
            if not self._events:
                self._events += await asyncio.to_thread(lambda: listener.feed(self._room.read()))
            self._display(Meters(listener.level_db, listener.seconds_left, self._expected.seconds))
        event = self._events.popleft()
        self._takes_a_line |= isinstance(event, Listening)
        return event

    def _from_the_inbox(self) -> list[Event]:
        inbox, expected, now = self._inbox, self._expected, self._listener.now
        if news := inbox.news(expected):
            return [news]
        if (line := inbox.peek()) is None:
            if inbox.exhausted and expected.typed and self._takes_a_line:
                raise PlayersLeft
            return []
        if call := call_in(line, expected):
            inbox.take()
            return [Called(now, call)]
        # At a terminal anyone may answer by typing. Piped lines are for the player who types.
        if not (self._takes_a_line and (expected.typed or inbox.by_hand)):
            return []
        inbox.take()
        self._takes_a_line = False
        inbox.bells_live = expected.kind is Kind.RACE
        return self._listener.typed(ending_for(line, now, expected))
