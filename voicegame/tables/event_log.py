"""The game as JSON lines, for scripts."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from voicegame.host.views import (
    Asked,
    FaultChanged,
    GameOver,
    GameView,
    Invitation,
    Offered,
    Prompted,
    Scores,
    View,
    Waiting,
)
from voicegame.listening.events import Listening, Pressed
from voicegame.problem import Problem
from voicegame.tables.table import Display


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
        file = path.open("ab", buffering=0)
    except OSError as error:
        raise failure(error) from error
    with file:
        yield append


def event_of(view: View) -> dict[str, object] | None:
    match view:
        case Asked():
            return {
                "event": "question",
                "player": view.answerer,
                "text": view.question,
                "may_ring": view.ringers,
            }
        case Offered() if view.menu:
            return {"event": "menu", "menu": view.menu, "choices": view.choices}
        case Listening():
            return {"event": "listening"}
        case GameView():
            return view.event()
        case Prompted() if view.name:
            return {"event": "turn", "player": view.name, "wanted": view.wanted}
        case Invitation():
            return {
                "event": "phones",
                "url": view.link,
                "screen": view.screen_link,
                "code": view.code,
            }
        case Pressed():
            return {"event": "ring", "seat": view.seat + 1}
        case Waiting():
            return {"event": "waiting"}
        case FaultChanged():
            return {"event": "cleared" if view.cleared else "fault", "fault": view.fault}
        case Scores():
            return {"event": "score", "scores": view.scores}
        case GameOver():
            return {"event": "game_over", "winners": view.winners}
    return None
