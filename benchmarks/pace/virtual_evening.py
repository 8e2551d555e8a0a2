"""A first evening with no key pressed and no flag but the engine, in the virtual room.

ECHO=1 ../shared/tools/virtual-room python -m benchmarks.pace.virtual_evening de
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import typer

from voicegame.audio.samples import silence, ticks
from workshop import speaker_page
from workshop.box import with_all_words
from workshop.family import Family, Guessers
from workshop.liars import Liars
from workshop.talkers import Talkers
from workshop.unruly import Unruly
from workshop.virtual_room import RAW, Usage, events_of
from workshop.voices import sound_of


def main(
    lang: str,
    engine: str = "whisper",
    bluff: bool = False,
    own_words: bool = False,
    lively: Path | None = None,
    lies: Path | None = None,
    phone: int = 0,
    to: int = 0,
) -> None:
    """`--lively` names the folder of recordings, for its laughs. `--lies` names Kokoro's, for a
    game of spoken lies. `--phone RATE` plays through the speaker's page."""
    unruly, asked, rulings = lively and Unruly(lively, lang), "", Counter()
    family = (Talkers if own_words else Guessers if bluff else Family)(with_all_words(lang))
    family = Liars(with_all_words(lang), lies) if lies else family
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        events = Path(home) / "events"
        events.touch()
        # The event file only tells the players when to speak.
        command = [sys.executable, "-m", "voicegame", "--engine", engine, "--events", events]
        command += ["--to", str(to or 2)] * bool(to or own_words) + speaker_page.FLAGS * bool(phone)
        environment = os.environ | {"VOICEGAME_HOME": home, "LANGUAGE": lang}
        game = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL)
        usage = Usage(game.pid)
        try:
            for event in events_of(game, events, usage):
                wait = silence(ticks(1.2 if event["event"] == "ruling" else 0.5))
                said, kind = list(family.react(event)), event["event"]
                if kind == "phones":
                    stack.enter_context(speaker_page.in_the_room(event["speaker"], phone))
                parts = [part for each in said for part in (wait, sound_of(each))]
                asked = kind if kind in ("menu", "question", "turn") else asked
                if unruly and said and kind == "listening" and asked != "menu":
                    parts = [unruly.sound_of(said)]
                if unruly and kind == "ruling":
                    rulings[unruly.last, event["verdict"], "rung" * event["rung"]] += 1
                if parts:
                    subprocess.run(
                        ["paplay", "-d", "people", *RAW], input=np.concatenate(parts).tobytes()
                    )
        finally:
            game.terminate()
    print(f"status {game.wait()}, {usage.peak_mb:.0f} MB, menus: {' '.join(family.menus)}")
    if unruly:
        print(f"tried: {dict(unruly.tried)}", *sorted(rulings.items()), sep="\n")
    if own_words:
        again = {moment: times - 1 for moment, times in family.said.items() if times > 1}
        print(f"left undone: {family.todo}, said again: {again}")
    if lies:
        print(
            f"{sum(family.on_the_ballot)} of {len(family.on_the_ballot)} lies on the ballot,",
            f"{family.shown_early} shown early",
        )
    if bluff or lies:
        print(
            f"{sum(family.votes)} of {len(family.votes)} votes right, {family.repeated} said again"
        )


if __name__ == "__main__":
    typer.run(main)
