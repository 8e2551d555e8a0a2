"""From the start of the program to its first word, with no speech cached. Linux only.

    ../shared/tools/virtual-room python -m benchmarks.pace.first_word [--runs 5] [--cached]

The loudspeaker is recorded, so the time includes the sound server's buffers. The processor time is
that of the game and its children up to that word.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np
import typer

from voicegame.audio.samples import ticks
from workshop.virtual_room import RAW, Usage

_LONGEST_S = 60
_AUDIBLE = 0.01
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}


def first_word(options: list[str], cache: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    record = ["parec", "-d", "speaker.monitor", *RAW]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(record, stdout=subprocess.PIPE) as loudspeaker,
    ):
        loudspeaker.stdout.read(4)
        began = time.monotonic()
        game = subprocess.Popen(
            [sys.executable, "-m", "voicegame", "play", *options],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env=os.environ | _AS_INSTALLED | {"VOICEGAME_HOME": home, "XDG_CACHE_HOME": cache},
        )
        try:
            while game.poll() is None and time.monotonic() < began + _LONGEST_S:
                block = np.frombuffer(loudspeaker.stdout.read(4 * ticks(0.01)), np.float32)
                if np.abs(block).max() > _AUDIBLE:
                    seconds, usage = time.monotonic() - began, Usage(game.pid)
                    usage.sample()
                    return seconds, sum(usage.cpu_s.values())
            raise SystemExit("The game said nothing.")
        finally:
            for process in (game, loudspeaker):
                process.terminate()
                process.wait()


def main(runs: int = 5, cached: bool = False, lang: str = "en", players: str = "Ann,Ben") -> None:
    """With --players "", the host asks who is playing."""
    options = ["--lang", lang, "--engine", "whisper", "--seed", "1"]
    options += ["--players", players] if players else []
    results = []
    with tempfile.TemporaryDirectory() as caches:
        first_word(options, caches)  # It reads the files into memory, and fills that cache.
        for run in range(runs):
            results.append(first_word(options, caches if cached else f"{caches}/{run}"))
            print("{:.2f} s, {:.2f} s of processor time".format(*results[-1]), flush=True)
    seconds, processor = map(statistics.median, zip(*results, strict=True))
    print(f"median: {seconds:.2f} s, {processor:.2f} s of processor time", end=", ")
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    typer.run(main)
