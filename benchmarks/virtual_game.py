"""Plays the real program against recordings, and measures it from a recording of the room.

    ECHO=1 ../shared/tools/virtual-room python -m benchmarks.virtual_game ../shared/speech/en

Both sides are recorded, so the delays include the sound server's buffers in both directions. The
bell is timed at the loudspeaker, and again where its echo reaches the microphone.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil
import typer

from benchmarks.referee import truth
from benchmarks.speakers import by_speaker
from voicegame.audio import files
from voicegame.audio.samples import RATE, VOICE_RATE, convolve, loud_span, resample, ticks
from voicegame.bench.corpus import Part, read_manifest
from voicegame.locales import language
from voicegame.rules.fouls import Verdict
from voicegame.speaking import sounds

RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=20"]
_LONGEST_S = 900
IDLE_S = 10


class Recording:
    def __init__(self, source: str) -> None:
        self._parec = subprocess.Popen(["parec", "-d", source, *RAW], stdout=subprocess.PIPE)
        self._bytes = bytearray(self._parec.stdout.read(4))
        self._arrivals: list[tuple[int, float]] = []
        threading.Thread(target=self._record, daemon=True).start()

    def _record(self) -> None:
        while block := self._parec.stdout.read1():
            self._bytes += block
            self._arrivals.append((self.now, time.monotonic()))

    def began(self, near: int) -> float:
        """On the machine's clock, in samples, going by the blocks of the seconds around `near`."""
        return np.median([RATE * at - n for n, at in self._arrivals if abs(n - near) < ticks(2)])

    @property
    def now(self) -> int:
        return len(self._bytes) // 4

    def stop(self) -> np.ndarray:
        self._parec.terminate()
        self._parec.wait()
        return np.frombuffer(bytes(self._bytes[: 4 * self.now]), np.float32)


