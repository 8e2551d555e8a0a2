"""Files and folders that only this user can read. On Windows, the user's profile sees to that."""

import stat
from contextlib import suppress
from pathlib import Path

from voicegame.text_files import replace_file

FILE_MODE = 0o600
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_folder(folder: Path) -> None:
    """One that is already there stays as it is: it may be shared for other things."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def create(path: Path) -> None:
    """An empty file, unless there is one."""
    if not path.exists():
        make_folder(path.parent)
        path.touch(FILE_MODE)


def write(path: Path, data: bytes) -> None:
    """Whole or not at all, and at no moment readable by others."""
    make_folder(path.resolve().parent)
    replace_file(path, data, FILE_MODE)


def restrict(path: Path) -> None:
    """Shuts other users out, where the file is ours and its disk knows of users."""
    with suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
            path.chmod(mode & ~_OTHERS)
