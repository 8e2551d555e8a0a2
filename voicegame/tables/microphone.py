"""Hearing by microphone, with the keyboard and the phones beside it.

Waiting for an event keeps the room's blocks flowing. So in a pretend room time stands still
while the host thinks, and in a real one the blocks queue up.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import lru_cache

from voicegame.audio.room import Block, Room
from voicegame.audio.samples import ticks
from voicegame.host.table import PlayersLeft
from voicegame.host.views import Display, Meters
from voicegame.listening.events import Called, Ending, Event, Listening, TimeUp
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.problem import Fault, FellBehind, MicrophoneMuted, Problem, RecogniserFailed
from voicegame.tables.inbox import Inbox
from voicegame.tables.keyboard import ending_for

_TOO_FAR_BEHIND = ticks(10)
_CAUGHT_UP = ticks(0.1)
_LONG_WAIT = ticks(10)
_BLOCKS_AT_ONCE = 30
_HUNG_S = 30
_RELOAD_EVERY_S = 3


class Microphone:
    def __init__(
        self,
        room: Room,
        listener: Listener,
        display: Display,
        inbox: Inbox | None = None,
        reload: Callable[[], Recogniser] | None = None,
        ring: Callable[[], None] | None = None,
    ) -> None:
        """`reload` gives a recogniser in place of one that has crashed."""
        self._room = room
        self._listener = listener
        self._display = display
        self._inbox = inbox or Inbox()
        self._inbox.connect(lambda: room.mixer.now, ring)
        self._reload = reload
        self._events: deque[Event] = deque()
        self._question, self._expected = range(0), Expectation(0, TurnType.ASIDE)
        self._takes_a_line = self._echo_has_moved = False
        self._read = 0
        self._call_for: Callable[[str], str | None] = self._expected.call_for_typed
        self._patience = _TOO_FAR_BEHIND

    async def get_ready(self) -> None:
        await self._drop_the_lag()
        if self._echo_has_moved:
            self._echo_has_moved = False
            self._listener = self._listener.afresh(self._read, self._room.round_trip, None)

    async def open(self, question: range, expected: Expectation) -> None:
        self._events.clear()
        self._question, self._expected, self._takes_a_line = question, expected, False
        self._call_for = lru_cache(1)(expected.call_for_typed)  # A line may wait for many blocks.
        self._listener.expect(question, expected)
        self._inbox.begin_turn()
        if expected.type is TurnType.RACE and not expected.typed:
            self._inbox.open_bells()

    async def next_event(self) -> Event:
        listener = self._listener
        while not self._events:
            self._events += self._from_the_inbox() or await self._from_the_room()
            self._display(Meters(listener.level_db, listener.seconds_left, self._expected.seconds))
        event = self._events.popleft()
        self._takes_a_line |= isinstance(event, Listening)
        return event

    def mend(self, fault: Fault) -> bool:
        """What was heard since the fault is passed over."""
        room, recogniser = self._room, None
        if not room.mend():
            return False
        self._catch_up()
        waiting = isinstance(fault, MicrophoneMuted) and not self._inbox.has_anything()
        if waiting and (room.health.still or room.health.is_muted()):
            return False
        if isinstance(fault, RecogniserFailed) and self._reload:
            try:
                recogniser = self._reload()
            except Problem as problem:
                fault.advice = str(problem)
                time.sleep(_RELOAD_EVERY_S)
                return False
            self._catch_up()
        self._listener = self._listener.afresh(self._read, room.round_trip, recogniser)
        return True

    def rename(self, old: str, new: str) -> None:
        self._listener.voices.rename(old, new)

    async def _drop_the_lag(self) -> None:
        if self._room.lags and self._room.mixer.silent:
            await asyncio.to_thread(self._room.mend)  # If it fails, the next block says so.
            self._echo_has_moved = True

    async def _from_the_room(self) -> list[Event]:
        unhurried = self._expected.type in (TurnType.MENU, TurnType.SECRET)
        if unhurried and self._read > self._question.stop + _LONG_WAIT:
            await self._drop_the_lag()
        if self._question.start < self._read < self._room.mixer.now - self._patience:
            self._patience *= 2  # A machine that is always this slow must still get a game.
            raise FellBehind
        work = asyncio.get_running_loop().run_in_executor(None, self._listen, self._listener)
        for _ in range(_HUNG_S):  # Second by second, so that a sleep counts as one.
            if (await asyncio.wait([work], timeout=1))[0]:
                return work.result()
        raise RecogniserFailed

    def _listen(self, listener: Listener) -> list[Event]:
        """On a busy machine, changing threads for each block would take longer than it lasts."""
        expected, events = self._expected, []
        for _ in range(_BLOCKS_AT_ONCE):
            block = self._next_block()
            try:
                events = listener.feed(block)
            except RecogniserFailed:
                raise
            except Exception:  # A crash of ours. The evening goes on, but not with this listener.
                self._listener = listener.afresh(self._read, self._room.round_trip, None)
                raise
            given_up = listener is not self._listener
            if events or given_up or self._room.mixer.now - self._read < _CAUGHT_UP:
                break
        needed = expected.type not in (TurnType.ASIDE, TurnType.SECRET) and not expected.typed
        if needed and events and isinstance(events[-1], TimeUp) and self._room.health.is_dead():
            raise MicrophoneMuted
        return events

    def _catch_up(self) -> None:
        self._next_block()
        while self._room.mixer.now - self._read > _CAUGHT_UP:
            self._next_block()

    def _next_block(self) -> Block:
        block = self._room.read()
        self._read += len(block.heard)
        return block

    def _from_the_inbox(self) -> list[Event]:
        inbox, expected, now = self._inbox, self._expected, self._listener.now
        racing = self._listener.is_racing
        if self._takes_a_line and (answer := inbox.take_answer(expected)):
            return self._written(answer)
        if news := inbox.news(expected, self._listener.is_answering):
            return [news]
        if (line := inbox.peek()) is None:
            if inbox.exhausted and expected.typed and self._takes_a_line and not inbox.phones:
                raise PlayersLeft
            return []
        if call := self._call_for(line):
            inbox.take()
            return [Called(now, call, typed=True, late=racing)]
        # At a terminal anyone may answer by typing. Piped lines are for the player who types.
        if not (self._takes_a_line and (expected.typed or inbox.by_hand)):
            return []
        inbox.take()
        return self._written(ending_for(line, now, expected))

    def _written(self, answer: Ending) -> list[Event]:
        self._takes_a_line = False
        if self._expected.type is TurnType.RACE:
            self._inbox.open_bells()
        return self._listener.typed(answer)
