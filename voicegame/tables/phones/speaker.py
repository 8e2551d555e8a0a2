"""The page that is the table's microphone and loudspeaker. One at a time, and over HTTPS only."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from aiohttp import WSMsgType, web
from pydantic import Field, ValidationError

from voicegame.audio.remote import HEADER, RemoteRoom, unpack
from voicegame.host.page import Json, Message
from voicegame.tables.phones import gate, limits
from voicegame.tables.phones.seats import Refused

CheckNumber = Callable[[web.Request, str, str], Awaitable[None]]
"""Takes the number that was given and the right one. Raises Refused."""


class _Start(Message):
    code: str
    rate: Annotated[int, Field(ge=limits.RATES.start, lt=limits.RATES.stop)]
    token: str = ""
    """From a page that comes back by itself."""


@dataclass(frozen=True)
class _Line:
    token: str
    rate: int


class SpeakerDoor:
    def __init__(
        self,
        number: str,
        check: CheckNumber,
        sockets: gate.OpenSockets,
        news: Callable[[bool], Json],
    ) -> None:
        """`news` is what the page shows, to a stranger or to the speaker."""
        self.room: RemoteRoom | None = None
        """The host's thread sets it, while it listens."""
        self._number, self._check, self._sockets, self._news = number, check, sockets, news
        self._run = secrets.token_urlsafe(6)
        """Begins each token, which tells a page that was replaced from one of an earlier run."""
        self._line: _Line | None = None
        self.routes = [
            web.post("/speaker/start", self._start),
            web.get("/speaker/news", self._tell),
            web.get("/speaker/sound", self._by_socket),
            web.post("/speaker/sound", self._by_request),
        ]

    async def _start(self, request: web.Request) -> web.Response:
        try:
            start = _Start.model_validate_json(await request.read())
            await self._check(request, start.code, self._number)
        except ValidationError:
            raise web.HTTPBadRequest from None
        except Refused as why:
            return web.json_response({"why": str(why)}, status=403)
        # A page keeps the first half of its tokens, in case the newest never reached it.
        page, _, _ = start.token.rpartition(".")
        if page.startswith(self._run) and not (self._line and self._line.token.startswith(page)):
            return web.json_response({"why": "speaker_replaced"}, status=409)
        page = page if page.startswith(self._run) else self._run + secrets.token_urlsafe(6)
        self._line = _Line(f"{page}.{secrets.token_urlsafe(24)}", start.rate)
        return web.json_response({"token": self._line.token})

    async def _tell(self, request: web.Request) -> web.Response:
        return web.json_response(self._news(bool(self._line_of(gate.bearer(request), request))))

    async def _by_request(self, request: web.Request) -> web.Response:
        """For a browser that opens no secure WebSocket after the certificate's warning."""
        if not (line := self._line_of(gate.bearer(request), request)):
            raise web.HTTPForbidden
        packet = await gate.body_of(request, limits.SOUND_BYTES)
        if (reply := self._exchange(line, packet)) is None:
            raise web.HTTPBadRequest
        return web.Response(body=reply)

    async def _by_socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=1, max_msg_size=limits.SOUND_BYTES, compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError, asyncio.TimeoutError):
            hello = await socket.receive(limits.TO_SAY_HELLO_S)
            line = self._line_of(hello.data, request) if hello.type is WSMsgType.TEXT else None
            while (
                line and (frame := await socket.receive(limits.SILENCE_S)).type is WSMsgType.BINARY
            ):
                if (reply := self._exchange(line, frame.data)) is None:
                    break
                await socket.send_bytes(reply)
        await socket.close()
        return socket

    def _line_of(self, token: str, request: web.Request) -> _Line | None:
        if not (self._line and gate.is_the_same(token, self._line.token) and request.transport):
            return None
        self._sockets.admit(request.transport)
        return self._line

    def _exchange(self, line: _Line, packet: bytes) -> bytes | None:
        """None if it is no packet, or the page has been replaced."""
        with suppress(ValueError):
            if line is self._line:
                start, room = unpack(packet)[0], self.room
                return room.exchange(line, line.rate, packet) if room else HEADER.pack(start, start)
        return None
