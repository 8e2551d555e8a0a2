"""A phone's sound across a poor network. All goes by the phone's sample clock."""

import asyncio
from collections import deque
from random import Random

import numpy as np
import pytest

from voicegame.audio.mirror import MirroredRoom
from voicegame.audio.mixer import Mixer
from voicegame.audio.remote import HEADER, RemoteRoom
from voicegame.audio.samples import RATE, VOICE_RATE, from_pcm16, pcm16, resample, ticks
from voicegame.host.table import PlayersLeft
from voicegame.host.views import FaultChanged, Said
from voicegame.listening.events import Called, Ending, Listening
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import NoRecogniser
from voicegame.locales import language
from voicegame.problem import PhoneLost, SoundLost
from voicegame.storage.settings import Preferences
from voicegame.tables import turns
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone

TONE = (0.3 * np.sin(np.arange(5 * VOICE_RATE) * 0.1)).astype("f")


class Page:
    """As the speaker's page, with the network. Its time passes whenever the room waits for it."""

    def __init__(self, rate=48_000, jitter_s=0.0, room=None):
        self.rate, self._jitter_s, self._chance = rate, jitter_s, Random(0)
        self.room = room or RemoteRoom()
        self.now = self._confirmed = self.line = 0
        self.played = np.zeros(60 * rate, "f")
        self.stalled = {"up": 0, "down": 0}
        self.locked_until = 0
        self._under_way = {"up": deque(), "down": deque()}
        read, mend = self.room.read, self.room.mend
        self.room.read = lambda: self._until(lambda: not self.room._blocks.empty()) or read()
        self.room.mend = lambda: self._until(self.room._steady.is_set) or mend()
        self.wait(1)
        assert self.room.mend()

    def wait(self, seconds):
        end = self.now + seconds * self.rate
        self._until(lambda: self.now >= end)

    def _until(self, done):
        while not done():
            self.step()

    def step(self):
        count = self.rate // 50
        hiss = np.random.default_rng(self.now).normal(0, 1e-3, count)
        packet, self.now = HEADER.pack(self.now, self._confirmed) + pcm16(hiss), self.now + count
        if self.now >= self.locked_until:
            self._send("up", packet)
        for packet in self._arrived("up"):
            self._send("down", self.room.exchange(self.line, self.rate, packet))
        for reply in self._arrived("down"):
            (self._confirmed, at), sound = HEADER.unpack_from(reply), from_pcm16(reply[16:])
            late = max(0, self.now - int(at))
            self.played[int(at) + late :][: len(sound[late:])] = sound[late:]

    def _send(self, way, data):
        due = self.now + self._chance.uniform(0, self._jitter_s) * self.rate
        self._under_way[way].append((due, data))

    def _arrived(self, way):
        under_way = self._under_way[way]
        while under_way and max(under_way[0][0], self.stalled[way]) <= self.now:
            yield under_way.popleft()[1]


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_jitter_neither_breaks_a_sentence_nor_moves_it_on_the_clock(rate):
    page = Page(rate, jitter_s=0.08)
    page.wait(3)
    span = page.room.mixer.play(TONE)
    page.wait(6)
    tone, start = resample(TONE, VOICE_RATE, rate), np.flatnonzero(page.played)[0]
    assert abs(start * RATE / rate - span.start) < 3
    best = min(
        np.abs(page.played[at:][: len(tone)] - tone).max() for at in range(start - 3, start + 1)
    )
    assert best < 1e-3
    blocks = [page.room.read() for _ in range(400)]  # No fault is among them.
    assert abs(np.argmax(np.concatenate([b.played for b in blocks]) > 0.01) - span.start) < 5


def test_the_bell_waits_only_as_long_as_the_network_needs():
    def lead_s(jitter_s):
        page = Page(jitter_s=jitter_s)
        page.wait(5)
        return (page.room.mixer.play(TONE).start - page.room.mixer.now) / RATE

    assert lead_s(0) <= 0.04 < 0.12 < lead_s(0.08) < 0.25


