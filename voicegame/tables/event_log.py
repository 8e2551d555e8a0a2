"""The game as JSON lines, for scripts."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from voicegame.host.views import Display, Shown, View
from voicegame.listening.events import Listening, Pressed
from voicegame.problem import Problem
from voicegame.storage import private


@contextmanager
def event_log(path: Path, notify: Callable[[str], None]) -> Iterator[Display]:
    def append(view: View) -> None:
        if event := event_of(view):
            write(event)

    with json_lines(path, "events", notify) as write:
        yield append


@contextmanager
def json_lines(
    path: Path, flag: str, notify: Callable[[str], None]
) -> Iterator[Callable[[dict[str, object]], None]]:
    """A file that takes nothing at all stops the game. One that fills up later does not."""
    working: bool | None = None

    def failure(error: OSError) -> Problem:
        return Problem(f"Cannot write {path}: {error.strerror}. Choose another file for --{flag}.")

    def append(line: dict[str, object]) -> None:
        nonlocal working
        try:
            file.write(json.dumps(line, ensure_ascii=False).encode() + b"\n")
            working = True
        except OSError as error:
            if working is None:
                raise failure(error) from error
            if working:
                notify(f"Events are being left out of {path}: {error.strerror}.")
            working = False

    try:
        if not os.access(path, os.F_OK):  # One that is there may be meant for another's script.
            path.touch(private.FILE_MODE)
        file = path.open("ab", buffering=0)
    except OSError as error:
        raise failure(error) from error
    with file:
        yield append


def event_of(view: View) -> dict[str, object] | None:
    if isinstance(view, Pressed):
        return {"event": "ring", "seat": view.seat + 1}
    if isinstance(view, Listening):
        return {"event": "listening"}
    return view.event() if isinstance(view, Shown) else None
