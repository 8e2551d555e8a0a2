"""The game as JSON lines, for scripts."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from voicegame.host.views import (
    Asked,
    Door,
    GameOver,
    HandedIn,
    Lettered,
    Offered,
    Posed,
    Prompted,
    Revealed,
    Ruled,
    Scores,
    Troubled,
    View,
    Waiting,
)
from voicegame.listening.events import Listening, Pressed
from voicegame.problem import Problem
from voicegame.rules.bluff.game import LETTERS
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
        case Ruled():
            return {
                "event": "ruling",
                "verdict": view.verdict,
                "player": view.answerer,
                "heard": view.answer.text,
                "rung": view.rung,
                "warning": view.warning,
            }
        case Posed():
            return {"event": "round", "chef": view.chef, "kind": view.kind, "text": view.question}
        case Prompted() if view.name:
            wanted = "vote" if view.voting else "bluff"
            return {"event": "turn", "player": view.name, "wanted": wanted}
        case HandedIn():
            return {"event": "vote" if view.voted else "bluff", "player": view.name}
        case Lettered():
            return {"event": "answers", "answers": view.answers}
        case Revealed():
            return {
                "event": "reveal",
                "letter": LETTERS[view.place],
                "true": view.true,
                "authors": view.authors,
                "voters": view.voters,
                "jokers": view.jokers,
            }
        case Door():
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
        case Troubled():
            return {"event": "cleared" if view.cleared else "fault", "fault": view.fault}
        case Scores():
            return {"event": "score", "scores": view.scores}
        case GameOver():
            return {"event": "game_over", "winners": view.winners}
    return None
