"""After a power cut, a rename can outlast the data that was written before it."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def put_in_place(folder: Path, target: Path) -> None:
    for path in (*folder.rglob("*"), folder):
        _sync(path)
    folder.rename(target)
    _sync(target.parent)


def _sync(path: Path) -> None:
    if path.is_file():
        with path.open("r+b") as file:  # Windows syncs only what is open for writing.
            os.fsync(file.fileno())
    elif sys.platform != "win32":
        descriptor = os.open(path, os.O_RDONLY)
        with suppress(OSError):  # Some network and memory-card file systems cannot.
            os.fsync(descriptor)
        os.close(descriptor)
