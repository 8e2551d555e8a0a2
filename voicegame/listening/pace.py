"""Whether this machine keeps up with an engine. It is measured once, and noted by the models."""

import os
import platform
import time
from contextlib import suppress

import numpy as np
import psutil

from voicegame.audio.samples import RATE
from voicegame.listening.parameters import MACHINES
from voicegame.listening.recogniser import Recogniser
from voicegame.models.catalogue import Engine
from voicegame.models.store import Store


def keeps_up(engine: Engine, seconds: float) -> bool:
    return seconds <= (MACHINES.parakeet_s if engine is Engine.PARAKEET else MACHINES.whisper_s)


def has_the_memory_for_parakeet() -> bool:
    return psutil.virtual_memory().total >= MACHINES.parakeet_memory


def promises_parakeet(whisper_s: float) -> bool:
    """Before it is downloaded. It takes several times as long as Whisper: seven with AVX2."""
    return has_the_memory_for_parakeet() and keeps_up(Engine.PARAKEET, 5 * whisper_s)


def measure(engine: Engine, recogniser: Recogniser, store: Store) -> float:
    """Seconds for a second of sound. The best of a few tries, so that no busy moment decides."""
    sound = np.random.default_rng(0).normal(0, 0.02, RATE).astype(np.float32)

    def reading_s() -> float:
        began = time.perf_counter()
        recogniser.read_whole(sound)
        return time.perf_counter() - began

    seconds = min(reading_s() for _ in range(3))
    store.note(engine, "pace", f"{_machine()} {seconds:.3f}")
    return seconds


def noted(engine: Engine, store: Store) -> float | None:
    """A memory card may have moved to another machine."""
    machine, _, seconds = (store.noted(engine, "pace") or "").rpartition(" ")
    with suppress(ValueError):
        return float(seconds) if machine == _machine() else None
    return None


def _machine() -> str:
    return f"{platform.node()} {platform.machine()} {os.cpu_count()}"
