"""Hearing and speaking through a speaker that can do only one at a time. On the host's thread."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from voicegame.audio.health import MicrophoneHealth
from voicegame.audio.mixer import Mixer
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, VOICE_RATE, Samples, silence
from voicegame.host.table import PlayersLeft
from voicegame.listening.events import Called, Ending, Event, TimeUp, TooLoud
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.voice_detector import FRAME
from voicegame.problem import ConversationLost, Fault
from voicegame.tables.assistant.conversation import Conversation, NotTheTable
from voicegame.tables.assistant.server import Server
from voicegame.tables.turns import Input

_WORTH_LISTENING_S = 1
"""A shorter wait for calls is a silence within the reply."""
_TO_MEND_S = 60
"""Then the family gets its speaker back."""


class Replies(Mixer):
    """Each sound leaves at once, so its clock runs only while the host speaks."""

    def __init__(self, server: Server, conversation: Conversation) -> None:
        super().__init__(VOICE_RATE)
        self._server, self._conversation = server, conversation

    def play(self, sound: Samples, not_before: int = 0) -> range:
        span = super().play(sound, not_before)
        whole = self.take(self._playing[-1][0] + len(sound) - self._position)
        self._server.loop.call_soon_threadsafe(self._conversation.say, whole)
        return span


class Hearings:
    """A room whose clock runs only while the microphone is open. Nothing is played in it."""

    round_trip, lags = 0, False

    def __init__(self, server: Server, conversation: Conversation) -> None:
        self.server, self.conversation = server, conversation
        self.mixer, self.replies = Mixer(RATE), Replies(server, conversation)
        self.health = MicrophoneHealth()
        """It is told nothing: a speaker that is muted ends the conversation."""
        self.has_stopped = False
        """The speaker has closed its microphone, and quiet is made up to end the turn."""

    def read(self) -> Block:
        heard = self.server.run(self.conversation.read(FRAME)).result()
        self.has_stopped = heard is None
        return Block(silence(FRAME) if heard is None else heard, self.mixer.take(FRAME))

    def mend(self) -> bool:
        self.server.run(self.conversation.listen()).result()
        return True


class TurnTaking:
    """No event that could change the game is passed on before its speaker is known."""

    def __init__(self, room: Hearings, microphone: Input) -> None:
        self._room, self._microphone = room, microphone
        self._conversation = room.conversation
        self._expected, self._asked = Expectation(0, TurnType.ASIDE), False
        self._is_open = False
        self._fault: Fault | None = None
        self._give_up_at = 0.0

    async def get_ready(self) -> None:
        """It never lags."""

    async def open(self, question: range, expected: Expectation) -> None:
        self._expected, self._asked, self._is_open = expected, bool(question), False
        if self._only_speaks and expected.seconds:
            self._room.replies.play(silence(round(expected.seconds * VOICE_RATE)))

    async def next_event(self) -> Event:
        while not self._only_speaks:
            try:
                return await self._next_of_the_table()
            except NotTheTable:
                self._is_open = False
        return TimeUp(self._room.mixer.now)

    def mend(self, fault: Fault) -> bool:
        if not isinstance(fault, ConversationLost):
            if fault is not self._fault:
                self._fault, self._give_up_at = fault, time.monotonic() + _TO_MEND_S
            if time.monotonic() > self._give_up_at:
                raise PlayersLeft
            with suppress(ConversationLost, NotTheTable):
                return self._microphone.mend(fault)
        regained = self._room.server.run(self._conversation.regain()).result()
        return regained and isinstance(fault, ConversationLost)

    def rename(self, old: str, new: str) -> None:
        self._microphone.rename(old, new)

    @property
    def _only_speaks(self) -> bool:
        return self._expected.type is TurnType.ASIDE and self._expected.seconds < _WORTH_LISTENING_S

    async def _next_of_the_table(self) -> Event:
        room, expected = self._room, self._expected
        if not self._is_open:
            await self._on_the_server(self._conversation.listen())
            self._is_open, now = True, room.mixer.now
            await self._microphone.open(range(now - self._asked, now), expected)
        event = await self._microphone.next_event()
        silent = isinstance(event, TimeUp | TooLoud)
        unhurried = expected.type in (TurnType.MENU, TurnType.SECRET)
        waits_on = silent and unhurried and not room.has_stopped
        calls = isinstance(event, Called) and not (event.late or event.phrase in expected.rings)
        if calls or (isinstance(event, Ending) and not waits_on):
            await self._on_the_server(self._conversation.take_the_floor(after_silence=silent))
        if silent and room.has_stopped and expected.wants_answer:
            raise ConversationLost
        return event

    async def _on_the_server(self, job: Coroutine[Any, Any, None]) -> None:
        await asyncio.wrap_future(self._room.server.run(job))
