"""Hours of play through the real listening code, faster than the clock. Does anything grow?

    python -m benchmarks.stamina.soak --hours 10

Synthetic players hold one evening after another, of yes-no and of bluff in turn, as `serve` would:
a new table each time, and the same recogniser. Games are saved, and speech is cached, as usual.
"""

import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import psutil
import typer

from voicegame import engines, footprint
from voicegame.audio.pretend import PretendRoom
from voicegame.audio.samples import RATE, VOICE_RATE, resample, ticks
from voicegame.cli.evening import host_at
from voicegame.cli.games import saves_in
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import PlayersLeft
from voicegame.listening.listener import Listener
from voicegame.locales import language
from voicegame.storage.database import Database
from voicegame.storage.settings import Preferences
from voicegame.tables.event_log import event_of
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns
from workshop.box import with_all_words
from workshop.family import Family, Guessers
from workshop.voices import espeak

_LONGEST_EVENING = ticks(1800)
_THINKING_S = 1.5


def evening(family: Family, lang: str, home: Path, seed: int, samples: list[tuple]) -> tuple:
    """Gives its length in seconds, and how many games it finished."""
    spoken, room, finished = language.load(lang), PretendRoom(), []

    def watch(view: object) -> None:
        if room.mixer.now > _LONGEST_EVENING:
            raise PlayersLeft
        if event := event_of(view):
            finished.extend([1] * (event["event"] == "game_over"))
            if event["event"] == "score":
                samples.append(usage())
            start = room.people.now + ticks(_THINKING_S * (event["event"] == "listening") - 0.5)
            for said in family.react(event):
                sound = resample(espeak.__wrapped__(*said), RATE, VOICE_RATE)
                start = room.people.play(sound, start + ticks(0.5)).stop

    preferences = Preferences(None, {}, print)
    with engines.voice(spoken, fetch=False) as voice:
        listener = Listener(engines.loaded("whisper", lang), spoken, room.round_trip)
        loudspeaker = Loudspeaker(room.mixer, voice, preferences)
        table = LocalTable(
            loudspeaker, Turns(loudspeaker, Microphone(room, listener, watch), spoken, watch), watch
        )
        saves = saves_in(Database(home / "games.sqlite", None))
        host_at(table, spoken, preferences, PlayOptions(Plan(), seed, joining=True), saves)
    return room.mixer.now / RATE, len(finished)


def usage() -> tuple[float, int, int]:
    process = psutil.Process()
    return process.memory_info().rss / 1e6, process.num_threads(), process.num_fds()


def main(hours: float = 10, lang: str = "de") -> None:
    played_s, games, began, samples, reported = 0.0, 0, time.monotonic(), [], 0
    with tempfile.TemporaryDirectory() as home:
        for seed, kind in enumerate(cycle((Family, Guessers))):
            seconds, finished = evening(kind(with_all_words(lang)), lang, Path(home), seed, samples)
            footprint.give_back()
            played_s, games = played_s + seconds, games + finished
            print(
                f"{played_s / 3600:.2f} h after {time.monotonic() - began:.0f} s", file=sys.stderr
            )
            if played_s // 3600 > reported or played_s >= hours * 3600:
                reported = int(played_s // 3600)
                megabytes, threads, files = map(max, zip(*samples, strict=True))
                print(
                    f"{played_s / 3600:.1f} h, {games} games: at most {megabytes:.0f} MB, "
                    f"{threads} threads, {files} open files",
                    flush=True,
                )
                samples.clear()
            if played_s >= hours * 3600:
                return


if __name__ == "__main__":
    typer.run(main)
