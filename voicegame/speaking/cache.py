"""Rendered sentences. Impersonal ones go to disk, so that the host starts at once on later
evenings. All others stay in memory."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import Samples, pcm16
from voicegame.storage import private

_LARGEST_BYTES = 200_000_000
_LARGEST_IN_MEMORY_BYTES = 16_000_000
"""Six minutes of speech: the lines with names that come again, and a whole round's reveal."""


class Cache:
    """A cache that cannot be read or written only makes the voice slower."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._in_memory: dict[str, NDArray[np.int16]] = {}
        """What was last said comes last."""
        self._lock = threading.Lock()

    def get(self, key: str) -> Samples | None:
        with self._lock:
            if (stored := self._in_memory.pop(key, None)) is not None:
                self._in_memory[key] = stored
        if stored is None:
            try:
                stored = np.load(self._path(key))
                self._path(key).touch()
            except (OSError, ValueError, EOFError):
                return None
        return np.asarray(stored / 32767, np.float32)

    def remember(self, key: str, sound: Samples) -> None:
        """In memory only."""
        with self._lock:
            self._in_memory[key] = np.frombuffer(pcm16(sound), "<i2")
            while sum(each.nbytes for each in self._in_memory.values()) > _LARGEST_IN_MEMORY_BYTES:
                del self._in_memory[next(iter(self._in_memory))]

    def store(self, key: str, sound: Samples) -> None:
        """On disk, or else in memory."""
        unfinished = self._folder / f"{os.getpid()}.npy"
        try:
            private.create(unfinished)
            np.save(unfinished, np.frombuffer(pcm16(sound), "<i2"))
            unfinished.replace(self._path(key))
        except OSError:
            self.remember(key, sound)

    def prune(self) -> None:
        """Drops what has not been said for the longest time."""
        with suppress(OSError):
            stored = [(path.stat(), path) for path in self._folder.glob("*.npy")]
            total = 0
            for status, path in sorted(stored, key=lambda pair: -pair[0].st_mtime):
                total += status.st_size
                if total > _LARGEST_BYTES:
                    path.unlink()

    def _path(self, key: str) -> Path:
        digest = hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()
        return self._folder / f"{digest[:32]}.npy"
