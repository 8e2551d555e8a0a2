"""Records the virtual room, and watches the real program that plays in it."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from voicegame.audio.samples import RATE, ticks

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
