"""Keeps strangers from guessing the code, from posing as our page, and from crowding others out."""

import asyncio
import ipaddress
import secrets
import socket
import time
from urllib.parse import urlsplit

from aiohttp import hdrs, web

from voicegame.tables.phones import limits

_ADDRESSES_KEPT = 1000
_FORGOTTEN_AFTER_S = 600


def is_our_host(header: str, bound_to: str) -> bool:
    """A name that a stranger's DNS could point at this machine is not."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return False
    try:
        ipaddress.ip_address(name)
    except ValueError:
        ours = socket.gethostname().lower().partition(".")[0]
        return name in ("localhost", ours, f"{ours}.local", bound_to.lower())
    return True


def is_our_page(request: web.Request) -> bool:
    return (
        request.headers.get(hdrs.ORIGIN, "").lower() == f"{request.scheme}://{request.host}".lower()
    )


def is_the_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode("utf-8", "replace"), secret.encode())


def bearer(request: web.Request) -> str:
    return request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer ")


async def body_of(request: web.Request, most: int) -> bytes:
    if (size := request.content_length or 0) > most:
        raise web.HTTPRequestEntityTooLarge(most, size)
    try:
        async with asyncio.timeout(limits.SILENCE_S):
            return await request.content.readexactly(size) if size else b""
    except (TimeoutError, EOFError):
        raise web.HTTPRequestTimeout from None


class TokenBucket:
    """So many a second, and twice as many in a burst."""

    def __init__(self, a_second: float) -> None:
        self._rate = a_second
        self._left = 2 * a_second
        self._counted = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(2 * self._rate, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Address:
    """What one machine on the network has been up to."""

    def __init__(self) -> None:
        self.requests = TokenBucket(limits.REQUESTS_A_SECOND)
        self.one_code_at_a_time = asyncio.Lock()
        self._wrong = 0
        self._last_wrong = 0.0

    @property
    def penalty_s(self) -> float:
        """Before its next code is looked at, be it right or wrong."""
        if (beyond := self._wrong - limits.FREE_WRONG_CODES) < 0:
            return 0
        wait_s = min(2.0 ** min(beyond, 10), limits.LONGEST_PENALTY_S)
        return max(0, self._last_wrong + wait_s - time.monotonic())

    def guessed_wrong(self) -> None:
        now = time.monotonic()
        self._wrong = 1 + self._wrong * (now - self._last_wrong < _FORGOTTEN_AFTER_S)
        self._last_wrong = now


class Addresses:
    def __init__(self) -> None:
        self._known: dict[str, Address] = {}

    def __getitem__(self, name: str) -> Address:
        self._known[name] = self._known.pop(name) if name in self._known else Address()
        if len(self._known) > _ADDRESSES_KEPT:
            del self._known[next(iter(self._known))]
        return self._known[name]


class OpenSockets:
    """The open connections. Those that have not been let in are the first to go."""

    def __init__(self) -> None:
        self._strangers: dict[asyncio.Transport, float] = {}
        self._admitted: set[asyncio.Transport] = set()

    def arrive(self, transport: asyncio.Transport) -> None:
        self._strangers[transport] = time.monotonic()
        if len(self._strangers) + len(self._admitted) > limits.CONNECTIONS:
            self._drop(next(iter(self._strangers)))

    def admit(self, transport: asyncio.Transport) -> None:
        if self._strangers.pop(transport, None) is not None:
            self._admitted.add(transport)

    def depart(self, transport: asyncio.Transport) -> None:
        self._strangers.pop(transport, None)
        self._admitted.discard(transport)

    def drop_idlers(self) -> None:
        longest_s = limits.TO_SAY_HELLO_S + limits.LONGEST_PENALTY_S
        for transport, since in list(self._strangers.items()):
            if time.monotonic() - since > longest_s:
                self._drop(transport)

    def drop_all(self) -> None:
        for transport in [*self._strangers, *self._admitted]:
            self._drop(transport)

    def _drop(self, transport: asyncio.Transport) -> None:
        self.depart(transport)
        transport.abort()


class CountedProtocol(asyncio.Protocol):
    """Stands before the web server, which would let a silent connection wait for ever."""

    def __init__(self, inner: asyncio.BaseProtocol, sockets: OpenSockets) -> None:
        assert isinstance(inner, asyncio.Protocol)
        self._inner = inner
        self._sockets = sockets

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        self._inner.connection_made(transport)
        self._sockets.arrive(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._sockets.depart(self._transport)
        self._inner.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
