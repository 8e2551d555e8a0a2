"""The last faults and crashes, for `doctor --report`.

Only their kind and their place in the code are kept. Their texts quote cards, names and paths.
"""

import errno
import faulthandler
import hashlib
import json
import re
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from voicegame import folders
from voicegame.problem import Problem
from voicegame.storage import private

_KEPT = 30
_FRAMES, _CAUSES = 8, 4
_FATAL = re.compile(r"^(?:Fatal Python error|Windows fatal exception): ([\w -]+)", re.MULTILINE)
_DUMPED_FRAME = re.compile(r'[/\\](\w+)\.py", line (\d+) in ([\w<>]+)$', re.MULTILINE)

Entry = dict[str, Any]


def note(kind: str, error: BaseException) -> None:
    """A record that cannot be written is no reason to stop a game."""
    _add(kind, described(error), datetime.now(UTC))


def latest() -> list[Entry]:
    """The newest comes last."""
    _take_in_the_dump()
    return _stored()


def described(error: BaseException | None) -> list[Entry]:
    """The error, and then what caused it. The innermost place comes first."""
    chain: list[Entry] = []
    while error and len(chain) < _CAUSES:
        places = [
            f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        code = errno.errorcode.get(error.errno or 0, "") if isinstance(error, OSError) else ""
        name = f"{type(error).__name__} {code}".strip()
        chain.append({"error": name, "at": places[::-1][:_FRAMES]})
        error = error.__cause__ or error.__context__
    return chain


@contextmanager
def watching() -> Iterator[None]:
    """Notes a Problem that ends the game. A crash in a native library can only leave a dump,
    which is read the next time."""
    _take_in_the_dump()
    with ExitStack() as stack:
        with suppress(OSError):
            if not faulthandler.is_enabled():
                private.create(_dump())
                stack.callback(_remove_the_dump)  # Windows also dumps what a library outlives.
                faulthandler.enable(stack.enter_context(_dump().open("ab")), all_threads=False)
                stack.callback(faulthandler.disable)
        try:
            yield
        except Problem as problem:
            note("stopped", problem)
            raise


def _take_in_the_dump() -> None:
    with suppress(OSError):
        *before, text = _FATAL.split(_dump().read_text("ascii", "replace"))
        if before:
            places = [f"{file}:{line} {name}" for file, line, name in _DUMPED_FRAME.findall(text)]
            when = datetime.fromtimestamp(_dump().stat().st_mtime, UTC)
            _add("crash", [{"error": before[-1], "at": places[:_FRAMES]}], when)
            _dump().write_bytes(b"")


def _remove_the_dump() -> None:
    with suppress(OSError):
        _dump().unlink()


def _add(kind: str, errors: list[Entry], when: datetime) -> None:
    """A fault that keeps coming is counted, so that it does not push out the others."""
    what = {"kind": kind, "version": version("voicegame"), "errors": errors}
    stored = _stored()
    others = [entry for entry in stored if not what.items() <= entry.items()]
    times = 1 + sum(entry["times"] for entry in stored if entry not in others)
    entry = {"last": when.isoformat(timespec="minutes"), "times": times, **what}
    with suppress(OSError):
        private.write(folders.faults(), json.dumps([*others, entry][-_KEPT:], indent=1).encode())


def _stored() -> list[Entry]:
    try:
        stored = json.loads(folders.faults().read_bytes())
        return [entry | {"times": int(entry["times"])} for entry in stored]
    except (OSError, ValueError, TypeError, KeyError):
        return []


def _dump() -> Path:
    """It stays open, so it is kept off the data folder's disk, which may be a stick."""
    name = hashlib.sha256(bytes(folders.home().absolute())).hexdigest()[:16]
    return folders.crash_dumps() / f"{name}.txt"
