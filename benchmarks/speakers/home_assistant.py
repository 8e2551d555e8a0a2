"""Each game in each language through a real Home Assistant, started by the blueprint.

    python -m benchmarks.speakers.home_assistant ../shared/speech PYTHON FOLDER

PYTHON is 3.14.2 or newer, and FOLDER gets Home Assistant's environment of 1 GB. It needs ffmpeg.
The microphone runs in real time. Replies are fetched as a speaker does, and not waited out.
"""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import numpy as np
import typer

from voicegame.audio.samples import RATE, loud_span, pcm16, silence, ticks
from voicegame.locales import language
from workshop.family import Guessers
from workshop.recorded_players import Slippers
from workshop.voices import sound_of

_HERE = Path(__file__).parent
_BLUEPRINT = _HERE.parents[1] / "home-assistant" / "voicegame.yaml"
_PIECE = ticks(0.01)
_HISS = 1e-4


class Speaker:
    def __init__(self, session, socket, events) -> None:
        self._session, self._socket, self._events = session, socket, events
        self.bells_ms: list[int] = []
        self.log: list[dict] = []
        self.pipeline_events: list[dict] = []

    async def play(self, lang: str, players) -> None:
        await self._socket.send_json(
            {"type": "sentence", "text": language.load(lang).choices["wake"][0], "lang": lang}
        )
        await self._fetch((await self._next("announce"))["url"])
        await self._socket.send_json({"type": "announced"})
        while await self._run(players):
            pass

    async def assistant(self, **choose: str) -> str:
        await self._socket.send_json({"type": "assistant", **choose})
        return (await self._next("assistant"))["data"]

    async def _run(self, players) -> bool:
        await self._socket.send_json({"type": "listen"})
        self._word_ended, rulings = 0.0, len(self._bells())
        talking = asyncio.create_task(self._talk(players))
        await self._next("stt-end")
        talking.cancel()
        outcome = (await self._next("intent-end"))["data"]["intent_output"]
        if outcome["response"]["speech"].get("plain", {}).get("speech"):
            first, sound = await self._fetch(
                (await self._next("tts-end"))["data"]["tts_output"]["url"]
            )
            self._follow(players)
            if len(self._bells()) > rulings:
                assert _begins_with_the_bell(sound)
                self.bells_ms.append(round(1000 * (first - self._word_ended)))
        await self._socket.send_json({"type": "played"})
        return outcome["continue_conversation"]

    async def _talk(self, players) -> None:
        began, ahead, hiss = time.monotonic(), silence(0), np.random.default_rng(0)
        for piece in count(1):
            for sound in self._follow(players):
                start = began + (piece - 1) * _PIECE / RATE + len(ahead) / RATE + 0.5
                self._word_ended = start + loud_span(sound)[1] / RATE
                ahead = np.concatenate([ahead, silence(ticks(0.5)), sound])
            await asyncio.sleep(began + piece * _PIECE / RATE - time.monotonic())
            now, ahead = np.pad(ahead[:_PIECE], (0, _PIECE))[:_PIECE], ahead[_PIECE:]
            await self._socket.send_bytes(pcm16(now + hiss.normal(0, _HISS, _PIECE)))

    def _follow(self, players) -> list:
        new = [json.loads(line) for line in self._events]
        self.log += new
        return [sound_of(said) for event in new for said in players.react(event)]

    def _bells(self) -> list[dict]:
        return [
            e for e in self.log if e["event"] == "ruling" and e["verdict"] == "word" and e["rung"]
        ]

    async def _next(self, kind: str) -> dict:
        while (event := await self._socket.receive_json(timeout=150))["type"] != kind:
            assert event["type"] != "error", event
            self.pipeline_events.append(event)
        self.pipeline_events.append(event)
        return event

    async def _fetch(self, url: str) -> tuple[float, np.ndarray]:
        """When its first sound arrived, and all of it at 48 kHz."""
        flac, arrivals = b"", []
        async with self._session.get(urlsplit(url).path) as response:
            async for data in response.content.iter_any():
                flac += data
                arrivals.append((len(flac), time.monotonic()))
        decode = ["ffmpeg", "-v", "error", "-i", "-", "-f", "f32le", "-"]
        raw = subprocess.run(decode, input=flac, capture_output=True, check=True).stdout
        return next(at for size, at in arrivals if size > _header(flac)), np.frombuffer(raw, "f")


