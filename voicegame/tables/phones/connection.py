"""The WebSocket of one page that has been let in."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import TypeAdapter, ValidationError

from voicegame.host.page import Message
from voicegame.tables.phones import limits, messages
from voicegame.tables.phones.clock import PhoneClock
from voicegame.tables.phones.desk import Desk
from voicegame.tables.phones.gate import TokenBucket
from voicegame.tables.phones.guests import Guest
from voicegame.tables.phones.seats import Refused

_PING_EVERY_S = 2
_FIRST_PINGS_S = (0.05, 0.05, 0.1, 0.3, 0.5)
REPLACED = 4000
"""The close code for a page that must not come back by itself."""

Reader = TypeAdapter[Message]


async def receive(socket: web.WebSocketResponse, reader: Reader, seconds: float) -> Message | None:
    """None if the page has gone, or has sent what no page of ours would."""
    try:
        async with asyncio.timeout(seconds):
            frame = await socket.receive()
        return reader.validate_json(frame.data) if frame.type is WSMsgType.TEXT else None
    except (TimeoutError, ValidationError):
        return None


class Connection:
    def __init__(self, socket: web.WebSocketResponse, guest: Guest, desk: Desk) -> None:
        self.guest = guest
        self.stale = asyncio.Event()
        """A slow page skips states, so nothing piles up for it."""
        self._socket = socket
        self._desk = desk
        self._clock = PhoneClock()

    async def serve(self, reader: Reader, changed: Callable[[], None]) -> None:
        self.stale.set()
        sending = [asyncio.create_task(job) for job in (self._send_states(), self._send_pings())]
        bucket = TokenBucket(limits.MESSAGES_A_SECOND)
        try:
            while message := await receive(self._socket, reader, limits.SILENCE_S):
                if not bucket.spend():
                    break
                await self._take(message, changed)
            await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            for task in sending:
                task.cancel()

    async def replace(self) -> None:
        await self._socket.close(code=REPLACED)

    async def _take(self, message: Message, changed: Callable[[], None]) -> None:
        now = time.monotonic()
        if isinstance(message, messages.Pong):
            self._clock.pong(message.ping, message.at / 1000, now)
        elif not isinstance(message, messages.Hello):
            age_s = 0.0
            if isinstance(message, messages.Ring):
                age_s = self._clock.age(message.at / 1000, now)
            try:
                self._desk.take(self.guest, message, age_s)
            except Refused as why:
                await self._socket.send_json({"type": "refused", "why": str(why)})
            else:
                changed()
                await self._socket.send_json({"type": "taken"})

    async def _send_states(self) -> None:
        words, sent = None, ""
        with suppress(ConnectionError):
            while await self.stale.wait():
                self.stale.clear()
                if words != (words := self._desk.words()):
                    await self._socket.send_json({"type": "words", **words})
                state = json.dumps({"type": "state", **self._desk.state_for(self.guest)})
                if state != sent:
                    await self._socket.send_str(sent := state)

    async def _send_pings(self) -> None:
        pauses = iter(_FIRST_PINGS_S)
        with suppress(ConnectionError):
            while True:
                ping = self._clock.ping(time.monotonic())
                await self._socket.send_json({"type": "ping", "ping": ping})
                await asyncio.sleep(next(pauses, _PING_EVERY_S))
