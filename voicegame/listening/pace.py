"""Whether this machine keeps up with Whisper. It is measured once, and noted beside the models."""

import os
import platform
import time
from contextlib import suppress

import numpy as np

from voicegame.audio.samples import RATE
from voicegame.listening.recogniser import Recogniser
from voicegame.models.catalogue import WHISPER
from voicegame.models.store import Store

KEEPS_UP_S = 0.5
"""For reading a second of sound. Any slower, and the readings of a long answer pile up."""
_TRIES = 3


def measure(whisper: Recogniser, store: Store) -> float:
    """The best of a few tries, so that one busy moment does not decide for good."""
    sound = np.random.default_rng(0).normal(0, 0.02, RATE).astype(np.float32)

    def reading_s() -> float:
        began = time.perf_counter()
        whisper.read_whole(sound)
        return time.perf_counter() - began

    seconds = min(reading_s() for _ in range(_TRIES))
    store.note(WHISPER, "pace", f"{_machine()} {seconds:.3f}")
    return seconds


def noted(store: Store) -> float | None:
    """A memory card may have moved to another machine."""
    machine, _, seconds = (store.noted(WHISPER, "pace") or "").rpartition(" ")
    with suppress(ValueError):
        return float(seconds) if machine == _machine() else None
    return None


def _machine() -> str:
    return f"{platform.node()} {platform.machine()} {os.cpu_count()}"