def _header(flac: bytes) -> int:
    end, last = 4, False
    while not last:
        last, end = flac[end] & 0x80, end + 4 + int.from_bytes(flac[end + 1 : end + 4])
    return end


def _begins_with_the_bell(sound: np.ndarray) -> bool:
    """Its lowest partial, in the first 50 ms."""
    return abs(np.abs(np.fft.rfft(sound[:2400])).argmax() * 20 - 1480) <= 20


def _install(python: Path, folder: Path) -> Path:
    if not (folder / "installed").exists():
        subprocess.run([python, "-m", "venv", folder], check=True)
        pip = [folder / "bin" / "python", "-m", "pip", "install", "-q"]
        subprocess.run([*pip, (_HERE / "home.txt").read_text().split()[0]], check=True)
        (constraints,) = folder.glob("lib/*/site-packages/homeassistant/package_constraints.txt")
        subprocess.run([*pip, "-c", constraints, "-r", _HERE / "home.txt"], check=True)
        (folder / "installed").touch()
    return folder / "bin" / "python"


async def _games(speech: Path, port: int, home: Path, games: list[str]) -> None:
    with (home / "events").open() as events:
        async with (
            aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
            session.ws_connect("/speaker") as socket,
        ):
            speaker = Speaker(session, socket, events)
            await asyncio.sleep(32)
            print(f"after a restart in mid-game, the assistant is {await speaker.assistant()!r}")
            await speaker.assistant(choose="Usual")
            for lang, game in (each.split(":") for each in games):
                spoken, began = language.load(lang), len(speaker.log)
                players = Guessers(spoken) if game == "bluff" else Slippers(spoken, speech)
                await speaker.play(lang, players)
                cached, during = len([*home.glob("tts/*")]), await speaker.assistant()
                await asyncio.sleep(5)
                log = speaker.log[began:]
                winners = [event["winners"] for event in log if event["event"] == "game_over"]
                print(
                    f"{lang} {game}: {winners} won,",
                    f"{sum(e['event'] == 'fault' for e in log)} faults,",
                    f"assistant {during!r}, then {await speaker.assistant()!r},",
                    f"{cached} files of speech, then {len([*home.glob('tts/*')])}",
                    flush=True,
                )
    print(f"bell: median {np.median(speaker.bells_ms or [0]):.0f} ms of {sorted(speaker.bells_ms)}")
    texts = set(
        re.findall(
            r'"(?:text|speech|intent_input|tts_input)": "([^"]*)"',
            json.dumps(speaker.pipeline_events),
        )
    )
    print(
        "texts in the pipeline, besides tokens:",
        [t for t in texts if not re.fullmatch(r"voicegame \w{16}", t)],
    )
    logged = (home / "home-assistant.log").read_text()
    names = [name for code in language.codes() for name in language.load(code).animals]
    print("players' names in its debug log:", sum(map(logged.count, names)))
    print("its errors:", *re.findall(r"^(?:ERROR|WARNING).*", logged, re.MULTILINE), sep="\n")


def main(
    speech: Path,
    python: Path,
    folder: Path,
    engine: str = "parakeet",
    games: str = "en:yes-no,de:yes-no,en:bluff,de:bluff",
) -> None:
    its_python = _install(python, folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (blueprints := home / "blueprints" / "automation").mkdir(parents=True)
        shutil.copy(_BLUEPRINT, blueprints)

        def started(*command: object) -> str:
            environment = os.environ | {"VOICEGAME_HOME": str(home / "game"), "PYTHONPATH": ""}
            process = subprocess.Popen(
                [*map(str, command)], stdout=subprocess.PIPE, text=True, env=environment
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process.stdout.readline()

        (home / "events").touch()
        flags = ["--wyoming", "tcp://127.0.0.1:0", "--engine", engine, "--events", home / "events"]
        (wyoming_port,) = re.findall(
            r"port (\d+)", started(sys.executable, "-m", "voicegame", "serve", *flags)
        )
        print(
            "the blueprint's automation is",
            started(its_python, "-P", _HERE / "home.py", home, port, wyoming_port),
            end="",
        )
        try:
            asyncio.run(_games(speech, port, home, games.split(",")))
        except (AssertionError, TimeoutError, aiohttp.ClientError):
            print((home / "home-assistant.log").read_text()[-6000:])
            raise


if __name__ == "__main__":
    typer.run(main)
