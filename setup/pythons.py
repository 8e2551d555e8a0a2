"""The Pythons that this machine has. Only pip can tell which of them the packages fit."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from commands import ask

OLDEST = (3, 11)
ADVISED = (3, 13)
"""The newest with wheels on every system that we support. It words the advice, and bars none."""

_NAME = re.compile(r"python(3(\.\d+)?)?(\.exe)?", re.IGNORECASE)
_DESCRIBE_YOURSELF = """
import json, os, platform, struct, sys, sysconfig
def lacks(module):
    try: __import__(module)
    except ImportError: return True
mac = platform.mac_ver()[0]
print(json.dumps(dict(
    home=os.path.realpath(sys.base_prefix),
    version=sys.version_info[:2],
    build="free-threaded" if sysconfig.get_config_var("Py_GIL_DISABLED") else
        platform.python_implementation().replace("CPython", ""),
    platform="macOS %s %s" % (mac, platform.machine()) if mac else sysconfig.get_platform(),
    libc=" ".join(platform.libc_ver()).strip(),
    bits=8 * struct.calcsize("P"),
    lacks=list(filter(lacks, ["ensurepip", "ssl", "zlib", "ctypes", "sqlite3"])),
)))
"""


@dataclass(frozen=True)
class Python:
    """Two are equal if they are one installation, reached by links, shims or an environment."""

    path: Path = field(compare=False)
    home: str
    version: tuple[int, ...]
    build: str
    """Empty for the usual CPython."""
    platform: str
    libc: str
    bits: int
    lacks: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"Python {_dotted(self.version)} {self.build}".strip()

    @property
    def system(self) -> str:
        return ", ".join(filter(None, [self.platform, f"{self.bits}-bit", self.libc]))

    @property
    def is_usual(self) -> bool:
        """Whether the packages are known to fit this version on this kind of system."""
        return OLDEST <= self.version <= ADVISED and not self.build and _fits_the_system(self)

    def defect(self) -> str | None:
        """Why it is no use to try this one."""
        if self.version < OLDEST:
            return f"voicegame needs Python {_dotted(OLDEST)} or newer."
        if self.lacks:
            return f"It lacks the module {', '.join(self.lacks)}."
        return None


def found(*also: Path) -> Iterator[Python]:
    """Each once, in the order of the PATH. They are started only as they are needed."""
    seen = set()
    for path in _paths(also):
        python = _described(path)
        if python and python not in seen:
            seen.add(python)
            yield python


def advice(failed: list[Python]) -> str:
    """The way out when none of these would do."""
    windows = any(python.platform.startswith("win") for python in failed)
    wanted = f"Python {_dotted(ADVISED)}"
    usual = [python for python in failed if python.is_usual]
    if windows and not usual:
        return f'Install {wanted} from python.org in its "64-bit" build, also on an Arm machine.'
    if failed and all(_is_32_bit(python) for python in failed):
        return (
            "The speech libraries have no 32-bit builds, and another version of Python will not "
            "help. Install a 64-bit system and its Python, such as the 64-bit Raspberry Pi OS."
        )
    if usual and all(python.lacks == ("ensurepip",) for python in usual):
        return f"On Debian, run: sudo apt-get install python{_dotted(usual[0].version)}-venv"
    if (failed and not any(map(_fits_the_system, failed))) or any(not p.lacks for p in usual):
        return (
            "The cause is this system, not the version of Python. voicegame needs a 64-bit x86 "
            "or Arm machine with Linux as new as Debian 12 (with glibc), macOS 13 or Windows 10."
        )
    return (
        f"Install {wanted} beside what you have: from python.org, with your package manager, "
        f"or with `uv python install {_dotted(ADVISED)}`. Then run this again."
    )


def _is_32_bit(python: Python) -> bool:
    """A 32-bit Raspberry Pi OS may run on a 64-bit kernel, and then calls itself aarch64."""
    return python.bits == 32 or bool(re.search(r"armv\dl|i\d86", python.platform))


def _fits_the_system(python: Python) -> bool:
    if python.platform.startswith("linux") and not python.libc.startswith("glibc"):
        return False
    if re.match(r"macOS (10\.(?!16)|11|12)", python.platform):  # Old builds call any new one 10.16.
        return False
    known = re.fullmatch(r"linux-(x86_64|aarch64)|macOS .*|win-amd64", python.platform)
    return bool(known) and python.bits == 64


def _paths(also: tuple[Path, ...]) -> Iterator[Path]:
    for folder in filter(None, os.get_exec_path()):
        yield from _in(Path(folder))
    yield from also
    yield Path(sys.executable)
    if sys.platform == "win32":
        yield from map(Path, re.findall(r"[A-Za-z]:\\.*\.exe", ask("py", "-0p").stdout))
        return
    home = Path(os.environ.get("HOME") or "/")
    pyenv = Path(os.environ.get("PYENV_ROOT") or home / ".pyenv") / "versions"
    uv = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share") / "uv/python"
    for versions in (pyenv, uv):
        yield from _newest_first(versions, "*/bin/python3")


def _in(folder: Path) -> list[Path]:
    """The folder's default first."""
    paths = [path for path in _newest_first(folder, "python*") if _NAME.fullmatch(path.name)]
    return sorted(paths, key=lambda path: bool(re.search(r"\d\.\d", path.name)))


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    try:
        paths = list(folder.glob(pattern))
    except OSError:
        return []
    return sorted(paths, key=lambda p: [*map(int, re.findall(r"\d+", str(p)))], reverse=True)


def _described(path: Path) -> Python | None:
    """None for what only looks like a Python 3, such as a stub of pyenv or the Microsoft Store."""
    try:
        told = json.loads(ask(path, "-I", "-c", _DESCRIBE_YOURSELF).stdout.splitlines()[-1])
    except (IndexError, ValueError):
        return None
    told.update(version=tuple(told["version"]), lacks=tuple(told["lacks"]))
    return Python(path, **told)


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
