"""A game with its door open, and a phone without a browser."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiohttp

PATIENCE_S = 30


class Hosted:
    def __init__(self, process: subprocess.Popen, log: Path) -> None:
        self.process, self._log = process, log
        door = self.wait_for("phones")
        self.link, self.screen, self.code = door["url"], door["screen"], door["code"]
        self.origin = self.link.partition("/#")[0]

    def events(self, kind: str | None = None) -> list[dict]:
        lines = self._log.read_text("utf-8").split("\n")[:-1]
        return [event for event in map(json.loads, lines) if kind in (None, event["event"])]

    def wait_for(self, kind: str, count: int = 1) -> dict:
        deadline = time.monotonic() + PATIENCE_S
        while len(found := self.events(kind)) < count:
            if time.monotonic() > deadline:
                raise TimeoutError(f"No {kind} number {count} after: {self.events()[-5:]}")
            time.sleep(0.01)
        return found[count - 1]

    def type(self, line: str) -> None:
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()


@contextmanager
def hosted(
    folder: Path, *flags: object, program: Sequence[str] = (), cwd: Path | None = None
) -> Iterator[Hosted]:
    """The real program, on loopback. What it prints goes to `folder`."""
    log = folder / "events.jsonl"
    log.write_text("")
    command = [*(program or [sys.executable, "-m", "voicegame"]), *map(str, flags), "--events", log]
    command += ["--phones", "--host", "127.0.0.1", *(() if "--port" in flags else ("--port", "0"))]
    with (
        (folder / "printed").open("wb") as printed,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=printed, stderr=printed, cwd=cwd
        ) as process,
    ):
        try:
            yield Hosted(process, log)
        finally:
            process.terminate()


class Phone:
    """Speaks as the page does. `delay_s` is added in each direction."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, delay_s: float) -> None:
        self.socket, self.delay_s = socket, delay_s
        self.state: dict = {}
        self.token = ""
        self.refusals: list[str] = []
        self._skew_s = id(self) % 1000
        self._pongs: set[asyncio.Task] = set()

    @property
    def now_ms(self) -> float:
        return 1000 * (time.monotonic() + self._skew_s)

    async def send(self, kind: str, **fields: object) -> None:
        await asyncio.sleep(self.delay_s)
        await self.socket.send_json({"type": kind, **fields})

    async def until(self, wanted: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_S):
            while not wanted():
                await asyncio.sleep(0.005)

    async def sit(self, name: str) -> None:
        await self.until(lambda: self.state.get("players"))
        await self.send("join", name=name)
        await self.until(lambda: self.state["me"]["name"])

    async def do(self, task: str, **fields: object) -> None:
        """Waits for its turn."""
        await self.until(lambda: self.state["me"].get("task") == task)
        await self.send(task, round=self.state["round"]["id"], **fields)

    async def listen(self) -> None:
        async for frame in self.socket:
            message = frame.json()
            if message["type"] == "ping":
                self._pongs.add(task := asyncio.create_task(self._pong(message["ping"])))
                task.add_done_callback(self._pongs.discard)
            elif message["type"] == "state":
                self.state = message
            elif message["type"] == "refused":
                self.refusals.append(message["why"])
            self.token = message.get("token", self.token)

    async def _pong(self, ping: int) -> None:
        await asyncio.sleep(self.delay_s)
        if not self.socket.closed:
            await self.send("pong", ping=ping, at=self.now_ms)


@asynccontextmanager
async def phone(origin: str, delay_s: float = 0, **hello: object) -> AsyncIterator[Phone]:
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{origin}/socket", origin=origin) as socket,
    ):
        made = Phone(socket, delay_s)
        listening = asyncio.create_task(made.listen())
        await made.send("hello", **hello)
        await made.until(lambda: made.state or made.refusals)
        try:
            yield made
        finally:
            listening.cancel()
