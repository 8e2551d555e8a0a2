"""Runs a pipeline as Home Assistant does, stage by stage, faster than real time."""

import asyncio
from dataclasses import dataclass

import numpy as np
from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.handle import Handled
from wyoming.tts import (
    Synthesize,
    SynthesizeChunk,
    SynthesizeStart,
    SynthesizeStop,
    SynthesizeStopped,
)

from voicegame.audio.samples import RATE, Samples, from_pcm16, pcm16, silence, ticks

_PIECE = ticks(0.25)


@dataclass
class Run:
    transcript: str
    reply: str
    goes_on: bool
    sound: Samples


@dataclass
class Speaker:
    port: int
    lang: str = "en"
    device: str = "kitchen"
    conversation: str = "first"
    stops: bool = False
    """Its microphone, as soon as all has been said."""

    async def run(self, said: Samples | None = None) -> Run:
        transcript = await self.hear(silence(0) if said is None else said)
        handled = await self.handle(transcript)
        sound = await self.speak(handled.text) if handled.text else silence(0)
        return Run(transcript, handled.text, bool(handled.continue_conversation), sound)

    def client(self) -> AsyncTcpClient:
        return AsyncTcpClient("127.0.0.1", self.port)

    async def hear(self, said: Samples) -> str:
        """Quiet follows, for as long as the host listens."""

        async def talk(ahead: Samples) -> None:
            while len(ahead) or not self.stops:
                now, ahead = np.pad(ahead[:_PIECE], (0, _PIECE))[:_PIECE], ahead[_PIECE:]
                await client.write_event(AudioChunk(RATE, 2, 1, pcm16(now)).event())
                await asyncio.sleep(0.005)
            await client.write_event(AudioStop().event())

        async with self.client() as client:
            await client.write_event(Transcribe(language=self.lang).event())
            await client.write_event(AudioStart(RATE, 2, 1).event())
            talking = asyncio.create_task(talk(np.concatenate([silence(ticks(0.4)), said])))
            transcript = await client.read_event()
            talking.cancel()
        return Transcript.from_event(transcript).text

    async def handle(self, text: str) -> Handled:
        context = {"device_id": self.device, "conversation_id": self.conversation}
        async with self.client() as client:
            await client.write_event(Transcript(text, context, self.lang).event())
            return Handled.from_event(await client.read_event())

    async def speak(self, text: str) -> Samples:
        sound = b""
        async with self.client() as client:
            for message in (
                SynthesizeStart(),
                SynthesizeChunk(text),
                Synthesize(text),
                SynthesizeStop(),
            ):
                await client.write_event(message.event())
            while not SynthesizeStopped.is_type((event := await client.read_event()).type):
                sound += event.payload or b""
        return from_pcm16(sound)
