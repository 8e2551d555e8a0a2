from dataclasses import dataclass

import numpy as np
import pytest
from parts import spoken, timeline

from voicegame.audio.room import Block
from voicegame.audio.samples import ticks
from voicegame.listening.events import Listening, RunningOut, Spotted, TimeUp, Utterance
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.locales import language
from workshop.echo import EchoPath, endings
from workshop.surroundings import in_a_room

ENGLISH = language.load("en")
CLICK = timeline(np.ones(1, "f"), 0.6)
ROOM = in_a_room(CLICK, np.random.default_rng(1))


def welcome():
    return spoken(
        "Welcome to the game, everyone. Answer my questions quickly, and never say yes or no. "
        "The first to collect ten cards is the winner. Over to you, Ann. The great sock survey."
    )


@pytest.mark.parametrize(
    "path",
    [EchoPath(ROOM), EchoPath(ROOM, 0.2, 100), EchoPath(ROOM, 0.4, distorting=True)],
    ids=["plain", "late and drifting", "later and distorting"],
)
def test_the_hosts_own_words_never_ring_the_bell(whisper, path):
    questions = [spoken(text) for text in ("Is it yes or no?", "Did you say yes?", "No?") * 2]
    heard = endings(whisper["en"], ENGLISH, path, welcome(), questions)
    assert [type(ending) for ending in heard] == [TimeUp] * 6


@pytest.mark.parametrize(
    "path", [EchoPath(ROOM), EchoPath(ROOM, 0.2, -100)], ids=["plain", "drifting"]
)
def test_a_foul_is_heard_under_a_louder_question(whisper, path):
    questions = [
        spoken(f"Have you ever been to {place} by train?") for place in ("Paris", "Rome") * 2
    ]
    blurts = [spoken(text, "en-us+f3") for text in ("Yes.", "No.") * 2]
    heard = endings(whisper["en"], ENGLISH, path, welcome(), questions, blurts)
    assert sum(isinstance(ending, Spotted) for ending in heard) >= 3


@dataclass(frozen=True)
class WithDropouts(EchoPath):
    def echo_of(self, played):
        """Every few seconds after the welcome, the echo starts to come 40 ms later."""
        echo = super().echo_of(played)
        for at in range(len(welcome()) + ticks(1), len(echo), ticks(6.1)):
            echo[at:] = timeline(0.04, echo[at:])[: len(echo) - at]
        return echo


def test_a_dropout_does_not_let_the_hosts_words_through(whisper):
    questions = [spoken("Would you rather say yes or no?")] * 6
    heard = endings(whisper["en"], ENGLISH, WithDropouts(ROOM), welcome(), questions)
    assert [type(ending) for ending in heard] == [TimeUp] * 6


@pytest.mark.parametrize("after_s", [0.15, 0.3, 0.45])
def test_a_quick_answer_after_a_dropout_is_no_hesitation(whisper, after_s):
    question, answer = spoken("How many legs has a spider?"), 0.1 * spoken("Eight.", "en-us+f3")
    played = timeline(welcome(), 0.5, question, 5)
    end = len(played) - ticks(5)
    heard = EchoPath(ROOM).echo_of(played)
    heard[end - ticks(0.5) :] = timeline(0.04, heard[end - ticks(0.5) :])[: ticks(5.5)]
    heard[end + ticks(0.1 + after_s) :][: len(answer)] += answer
    listener = Listener(whisper["en"], ENGLISH, ticks(0.06))
    listener.expect(range(end - len(question), end), Expectation(3))
    assert isinstance(listener.feed(Block(heard, played))[-1], Utterance)


@pytest.mark.parametrize("dropout_s", [0, 0.04])
def test_a_silence_after_a_dropout_gets_no_knocks_and_is_a_hesitation(whisper, dropout_s):
    question = spoken("How many legs has a spider?")
    played = timeline(welcome(), 0.5, question, 5)
    end = len(played) - ticks(5)
    heard = EchoPath(ROOM).echo_of(played)
    heard[end - ticks(0.5) :] = timeline(float(dropout_s), heard[end - ticks(0.5) :])[: ticks(5.5)]
    listener = Listener(whisper["en"], ENGLISH, ticks(0.06))
    listener.expect(range(end - len(question), end), Expectation(3))
    kinds = [type(event) for event in listener.feed(Block(heard, played))]
    assert kinds == [Listening, *[RunningOut] * (not dropout_s), TimeUp]


def test_where_the_echo_cannot_be_cancelled_listening_starts_at_its_end(whisper):
    question = spoken("Is it yes or no?")
    played = timeline(welcome(), 0.5, question, 5)
    end = len(played) - ticks(5)
    # A loudspeaker that rattles at random: nothing predicts its echo.
    rattle = np.repeat(np.random.default_rng(0).uniform(-1, 1, len(played)), 200)[: len(played)]
    heard = np.roll(0.5 * played * rattle, ticks(0.06)).astype("f")

    def ending(microphone):
        listener = Listener(whisper["en"], ENGLISH, ticks(0.06))
        listener.expect(range(end - len(question), end), Expectation(3))
        return listener.feed(Block(microphone, played))[-1]

    assert isinstance(ending(heard), TimeUp)
    heard[end + ticks(0.16) :][: len(spoken("Yes."))] += 0.3 * spoken("Yes.")
    assert isinstance(ending(heard), Spotted)


def test_the_clock_starts_when_the_question_reaches_the_microphone(whisper):
    played = timeline(welcome(), 5)
    listener = Listener(whisper["en"], ENGLISH, round_trip=ticks(0.05))
    listener.expect(range(len(welcome())), Expectation(3))
    listening, _, time_up = listener.feed(Block(EchoPath(ROOM, 0.35).echo_of(played), played))
    assert listening == Listening(pytest.approx(len(welcome()) + ticks(0.35), abs=ticks(0.02)))
    assert time_up.at - listening.at == pytest.approx(ticks(3), abs=512)