class Usage:
    """The peak memory and the CPU time of a process and its children."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self.cpu_s: dict[int, float] = {}
        self.peak_mb = 0.0

    def sample(self) -> None:
        with suppress(psutil.Error):
            family = [self._process, *self._process.children(recursive=True)]
            self.peak_mb = max(self.peak_mb, sum(p.memory_info().rss for p in family) / 1e6)
            self.cpu_s |= {p.pid: sum(p.cpu_times()[:2]) for p in family}


def answers(folder: Path, names: list[str]) -> tuple[dict[str, tuple[Iterator, Iterator]], str]:
    """For each player, short fouls and clean words that all differ, in a voice of their own that
    was not trained on."""
    clips = [clip for clip in read_manifest(folder) if clip.part is Part.HELD_OUT]
    vocabulary, voices = language.load(clips[0].lang).vocabulary, []
    for own in by_speaker([clip for clip in clips if " " not in clip.text]).values():
        fouls = [clip for clip in own if truth(clip) is Verdict.WORD]
        clean = {
            clip.text: clip
            for clip in own
            if truth(clip) is Verdict.CLEAN
            and not (clip.near_miss or vocabulary.command(clip.text))
        }
        voices += [(fouls, list(clean.values()))] if fouls and clean else []
    voices.sort(key=lambda voice: -len(voice[0]) * len(voice[1]))
    cycles = [(cycle(fouls), cycle(clean)) for fouls, clean in voices]
    return dict(zip(names, cycle(cycles))), clips[0].lang


def slow_down(pid: int, times: int) -> list[subprocess.Popen]:
    """Confines a process to one core, which busy loops then compete for."""
    rivals = [
        subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(times - 1)
    ]
    for confined in [pid, *(rival.pid for rival in rivals)] if rivals else []:
        psutil.Process(confined).cpu_affinity([0])
    return rivals


def events_of(game: subprocess.Popen, path: Path, usage: Usage) -> Iterator[dict]:
    """After a long wait comes one of our own, on which a player may say it again."""
    deadline, last = time.monotonic() + _LONGEST_S, time.monotonic()
    with path.open() as log:
        while (line := log.readline()) or game.poll() is None:
            if line:
                yield json.loads(line)
                last = time.monotonic()
            elif time.monotonic() > last + IDLE_S and time.monotonic() < deadline:
                yield {"event": "idle"}
                last = time.monotonic()
            elif time.monotonic() > deadline:
                raise TimeoutError("The game did not end.")
            else:
                usage.sample()
                time.sleep(0.1)


def find(sound: np.ndarray, room: np.ndarray, after: int) -> int:
    stretch = room[after : after + len(sound) + ticks(4)]
    return after + int(np.argmax(convolve(stretch, sound[::-1])[len(sound) - 1 :]))


def first_sound(room: np.ndarray, after: int) -> int:
    return after + int(np.argmax(np.abs(room[after:]) > 0.01))


def main(
    speech: Path,
    to: int = 2,
    engine: str = "whisper",
    slower: int = 1,
    players: str = "Ann,Ben",
    clean_cards: int = 1,
) -> None:
    """Card 1 ends in a word at its second question, card 2 in silence, and the next is clean, or
    the next few. All others end in a word at once."""
    voices, lang = answers(speech, players.split(","))
    said, log, traps, card, question = [], [], [], 0, 0
    recording, loudspeaker = Recording("microphone"), Recording("speaker.monitor")
    with tempfile.NamedTemporaryFile() as events, tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "voicegame", "play", "--lang", lang, "--engine", engine]
        command += ["--players", players, "--to", str(to), "--seed", "1", "--events", events.name]
        started = recording.now
        game = subprocess.Popen(
            command, stdout=sys.stderr, env=os.environ | {"VOICEGAME_HOME": home}
        )
        usage = Usage(game.pid)
        rivals = slow_down(game.pid, slower)
        try:
            for event in events_of(game, Path(events.name), usage):
                log.append(event)
                if event["event"] == "score":
                    card, question = card + 1, 0
                elif event["event"] == "question":
                    fouls, clean = voices[event["player"]]
                    said = [one for one in said if len(one) == 4]  # Or it has come again.
                    traps += [said[-1][2]] if "trap" in event else []
                elif event["event"] == "ruling" and said and len(said[-1]) == 3:
                    said[-1].append(event["verdict"])
                elif event["event"] == "menu":
                    raise RuntimeError(f"Something was misheard as a command: {log[-5:]}")
                elif event["event"] == "fault" and said and len(said[-1]) == 3:
                    said.pop()  # The question comes again.
                    question -= 1
                elif event["event"] == "listening":
                    question += 1
                    if card != 2:
                        clip = next(
                            fouls
                            if card > 2 + clean_cards or (card == 1 and question > 1)
                            else clean
                        )
                        sound = files.read(clip.path)
                        said.append([clip, sound, recording.now])
                        subprocess.run(["paplay", "-d", "people", *RAW], input=sound.tobytes())
        finally:
            for process in (game, *rivals):
                process.terminate()
                process.wait()
            room, played = recording.stop(), loudspeaker.stop()
    bell = resample(sounds.bell(), VOICE_RATE, RATE)
    bells, echoes, gaps, follow_ups = [], [], [], []
    for clip, sound, at, verdict in (one for one in said if len(one) == 4):
        start = find(sound, room, at)
        end = start + loud_span(sound)[1]
        if verdict == "word" and truth(clip) is Verdict.WORD:
            later = round(loudspeaker.began(start) - recording.began(start))
            bells.append(find(bell, played, start - later) + later - end)
            echoes.append(find(bell, room, start) - end)
        elif verdict == "clean":
            gaps.append(first_sound(room, start + len(sound) + 1) - end)
            follow_ups += gaps[-1:] if at in traps else []
    print(
        json.dumps(
            {
                "status": game.returncode,
                "first_word_s": round((first_sound(room, started) - started) / RATE, 2),
                "bell_median_ms": round(1000 * np.median(bells) / RATE) if bells else None,
                "bell_ms": sorted(round(1000 * delay / RATE) for delay in bells),
                "bell_echo_ms": sorted(round(1000 * delay / RATE) for delay in echoes),
                "next_question_ms": sorted(round(1000 * gap / RATE) for gap in gaps),
                "follow_up_ms": sorted(round(1000 * gap / RATE) for gap in follow_ups),
                "peak_mb": round(usage.peak_mb),
                "cores": round(sum(usage.cpu_s.values()) * RATE / (len(room) - started), 3),
                "verdicts": [event["verdict"] for event in log if event["event"] == "ruling"],
                "heard": [event["heard"] for event in log if event["event"] == "ruling"],
                "last_events": log[-2:],
            }
        )
    )


if __name__ == "__main__":
    typer.run(main)
