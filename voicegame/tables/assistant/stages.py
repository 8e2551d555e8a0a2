"""The stages of one run of Home Assistant's pipeline: hearing, handling and speaking.

Each is a connection of its own. A random token ties them together, in place of any words.
"""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass

from voicegame.audio.samples import RATE, VOICE_RATE, Samples, pcm16, silence

_MOST_UNREAD = 2 * 10 * RATE
_GATHERED_S = 1.1
"""A speaker plays nothing until it has about a second, and gives up if it runs dry."""
_TO_BEGIN_S = 1
"""It takes a reply that has not begun within two for finished."""
_LOOK_AGAIN_S = 0.05
_TAIL_S = 0.5
"""Some speakers open their microphone before the reply has ended."""


def _token() -> str:
    return f"voicegame {secrets.token_hex(8)}"


@dataclass(frozen=True)
class Caller:
    """Only the handling tells who it is."""

    device: str
    conversation: str
    lang: str


class Hearing:
    """What a microphone sends. Its transcript, which is the token, ends it at any moment."""

    def __init__(self) -> None:
        self.token, self.began = _token(), time.monotonic()
        self.enough = asyncio.Event()
        self.broke_off = False
        self._sound = asyncio.StreamReader()
        self._unread = 0

    async def add(self, sound: bytes) -> None:
        while self._unread > _MOST_UNREAD and not self.enough.is_set():
            await asyncio.sleep(_LOOK_AGAIN_S)
        if not self.enough.is_set():
            self._unread += len(sound)
            self._sound.feed_data(sound)

    def stop(self, broke_off: bool = False) -> None:
        self.broke_off |= broke_off
        self._sound.feed_eof()

    def end(self) -> None:
        self.enough.set()
        self.stop()

    async def read(self, count: int) -> bytes:
        """Raises EOFError."""
        sound = await self._sound.readexactly(2 * count)
        self._unread -= len(sound)
        return sound


class Reply:
    """The host's sound, sent as it is made. Its text is the token, so no cache ever has it."""

    def __init__(self) -> None:
        self.token = _token()
        self.seconds = 0.0
        self._sounds: asyncio.Queue[Samples | None] = asyncio.Queue()

    def add(self, sound: Samples) -> None:
        self.seconds += len(sound) / VOICE_RATE
        self._sounds.put_nowait(sound)

    def close(self) -> None:
        self.add(silence(round(_TAIL_S * VOICE_RATE)))
        self._sounds.put_nowait(None)

    async def stream(self) -> AsyncIterator[bytes]:
        """With silence wherever the speaker would otherwise wait, or give up."""
        began, sent_s = time.monotonic(), 0.0
        while True:
            with suppress(TimeoutError):
                if (sound := await asyncio.wait_for(self._sounds.get(), _LOOK_AGAIN_S)) is None:
                    return
                sent_s += len(sound) / VOICE_RATE
                yield pcm16(sound)
                continue
            if not sent_s and time.monotonic() - began < _TO_BEGIN_S:
                continue
            began = began if sent_s else time.monotonic()
            if (short_s := time.monotonic() - began + _GATHERED_S - sent_s) > 0:
                self.seconds, sent_s = self.seconds + short_s, sent_s + short_s
                yield pcm16(silence(round(short_s * VOICE_RATE)))
