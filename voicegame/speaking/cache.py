"""Rendered sentences on disk, so that the host starts at once on later evenings."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from voicegame.audio.samples import Samples, pcm16

_LARGEST_BYTES = 200_000_000


class Cache:
    """A cache that cannot be read or written only makes the voice slower."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> Samples | None:
        try:
            stored = np.load(self._path(key))
            self._path(key).touch()
        except (OSError, ValueError, EOFError):
            return None
        return np.asarray(stored / 32767, np.float32)

    def put(self, key: str, sound: Samples) -> None:
        unfinished = self._folder / f"{os.getpid()}.npy"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            np.save(unfinished, np.frombuffer(pcm16(sound), "<i2"))
            unfinished.replace(self._path(key))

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
