"""The folder .venv. A new one is built beside it, and takes its place only once it works."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import lock
import packages
from commands import Failure, WrongPython, ask, last_words

_PYTHON = Path("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
_PACKAGES = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"
_LEAST_ROOM_MB = 100
"""With less, venv itself may fail, and it does not say why."""


class Environment:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.python = self.folder / _PYTHON
        self._yard = root / ".setup"
        self._replaced = self._yard / "replaced"

    def stamped(self, name: str, state: str) -> bool:
        """The stamp alone will not do: the system may have removed or replaced our Python."""
        try:
            stamp = (self.folder / name).read_bytes()
        except OSError:
            return False
        return (
            stamp == state.encode() and not ask(self.python, "-Ic", "import voicegame").returncode
        )

    def stamp(self, name: str, state: str) -> None:
        (self.folder / name).write_bytes(state.encode())

    def starts_the_game(self) -> bool:
        return not ask(self.python, "-I", "-m", "voicegame", "--version").returncode

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Waits for any other set-up, and tidies up after one that was killed."""
        self._yard.mkdir(exist_ok=True)
        (self._yard / ".gitignore").write_text("*\n")
        with lock.held(self._yard / "lock"):
            self._tidy()
            try:
                yield
            finally:
                self._tidy()

    def build(self, python: Path, pins: Path) -> None:
        """Only while `locked`."""
        self._tidy()
        # A name of its own, since the pip of a set-up that was killed may still be writing.
        scratch = self._yard / f"new-{os.getpid()}"
        new = scratch / self.folder.name
        if (free_mb := shutil.disk_usage(self._yard).free // 10**6) < _LEAST_ROOM_MB:
            raise Failure(f"Only {free_mb} MB of the disk are free. {packages.MAKE_ROOM}")
        if (done := ask(python, "-I", "-m", "venv", new)).returncode:
            raise WrongPython(f"It cannot make an environment: {last_words(done)}")
        packages.install(new / _PYTHON, pins, self.root, scratch)
        _link(new, self.root, seen_from=new)
        if (done := ask(new / _PYTHON, "-I", "-m", "voicegame", "--version")).returncode:
            raise WrongPython(f"The game does not start: {last_words(done)}")
        # Python may be set to keep no bytecode, and each start would then compile all of it.
        ask(new / _PYTHON, "-m", "compileall", "-q", self.root / "voicegame")
        self._put_in_place(new)

    def _put_in_place(self, new: Path) -> None:
        _link(new, self.root, seen_from=self.folder)
        # Scripts name their Python by its path, and each quotes the folders above in its own way.
        old_name, new_name = os.fsencode(new.relative_to(self.root)), os.fsencode(new.name)
        for script in (*(new / _PYTHON).parent.iterdir(), new / "pyvenv.cfg"):
            if script.is_file() and not script.is_symlink() and old_name in script.read_bytes():
                script.write_bytes(script.read_bytes().replace(old_name, new_name))
        if sys.platform != "win32":
            os.sync()  # After a power cut, a stamp must not outlast the files that it vouches for.
        if os.path.lexists(self.folder):
            self.folder.rename(self._replaced)
        new.rename(self.folder)

    def _tidy(self) -> None:
        if os.path.lexists(self._replaced):
            if os.path.lexists(self.folder):
                # Once it is half deleted, it must never be put back.
                (rubbish := self._yard / f"new-{os.getpid()}").mkdir(exist_ok=True)
                self._replaced.rename(rubbish / "replaced")
            else:
                self._replaced.rename(self.folder)
        for scratch in self._yard.glob("new-*"):
            shutil.rmtree(scratch, ignore_errors=True)


def _link(venv: Path, root: Path, seen_from: Path) -> None:
    """pip links to the project by its full name in UTF-8, which Python may read in a code page."""
    for link in venv.glob(f"{_PACKAGES}/*voicegame*.pth"):
        link.write_text(os.path.relpath(root, seen_from / link.parent.relative_to(venv)) + "\n")