def test_sound_that_was_sent_ahead_is_taken_back_by_a_hush():
    page = Page()
    page.room.mixer.play(TONE)
    page.wait(1)
    hushed = page.now
    page.room.mixer.hush()
    page.wait(2)
    assert 0 < np.flatnonzero(page.played)[-1] - hushed < 0.06 * page.rate


def a_turn(page, mishap, **more):
    """The mishap comes as the clock starts. Gives the end, and all that came before it."""
    english, seen = language.load("en"), []
    listener = Listener(NoRecogniser(), english, page.room.round_trip)
    loudspeaker = Loudspeaker(page.room.mixer, None, Preferences(None, {}, print))
    microphone = Microphone(page.room, listener, lambda _: None)
    table = turns.Turns(loudspeaker, microphone, english, seen.append, **more)

    async def turn():
        await table.say(["Really?"], Expectation(3, calls=("pause",)), 1)
        while not isinstance(event := await table.next_event(), Ending | Called):
            if isinstance(event, Listening) and not any(isinstance(e, Listening) for e in seen):
                mishap(page)
            seen.append(event)
        return event

    return asyncio.run(turn()), seen


def stall(*ways, seconds=2):
    return lambda page: page.stalled.update(dict.fromkeys(ways, page.now + seconds * page.rate))


def lock(seconds):
    return lambda page: setattr(page, "locked_until", page.now + seconds * page.rate)


def reload(page):
    page.line += 1


@pytest.mark.parametrize(
    "mishap", [stall("up", "down"), stall("up"), stall("down"), lock(0.1), lock(20), reload]
)
def test_after_a_mishap_the_question_comes_again_with_all_its_time(mishap):
    ending, seen = a_turn(Page(jitter_s=0.03), mishap)
    assert [view.cleared for view in seen if isinstance(view, FaultChanged)] == [False, True]
    _, again = (event for event in seen if isinstance(event, Listening))
    assert Said("Really?") in seen and ending.at - again.at >= ticks(3)


def test_a_short_stall_that_loses_nothing_goes_unnoticed():
    _, seen = a_turn(Page(), stall("up", "down", seconds=0.5))
    assert not any(isinstance(view, FaultChanged) for view in seen)


def test_a_question_that_came_too_late_to_be_played_is_void():
    page = Page()
    stall("down", seconds=0.6)(page)
    page.room.mixer.play(TONE)
    with pytest.raises(PhoneLost):
        for _ in range(100):
            page.room.read()


def test_after_a_long_absence_the_game_pauses(monkeypatch):
    monkeypatch.setattr(turns, "_A_BREAK_S", 0)
    assert a_turn(Page(), reload)[0] == Called(0, "pause")


def test_a_served_evening_ends_if_the_phone_stays_away():
    def goes(page):
        del page.room.read, page.room.mend

    with pytest.raises(PlayersLeft):
        a_turn(Page(), goes, gone_after_s=0.1)


def test_a_page_that_sends_faster_than_time_passes_fills_no_memory():
    room, second = RemoteRoom(), bytes(2 * 8000)
    for start in range(0, 200 * 8000, 8000):
        room.exchange(1, 8000, HEADER.pack(start, start) + second)
    assert room.mixer.now <= ticks(62) and room.mend()


def test_the_computers_loudspeaker_plays_in_step_and_is_missed_when_it_stops():
    class Local:
        mixer, runs, sound = Mixer(RATE), True, []

        def read(self): ...
        def mend(self):
            return True

    class WithLocal(Page):
        def step(self):
            local.sound += [local.mixer.take(RATE // 50)] if local.runs else []
            super().step()

    page = WithLocal(jitter_s=0.03, room=MirroredRoom(local := Local()))
    spans = []
    for _ in range(2):
        spans.append(page.room.mixer.play(TONE[:2000]))
        page.wait(1)
    sound = np.concatenate(local.sound)
    assert len({np.argmax(sound[span.start :] > 0.01) for span in spans}) == 1
    assert not page.played.any() and not page.room.lags
    local.runs = False
    page.wait(1)
    with pytest.raises(SoundLost):
        page.room.read()
