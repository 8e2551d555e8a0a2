"""Faults of the microphone, the recogniser, the voice, the models and the disk."""

import asyncio
import shutil
import subprocess
import threading
from collections import deque

import numpy as np
import psutil
import pytest
from parts import PROGRAM, TYPED, saves_at, spoken, voicegame

from voicegame.audio.health import MicrophoneHealth
from voicegame.audio.pretend import PretendRoom
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, VOICE_RATE, resample, silence, ticks
from voicegame.host.views import FaultChanged
from voicegame.listening.events import Called, Ending, Listening, Spotted
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener
from voicegame.locales import language
from voicegame.problem import MachineSlept, Problem, SoundLost
from voicegame.speaking import renderer, sounds
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice
from voicegame.storage.settings import Preferences
from voicegame.tables import microphone
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.turns import Turns

ENGLISH = language.load("en")


class Table:
    """Asks one question, which is answered with a yes whenever it is asked."""

    def __init__(self, recogniser, room=None, voice=None, reload=None):
        self.room, self.faults = room or PretendRoom(), []
        self.on_fault = self.on_listening = lambda: None
        ear = Microphone(self.room, Listener(recogniser, ENGLISH), self._see, reload=reload)
        loudspeaker = Loudspeaker(self.room.mixer, voice, Preferences(None, {}, pytest.fail))
        self._turns = Turns(loudspeaker, ear, ENGLISH, self._see)

    def _see(self, view):
        if isinstance(view, FaultChanged) and not view.cleared:
            self.faults.append(view.fault)
            self.on_fault()

    def ask(self, question="Ready?", expected=None):
        async def ask():
            await self._turns.say([question], expected or Expectation(3), 1)
            while not isinstance(event := await self._turns.next_event(), Ending | Called):
                if isinstance(event, Listening):
                    yes = resample(spoken("Yes"), RATE, VOICE_RATE)
                    self.room.people.play(yes, self.room.people.now + ticks(0.3))
                    self.on_listening()
            return event

        return asyncio.new_event_loop().run_until_complete(ask())


class StuckRoom(PretendRoom):
    """Its microphone gives the same buffer again and again, until twelve seconds have passed."""

    def read(self):
        if self.mixer.now > ticks(12):
            return super().read()
        self.people.take(512)
        block = Block(0.01 * np.sin(np.arange(512, dtype=np.float32)), self.mixer.take(512))
        self.health.note(block.heard, block.played, 512 / RATE)
        if self.mixer.now > ticks(12):
            self.people.play(0.01 * np.random.default_rng(0).standard_normal(5000, np.float32))
        return block


def test_a_frozen_microphone_is_no_hesitation(whisper):
    room = StuckRoom()
    for hiss in np.random.default_rng(0).standard_normal((10, 512), np.float32):
        room.health.note(0.001 * hiss, silence(512), 1)
    table = Table(whisper["en"], room)
    assert isinstance(table.ask(), Spotted)
    assert table.faults == ["muted"]


def test_a_speakerphone_that_cuts_out_the_hiss_is_not_dead(monkeypatch):
    hello = spoken("Hello")
    monkeypatch.setenv("PATH", "")
    health = MicrophoneHealth()
    health.note(silence(512), silence(512), 2)
    assert health.is_dead()
    health.note(hello, silence(512), 1)
    health.note(silence(512), hello, 5)
    assert not health.is_dead()


class Failing:
    weights, reader = {}, None

    def __init__(self, fail):
        self.transcribe = fail


def test_a_recogniser_that_crashes_is_loaded_again_even_if_that_fails_at_first(
    whisper, monkeypatch, capsys
):
    def reload():
        if problems:
            raise problems.pop()
        return whisper["en"]

    monkeypatch.setattr(microphone, "_RELOAD_EVERY_S", 0)
    table, problems = Table(Failing(lambda: 1 / 0), reload=reload), [Problem("It is damaged.")]
    assert isinstance(table.ask(), Spotted)
    assert (table.faults, capsys.readouterr().err) == (["recogniser"], "It is damaged.\n")


def test_a_recogniser_that_hangs_is_given_up(whisper, monkeypatch):
    monkeypatch.setattr(microphone, "_HUNG_S", 2)
    released = threading.Event()
    table = Table(Failing(released.wait), reload=lambda: whisper["en"])
    table.on_fault = lambda: monkeypatch.setattr(microphone, "_HUNG_S", 60)
    try:
        assert isinstance(table.ask(), Spotted)
    finally:
        released.set()
    assert table.faults == ["recogniser"]


class BrokenRoom(PretendRoom):
    """It fails once, in the second second, and is back at the third try."""

    def __init__(self, fault):
        super().__init__()
        self._fault, self._tries = fault, iter([False, False])

    def read(self):
        if self.mixer.now > ticks(1) and self._fault:
            fault, self._fault = self._fault, None
            raise fault
        return super().read()

    def mend(self):
        return next(self._tries, True)


def test_a_lost_sound_is_waited_for_and_the_question_comes_again(whisper):
    table = Table(whisper["en"], BrokenRoom(SoundLost()))
    assert isinstance(table.ask("Are you quite sure that you are ready?"), Spotted)
    assert table.faults == ["sound"]


