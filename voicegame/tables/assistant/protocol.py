"""One connection of the Wyoming protocol, and what it is put up with."""

import asyncio
import time
from contextlib import suppress
from importlib.metadata import version
from typing import cast

from wyoming import info
from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.error import Error
from wyoming.event import Event, Eventable, async_read_event, async_write_event
from wyoming.handle import Handled
from wyoming.ping import Ping, Pong
from wyoming.tts import (
    Synthesize,
    SynthesizeChunk,
    SynthesizeStart,
    SynthesizeStop,
    SynthesizeStopped,
)

from voicegame.audio.samples import RATE, VOICE_RATE
from voicegame.locales import language
from voicegame.tables.assistant.stages import Caller, Hearing
from voicegame.tables.assistant.switchboard import Switchboard

LONGEST_HEADER = 16_384
_LONGEST_PART = 1_048_576
_FOR_AN_EVENT_S = 4
_EVENTS_WITHOUT_SOUND = 200
_LONGEST_HEARING_S = 300
_TO_BE_READ_S = 60
"""A client may take the host's sound no faster than it plays it."""
_A_CHUNK = 8192
_HEARD_AS = (RATE, 2, 1)
_NAME = "voicegame"


class Refusal(Exception):
    """Its text goes to the other side, and quotes nothing that came from there."""


