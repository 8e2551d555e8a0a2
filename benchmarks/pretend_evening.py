"""A first evening through the real listening code, in a room that runs faster than the clock.

python -m benchmarks.pretend_evening en

It prints the transcript, and how long the host talks.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import typer

from benchmarks.talkers import Talkers
from benchmarks.virtual_game import IDLE_S
from benchmarks.voices import espeak
from voicegame import engines
from voicegame.audio.pretend import PretendRoom
from voicegame.audio.samples import RATE, VOICE_RATE, resample, ticks
from voicegame.cli.evening import host_at
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.views import Asked, Heard, Meters, Said
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.speaking.voice import Voice
from voicegame.storage.settings import Preferences
from voicegame.tables.event_log import event_of
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns

_LONGEST = ticks(1800)


class _WatchedLoudspeaker(Loudspeaker):
    def signal(self, signal):
        self.watch(signal)
        super().signal(signal)

    def replay(self, sound):
        self.watch(sound)
        super().replay(sound)


def play(family, spoken: Language, recogniser: Recogniser, voice: Voice, target: int) -> list:
    """Each view, event, signal and replayed sound, with its time in seconds."""
    room, seen, preferences = PretendRoom(), [], Preferences(None, {}, print)
    last_event = 0

    def watch(view):
        nonlocal last_event
        event = event_of(view)
        if event or room.mixer.now > last_event + ticks(IDLE_S):
            event, last_event = event or {"event": "idle"}, room.mixer.now
        seen.extend(
            (room.mixer.now / RATE, each)
            for each in (view, event)
            if not isinstance(each, Meters | None)
        )
        if room.mixer.now > _LONGEST:
            raise TimeoutError("The evening does not end.")
        start = room.people.now
        for said in family.react(event) if event else ():
            sound = resample(espeak(*said), RATE, VOICE_RATE)
            wait = ticks(1.2 if event["event"] == "ruling" else 0.5)
            start = room.people.play(sound, start + wait).stop

    ear = Microphone(room, Listener(recogniser, spoken, room.round_trip), watch)
    loudspeaker = _WatchedLoudspeaker(room.mixer, voice, preferences)
    loudspeaker.watch = watch
    table = LocalTable(loudspeaker, Turns(loudspeaker, ear, spoken, watch), watch)
    options = PlayOptions(Plan(), seed=1, target=target, cards="ours", ask_language=True)
    host_at(table, spoken, preferences, options)
    return seen


def _between_cards(seen: list) -> Iterator[float]:
    """From the bell to the first sound of the next question, which the opening bell is before."""
    marks = [
        (at, v) for at, v in seen if isinstance(v, dict) and v["event"] in ("ruling", "question")
    ]
    for (ruled_at, ruling), (asked_at, _) in pairwise(marks):
        if ruling.get("rung"):
            yield asked_at + 0.4 - ruled_at


def main(lang: str, to: int = 10, plot: bool = False) -> None:
    spoken = language.load(lang)
    family = Talkers(spoken, plot)
    with engines.voice(spoken) as voice:
        seen = play(family, spoken, engines.whisper(spoken), voice, to)
        first = next(place for place, (_, view) in enumerate(seen) if isinstance(view, Asked))
        lines = [view.text for _, view in seen[:first] if isinstance(view, Said)]
        talk_s = sum(len(voice.render(line).result()) for line in lines) / VOICE_RATE
    for at, view in seen:
        if isinstance(view, Said | Asked | Heard):
            text = view.question if isinstance(view, Asked) else view.text
            print(f"{at:6.1f} {'    > ' * isinstance(view, Heard)}{text}")
    replies = sum(isinstance(view, Heard) for _, view in seen[:first])
    print(f"Before the first question: {talk_s:.1f} s of speech, {replies} replies")
    gaps = list(_between_cards(seen))
    print(f"Between {len(gaps)} cards: median {np.median(gaps):.1f} s, longest {max(gaps):.1f} s")


if __name__ == "__main__":
    typer.run(main)