def test_after_a_sleep_the_game_is_paused(whisper):
    table = Table(whisper["en"], BrokenRoom(MachineSlept()))
    paused = table.ask("Are you quite sure that you are ready?", Expectation(3, calls=("pause",)))
    assert (paused, table.faults) == (Called(0, "pause"), ["sleep"])


class HurriedRoom(PretendRoom):
    """Its clock can run on while nobody reads, as a real one does."""

    def __init__(self):
        super().__init__()
        self._waiting = deque()

    def run_on(self, seconds):
        self._waiting.extend(PretendRoom.read(self) for _ in range(ticks(seconds) // 512))

    def read(self):
        return self._waiting.popleft() if self._waiting else super().read()


@pytest.mark.parametrize(("late_s", "faults"), [(5, []), (15, ["behind"])])
def test_a_recogniser_that_falls_far_behind_asks_again_with_more_patience(whisper, late_s, faults):
    table = Table(whisper["en"], HurriedRoom())
    table.on_listening = lambda: table.room.run_on(late_s)
    assert isinstance(table.ask(), Spotted)
    assert table.faults == faults


class LaggingRoom(PretendRoom):
    lags = True

    def mend(self):
        self.lags = False
        return True


def test_a_lag_is_mended_without_a_word_but_never_under_a_sound(whisper):
    table = Table(whisper["en"], LaggingRoom())
    table.room.mixer.play(sounds.bell())
    assert isinstance(table.ask(), Spotted)
    assert table.room.lags
    assert isinstance(table.ask(), Spotted)
    assert (table.room.lags, table.faults) == (False, [])


@pytest.mark.parametrize(("seconds", "left"), [(5, True), (12, False)])
def test_a_lag_does_not_outlast_a_long_pause(whisper, seconds, left):
    table = Table(whisper["en"], LaggingRoom())
    table.on_listening = lambda: setattr(table.room, "lags", True)
    table.ask(expected=Expectation(seconds, TurnType.MENU))
    assert table.room.lags == left


def test_a_voice_that_hangs_is_started_again_and_one_that_stays_away_is_waited_for(
    whisper, tmp_path, monkeypatch
):
    system = Renderer("system", "en")
    with Voice([system], Cache(tmp_path), pytest.fail) as voice:
        table = Table(whisper["en"], voice=voice)
        # As a greeting does, it lets the listener measure the echo.
        table.ask("Good evening to all of you, have you found a seat, and shall we begin?")
        monkeypatch.setattr(renderer, "_LIMIT_S", 0.5)
        psutil.Process(system.start().pid).suspend()
        assert isinstance(table.ask("Really?"), Spotted)
        assert table.faults == []
        monkeypatch.setattr(renderer, "_FIRST_LIMIT_S", 0)
        psutil.Process(system.start().pid).suspend()
        table.on_fault = monkeypatch.undo
        assert isinstance(table.ask("Are you sure?"), Spotted)
    assert table.faults == ["voice"]


def test_a_damaged_conversion_is_made_again(whisper, whisper_base, no_models, tmp_path):
    model = no_models / "whisper-base"
    model.mkdir(parents=True)
    for part in whisper_base.iterdir():
        if part.is_dir():
            shutil.copytree(part, model / part.name)
            (model / part.name / "model.bin").write_bytes(b"half a file")
        else:
            (model / part.name).symlink_to(part)
    done = voicegame("models", "download", "whisper-base")
    assert (done.returncode, "damaged" in done.stderr) == (0, True)
    assert next(model.glob("*/model.bin")).stat().st_size > 1e7


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "home").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256k", "none", disk]).returncode:
        pytest.skip("needs the right to mount a small disk")
    yield disk
    subprocess.run(["umount", "-l", disk], check=True)


@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_a_game_outlasts_its_disk_and_is_saved_afterwards(small_disk, trouble):
    def answer_and_wait_for(words):
        game.stdin.write("yes\n")
        game.stdin.flush()
        assert any(words in line for line in iter(game.stdout.readline, ""))

    def spoil(spoilt):
        if trouble == "read-only":
            option = "remount,ro" if spoilt else "remount,rw"
            subprocess.run(["mount", "-o", option, small_disk], check=True)
        elif spoilt:
            subprocess.run(["dd", "if=/dev/zero", f"of={small_disk}/all"], capture_output=True)
        else:
            (small_disk / "all").unlink()

    command = [*PROGRAM, *TYPED, "--lang", "en", "--players", "Ann,Ben"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, text=True) as game:
        assert any("(1/" in line for line in iter(game.stdout.readline, ""))
        spoil(True)
        answer_and_wait_for("I can't save the game")
        assert any("(1/" in line for line in iter(game.stdout.readline, ""))
        spoil(False)
        answer_and_wait_for("saved again")
        assert game.communicate()[1].count("cannot be used") == 1
    (slot,) = saves_at(small_disk / "voicegame.sqlite").latest_first()
    assert slot.state.standings == {"Ann": 1, "Ben": 1}
