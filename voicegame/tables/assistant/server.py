"""The port for Home Assistant. It has a thread of its own, and serves only whom it is told to."""

import asyncio
import ipaddress
import queue
import socket
import threading
from collections.abc import Coroutine, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from voicegame.problem import Problem
from voicegame.tables.assistant import protocol
from voicegame.tables.assistant.conversation import Conversation
from voicegame.tables.assistant.switchboard import Speak, Switchboard

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
Result = TypeVar("Result")
_CONNECTIONS = 64
_LINGER_S = 0.5


@dataclass(frozen=True)
class Door:
    host: str
    port: int
    allowed: tuple[Network, ...]

    @classmethod
    def of(cls, uri: str, allow: Sequence[str]) -> Self:
        """Raises ValueError, with what to write instead."""
        try:
            parts = urlsplit(uri)
            host, port = parts.hostname, parts.port
        except ValueError:
            host = port = None
        if not host or port is None or parts.scheme != "tcp":
            raise ValueError("--wyoming takes an address such as tcp://127.0.0.1:10500.")
        try:
            named = (way.strip() for entry in allow for way in entry.split(","))
            allowed = tuple(ipaddress.ip_network(way, strict=False) for way in named)
        except ValueError:
            raise ValueError("--allow takes an IP address, such as 192.168.1.20.") from None
        if not (allowed or _is_loopback(host)):
            raise ValueError(
                "off loopback, --wyoming needs Home Assistant's IP address in --allow."
            )
        return cls(host, port, allowed)

    def admits(self, peer: str) -> bool:
        address = ipaddress.ip_address(peer.partition("%")[0])
        return (
            any(address in network for network in self.allowed)
            if self.allowed
            else address.is_loopback
        )


class Server:
    def __init__(self, door: Door, listening: socket.socket, speak: Speak, lang: str) -> None:
        self.board = Switchboard(speak)
        self.loop = asyncio.new_event_loop()
        self.port: int = listening.getsockname()[1]
        self._door, self._lang = door, lang
        self._open: dict[asyncio.StreamWriter, protocol.Connection] = {}

    def run(self, job: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(job, self.loop)

    def next_table(self) -> Conversation:
        while True:
            with suppress(queue.Empty):  # On Windows, Ctrl-C interrupts no wait.
                return self.board.arrivals.get(timeout=1)

    async def take(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            if not self._door.admits(peer := writer.get_extra_info("peername")[0]):
                await protocol.refuse(writer, f"{peer} is not served. Start with --allow {peer}")
            else:
                if len(self._open) >= _CONNECTIONS:
                    idlest = min(self._open, key=lambda each: self._open[each].last_used)
                    del self._open[idlest]
                    idlest.transport.abort()
                self._open[writer] = protocol.Connection(reader, writer, self.board, self._lang)
                await self._open[writer].serve()
            writer.write_eof()
            async with asyncio.timeout(_LINGER_S):  # Or a reset could overtake the last event.
                while await reader.read(protocol.LONGEST_HEADER):
                    pass
        except OSError:
            pass
        finally:
            self._open.pop(writer, None)
            writer.transport.abort()


@contextmanager
def serving(door: Door, speak: Speak, lang: str) -> Iterator[Server]:
    family = socket.AF_INET6 if ":" in door.host else socket.AF_INET
    try:
        listening = socket.create_server((door.host, door.port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise Problem(
            f"Home Assistant cannot be served at {door.host}, port {door.port}: {cause}. "
            "Choose another address for --wyoming."
        ) from error
    server = Server(door, listening, speak, lang)
    threading.Thread(target=server.loop.run_forever, daemon=True).start()
    opening = asyncio.start_server(server.take, sock=listening, limit=protocol.LONGEST_HEADER)
    opened = server.run(opening).result()
    try:
        yield server
    finally:
        server.loop.call_soon_threadsafe(opened.close)


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
