"""Has an SVG drawn in a child process: a few lines of one can take any time, memory or stack."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import lru_cache

import psutil

from voicegame.pictures import resvg_process

LONGEST_S = 10
MOST_MB = 500

_LOOK_EVERY_S = 0.05


class TooIntricate(Exception):
    pass


@lru_cache(maxsize=64)  # The decks of all languages share our drawings.
def png(drawing: str, side: int) -> bytes:
    command, pipe = [sys.executable, "-P", resvg_process.__file__, str(side)], subprocess.PIPE
    end = time.monotonic() + LONGEST_S
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child,
        ThreadPoolExecutor(1) as pool,
    ):
        drawn = pool.submit(child.communicate, drawing.encode())
        try:
            while not wait([drawn], _LOOK_EVERY_S).done:
                if time.monotonic() > end or _megabytes(child.pid) > MOST_MB:
                    raise TooIntricate
        finally:
            child.kill()
    if child.returncode:
        raise ValueError if child.returncode == resvg_process.DAMAGED else TooIntricate
    return drawn.result()[0]


def _megabytes(pid: int) -> float:
    """On Windows, a virtual environment's Python starts the real one."""
    with suppress(psutil.Error):
        child = psutil.Process(pid)
        return sum(p.memory_info().rss for p in (child, *child.children())) / 1e6
    return 0