class _Bounded:
    """The library reads as many bytes as a header announces."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader, self.readline = reader, reader.readline

    async def readexactly(self, count: int) -> bytes:
        if count > _LONGEST_PART:
            raise Refusal(f"An event's data and its payload may each have {_LONGEST_PART} bytes.")
        return await self._reader.readexactly(count)


class Connection:
    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        board: Switchboard,
        lang: str,
    ) -> None:
        """`lang` is for a pipeline whose own we do not speak."""
        self._reader, self._writer, self._board, self._lang = reader, writer, board, lang
        self._events = 0
        self.last_used = (False, time.monotonic())
        """Whether it has carried sound, and when."""

    async def serve(self) -> None:
        try:
            while event := await self._read():
                await self._take(event)
        except Refusal as refusal:
            await refuse(self._writer, str(refusal))

    async def _take(self, event: Event) -> None:
        if info.Describe.is_type(event.type):
            await self._write(_description())
        elif Ping.is_type(event.type):
            await self._write(Pong())
        elif Transcribe.is_type(event.type) or AudioStart.is_type(event.type):
            await self._hear()
        elif Transcript.is_type(event.type):
            text, goes_on = self._board.handle(_text_of(event), self._caller(event))
            await self._write(Handled(text, continue_conversation=goes_on))
        elif Synthesize.is_type(event.type):
            await self._speak(_text_of(event))
        elif SynthesizeStart.is_type(event.type):
            text = ""
            while (piece := await self._read()) and not SynthesizeStop.is_type(piece.type):
                text = (text + _text_of(piece) * SynthesizeChunk.is_type(piece.type))[
                    :LONGEST_HEADER
                ]
            await self._speak(text)
            await self._write(SynthesizeStopped())

    async def _hear(self) -> None:
        """A microphone counts only from its first sound on."""
        event = await self._read()
        while event and not (_sound_of(event) or AudioStop.is_type(event.type)):
            event = await self._read()
        if not event:
            return
        hearing = self._board.hear()
        passing = asyncio.create_task(self._pass_on(event, hearing))
        waiting = asyncio.create_task(hearing.enough.wait())
        try:
            async with asyncio.timeout(_LONGEST_HEARING_S):
                await asyncio.wait([passing, waiting], return_when=asyncio.FIRST_COMPLETED)
                if not (hearing.enough.is_set() or passing.result()):
                    return
                await waiting
            await self._write(Transcript(hearing.token))
            await asyncio.wait_for(passing, _FOR_AN_EVENT_S)  # Or a reset could overtake it.
        except TimeoutError:
            raise Refusal("The sound does not end.") from None
        finally:
            hearing.stop(broke_off=not hearing.enough.is_set())
            for task in (passing, waiting):
                task.cancel()
            await asyncio.gather(passing, waiting, return_exceptions=True)

    async def _pass_on(self, event: Event | None, hearing: Hearing) -> bool:
        """True if the sound was stopped, and false if the connection was."""
        while event and not AudioStop.is_type(event.type):
            if sound := _sound_of(event):
                self._events, self.last_used = 0, (True, time.monotonic())
                await hearing.add(sound)
            event = await self._read()
        hearing.stop(broke_off=not (event or hearing.enough.is_set()))
        return bool(event)

    async def _speak(self, text: str) -> None:
        await self._write(AudioStart(VOICE_RATE, 2, 1))
        async for sound in self._board.reply_to(text).stream():
            self.last_used = (True, time.monotonic())
            for start in range(0, len(sound), _A_CHUNK):
                await self._write(AudioChunk(VOICE_RATE, 2, 1, sound[start : start + _A_CHUNK]))
        await self._write(AudioStop())

    def _caller(self, event: Event) -> Caller:
        if not isinstance(context := event.data.get("context") or {}, dict):
            raise Refusal("A transcript's context must be an object.")
        conversation = context.get("conversation_id")
        device = context.get("satellite_id") or context.get("device_id") or conversation
        code = str(event.data.get("language"))[:2].lower()
        return Caller(
            str(device), str(conversation), code if code in language.codes() else self._lang
        )

    async def _read(self) -> Event | None:
        """None if the other side has closed."""
        self._events += 1
        if self._events > _EVENTS_WITHOUT_SOUND:
            raise Refusal("Too many events.")
        try:
            async with asyncio.timeout(_FOR_AN_EVENT_S):
                event = await async_read_event(cast(asyncio.StreamReader, _Bounded(self._reader)))
        except TimeoutError:
            raise Refusal(f"No whole event came within {_FOR_AN_EVENT_S} seconds.") from None
        except (AttributeError, EOFError, LookupError, RecursionError, TypeError):
            raise Refusal("That is no Wyoming event.") from None
        if event and isinstance(event.type, str) and isinstance(event.data, dict):
            return event
        if event or not self._reader.at_eof():
            raise Refusal("That is no Wyoming event.")
        return None

    async def _write(self, message: Eventable) -> None:
        await asyncio.wait_for(async_write_event(message.event(), self._writer), _TO_BE_READ_S)


async def refuse(writer: asyncio.StreamWriter, why: str) -> None:
    with suppress(OSError):
        await asyncio.wait_for(async_write_event(Error(why, "refused").event(), writer), 1)


def _text_of(event: Event) -> str:
    if not isinstance(text := event.data.get("text"), str):
        raise Refusal("The event has no text.")
    return text


def _sound_of(event: Event) -> bytes:
    if not AudioChunk.is_type(event.type):
        return b""
    form, sound = tuple(map(event.data.get, ("rate", "width", "channels"))), event.payload or b""
    if form != _HEARD_AS or len(sound) % 2:
        raise Refusal(f"Sound must be {RATE} samples a second, of 16 bits, in one channel.")
    return sound


def _description() -> info.Info:
    ours = (_NAME, info.Attribution(_NAME, ""), True, _NAME, version(_NAME))
    spoken = language.codes()
    return info.Info(
        asr=[
            info.AsrProgram(
                *ours,
                [info.AsrModel(*ours, spoken)],
                requires_external_vad=False,
                prefers_auto_gain_enabled=False,
                prefers_noise_reduction_enabled=False,
            )
        ],
        handle=[info.HandleProgram(*ours, [info.HandleModel(*ours, spoken)])],
        tts=[
            info.TtsProgram(
                *ours, [info.TtsVoice(*ours, spoken)], supports_synthesize_streaming=True
            )
        ],
    )
