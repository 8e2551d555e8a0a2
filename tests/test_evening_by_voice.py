"""A whole evening through the real listening code, in a room that runs faster than the clock."""

import numpy as np
import pytest

from benchmarks.family import Family
from benchmarks.voices import espeak
from voicegame.audio.pretend import PretendRoom
from voicegame.audio.samples import RATE, VOICE_RATE, resample, ticks
from voicegame.cli.evening import host_at
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import Signal
from voicegame.listening.listener import Listener
from voicegame.locales import language
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice
from voicegame.storage.settings import Preferences
from voicegame.tables.event_log import event_of
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns


class WatchedLoudspeaker(Loudspeaker):
    def signal(self, signal):
        self.watch(signal)
        super().signal(signal)

    def replay(self, sound):
        self.watch(sound)
        super().replay(sound)


@pytest.fixture(scope="module")
def evening(whisper, steady_piper, tmp_path_factory):
    english, room, seen = language.load("en"), PretendRoom(), []
    family, preferences = Family(english), Preferences(None, {}, pytest.fail)

    def watch(view):
        event = event_of(view)
        seen.append(event or view)
        assert room.mixer.now < ticks(600), "The evening does not end."
        start = room.people.now
        for said in family.react(event) if event else ():
            sound = resample(espeak(*said), RATE, VOICE_RATE)
            start = room.people.play(sound, start + ticks(0.5)).stop

    spoken_lines = Cache(tmp_path_factory.mktemp("spoken"))
    with Voice([Renderer("piper", str(steady_piper))], spoken_lines, pytest.fail) as voice:
        ear = Microphone(room, Listener(whisper["en"], english, room.round_trip), watch)
        loudspeaker = WatchedLoudspeaker(room.mixer, voice, preferences)
        loudspeaker.watch = watch
        table = LocalTable(loudspeaker, Turns(loudspeaker, ear, english, watch), watch)
        options = PlayOptions(Plan(), seed=1, target=2, cards="ours", ask_language=True)
        host_at(table, english, preferences, options)
    return family, seen


def events(seen, kind):
    return [event for event in seen if isinstance(event, dict) and event["event"] == kind]


def test_they_join_object_pause_and_find_a_winner(evening):
    family, seen = evening
    assert {"language", "game", "mode", "board", "objection", "pause", "encore"} <= set(
        family.menus
    )
    scores = [event["scores"] for event in events(seen, "score")]
    assert scores[0] == scores[2] == {"Tiger": 0, "Penguin": 0, "Elephant": 0} != scores[1]
    (over,) = events(seen, "game_over")
    assert scores[-1][over["winners"][0]] == 2


def test_an_objection_plays_back_what_was_judged(evening, whisper):
    (replayed,) = [view for view in evening[1] if isinstance(view, np.ndarray)]
    assert whisper["en"].read(replayed, ended=True)[0].text == "Yes"


def test_the_question_player_rings_the_bell_and_the_round_begins(evening):
    seen = [view for view in evening[1] if isinstance(view, dict | Signal)]
    first = seen.index(events(seen, "question")[0])
    assert seen[first - 1] is Signal.OPENING
