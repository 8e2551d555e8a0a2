"""Where an engine writes a line while it renders it. The line may hold a name or an answer."""

import tempfile
import time
from contextlib import suppress
from pathlib import Path

from voicegame.problem import Problem

LINE = "line.wav"
_IN_MEMORY = Path("/dev/shm")
_STALE_S = 60
"""No rendering may take so long."""

Folder = tempfile.TemporaryDirectory[str]


def folder() -> Folder:
    """In memory where possible, so that a full disk does not strike the host dumb."""
    with suppress(OSError):
        return Folder(dir=_IN_MEMORY, ignore_cleanup_errors=True)
    try:
        return Folder(ignore_cleanup_errors=True)
    except OSError as error:
        raise Problem("there is no room for temporary files") from error


def sweep() -> None:
    """Removes the lines of programs that were killed while they rendered."""
    with suppress(OSError):
        for place in (_IN_MEMORY, Path(tempfile.gettempdir())):
            for left in place.glob("tmp????????"):
                _remove_if_stale(left / LINE)


def _remove_if_stale(line: Path) -> None:
    with suppress(OSError):
        if time.time() - line.stat().st_mtime > _STALE_S and [*line.parent.iterdir()] == [line]:
            line.unlink()
            line.parent.rmdir()
