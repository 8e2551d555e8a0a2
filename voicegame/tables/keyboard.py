"""Typed answers: a line is an utterance, an empty line is silence, and there is no clock."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future

from voicegame.host.table import PlayersLeft
from voicegame.listening.events import Event, Listening, TimeUp, Utterance
from voicegame.listening.turn import Expectation


class Keyboard:
    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._opened = False

    async def open(
        self, question: range, expected: Expectation, said: Callable[[], Awaitable[None]]
    ) -> None:
        await said()  # Lines that were typed ahead must not cut the questions off.
        self._opened = True

    async def next_event(self) -> Event:
        if self._opened:
            self._opened = False
            return Listening(0)
        line: Future[str | None] = Future()
        # Not asyncio's own threads: it would wait for them, and so for Enter, after Ctrl-C.
        threading.Thread(target=self._read, args=[line], daemon=True).start()
        if (text := await asyncio.wrap_future(line)) is None:
            raise PlayersLeft
        return Utterance(0, text) if text else TimeUp(0)

    def _read(self, line: Future[str | None]) -> None:
        if line.set_running_or_notify_cancel():
            try:
                line.set_result(next(self._lines, None))
            except Exception as error:  # Raised again for the host.
                line.set_exception(error)
