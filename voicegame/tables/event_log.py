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
    """A file that takes nothing at all stops the game. One that fills up later does not."""
    working: bool | None = None

    def failure(error: OSError) -> Problem:
        return Problem(f"Cannot write {path}: {error.strerror}. Choose another file for --events.")

    def append(view: View) -> None:
        nonlocal working
        if event := event_of(view):
            try:
                file.write(json.dumps(event, ensure_ascii=False).encode() + b"\n")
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
