"""One set-up at a time. The system lets go of the lock however we end."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from commands import say


@contextmanager
def held(path: Path) -> Iterator[None]:
    with path.open("a") as file:
        if not _taken(file):
            say("Waiting for another set-up in this folder.")
            while not _taken(file):
                time.sleep(0.2)
        yield


def _taken(file: IO[str]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network folders have no locks.
    return True
