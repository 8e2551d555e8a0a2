"""Films the big screen while the real program plays a little of each game, with its voice.

    ../shared/tools/virtual-room python -m benchmarks.pace.film docs/pictures/big-screen.webp

It is how to see whether the screen keeps step with the voice. The film runs twice as fast.
"""

import io
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import typer
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from workshop.phone import Hosted, hosted

_FLAGS = ("--input", "keyboard", "--lang", "en", "--players", "Grandma,Ben,Mia,Dad", "--seed", 3)
_LIES = ("a hat for a snail", "grandpa's second-best comb", "a very small trampoline")
_SIZE, _LONGEST_STILL_MS = (960, 540), 1500


def _yes_no(game: Hosted) -> Callable[[dict], bool]:
    answers = iter(["Certainly", "On Sundays", "Yeah"])

    def react(event: dict) -> bool:
        if event["event"] == "listening":
            if not (said := next(answers, None)):
                return True
            game.type(said)
        return False

    return react


def _bluff(game: Hosted) -> Callable[[dict], bool]:
    lies = {}

    def react(event: dict) -> bool:
        if event["event"] == "menu":
            game.type("yellow")
        elif event["event"] == "turn" and event["wanted"] == "bluff":
            game.type(lies.setdefault(event["player"], _LIES[len(lies)]))
        elif event["event"] == "turn":
            answers, (first, *_) = game.events("answers")[-1]["answers"], lies
            truth = next(answer for answer in answers if _is_true(answer))
            game.type(truth if event["player"] == first else _LIES[0])
        return event["event"] == "game_over"

    return react


def _is_true(answer: str) -> bool:
    return not any(answer.split()[-1] == lie.split()[-1] for lie in _LIES)


def _shots(page: Page, players: Callable, *flags: object) -> Iterator[tuple[float, bytes]]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICEGAME_HOME"] = home
        with hosted(Path(home), *flags, *_FLAGS) as game:
            page.goto(game.screen)
            react, seen = players(game), 0
            while True:
                seen += len(news := game.events()[seen:])
                if any(map(react, news)):
                    return
                if game.events("question") or game.events("round"):
                    yield time.monotonic(), page.screenshot()
                time.sleep(0.15)


def main(film: Path) -> None:
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page()
        shots = [*_shots(page, _yes_no, "--mode", "board", "--bell", "auto")]
        shots += _shots(page, _bluff, "bluff", "--mode", "written", "--to", 6)
    changes = [shot for shot, last in zip(shots[1:], shots, strict=False) if shot[1] != last[1]]
    ends = [at for at, _ in changes[1:]] + [changes[-1][0] + 60]
    lengths = [
        min(round(500 * (end - at)), _LONGEST_STILL_MS)
        for (at, _), end in zip(changes, ends, strict=True)
    ]
    first, *rest = (
        Image.open(io.BytesIO(shot)).resize(_SIZE, Image.LANCZOS) for _, shot in changes
    )
    first.save(film, save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    typer.run(main)
