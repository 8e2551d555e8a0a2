"""A lively table: the real host and listening code, with an echo. The benchmark has the figures."""

from random import Random

import numpy as np
import pytest
from parts import spoken, timeline

from voicegame.audio.room import Block
from voicegame.audio.samples import silence, ticks
from voicegame.listening import states
from voicegame.listening.clock import Clock
from voicegame.listening.events import TimeUp
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.listening.states import Cue, State
from voicegame.locales import language
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice
from workshop.lively_evening import play
from workshop.lively_players import KINDS, Person, Players, outbursts
from workshop.surroundings import in_a_room

ENGLISH = language.load("en")
ROOM = in_a_room(timeline(np.ones(1, "f"), 0.6), np.random.default_rng(1))
WITH_RECORDINGS = ("laugh", "shouts")


@pytest.fixture(scope="module")
def voice(tmp_path_factory):
    with Voice([Renderer("system", "en-us")], Cache(tmp_path_factory.mktemp("lines")), print) as it:
        yield it


@pytest.mark.parametrize("kind", KINDS)
def test_a_try_comes_out_as_the_rules_say(whisper, voice, request, kind):
    sounds = {}
    if any(word in kind for word in WITH_RECORDINGS):
        sounds = outbursts(
            request.getfixturevalue("shared") / "speech", ["sdap-alex", "sdap-karen"]
        )
    variants = ("m5", "f4", "Andy", "linda")
    people = {a: Person.synthetic(v, "en") for a, v in zip(ENGLISH.animals, variants, strict=False)}
    players = Players(people, sounds, "en", Random(0))
    # One in ten of a neighbour's fouls rings, and the processor's rounding decides which.
    tries = 12 if kind == "a_neighbours_foul" else 1
    outcomes = play(kind, tries, players, ROOM, ENGLISH, whisper["en"], voice)
    assert 2 * sum(outcome.is_right for outcome in outcomes) > tries


@pytest.mark.parametrize(
    ("text", "wait_s"), [("Definitely.", 0.8), ("I think.", 1.6), ("We went to Paris and", 1.6)]
)
def test_an_answer_that_sounds_unfinished_gets_twice_the_pause(whisper, text, wait_s):
    listener, sound = Listener(whisper["en"], ENGLISH), timeline(spoken(text), 3)
    listener.expect(range(0), Expectation(3))
    ending = listener.feed(Block(sound, silence(len(sound))))[-1]
    assert ending.at - len(spoken(text)) == pytest.approx(ticks(wait_s), abs=ticks(0.2))


@pytest.mark.parametrize(
    ("lang", "unfinished", "finished"),
    [
        (
            "en",
            ["Well.", "Oh, wellll", "Okay, I think", "Pizza and", "In, um"],
            ["Very well", "I think so"],
        ),
        (
            "de",
            ["Also", "Äh, gute Frage", "Ich glaub", "Nudeln mit, ähm"],
            ["Das ist gut", "Ich glaube schon"],
        ),
    ],
)
def test_what_sounds_unfinished(lang, unfinished, finished):
    vocabulary = language.load(lang).vocabulary
    assert list(filter(vocabulary.is_unfinished, [*unfinished, *finished])) == unfinished


@pytest.mark.parametrize("race", [False, True])
def test_every_state_is_reached_and_leads_to_the_end(race):
    def reached_from(start):
        found = {start}
        for _ in State:
            found |= {states.after(state, cue, race) for state in found for cue in Cue}
        return found

    assert reached_from(State.FOLLOWING) == set(State) - ({State.RINGING} if not race else set())
    assert all(State.OVER in reached_from(state) for state in State)


def test_a_steady_whine_is_no_laughter(whisper):
    listener = Listener(whisper["en"], ENGLISH)
    whine = np.tile(0.01 * np.sin(np.arange(512, dtype="f")), 160)
    listener.expect(range(0), Expectation(3))
    assert isinstance(listener.feed(Block(whine, silence(len(whine))))[-1], TimeUp)


def test_the_clock_waits_for_laughter_for_ten_seconds_at_most():
    clock = Clock(0, ticks(3))
    clock.laughter(ticks(1))
    assert clock.limit == ticks(4)
    clock.laughter(ticks(2))
    assert clock.limit == ticks(4)
    for tenth in range(39, 200):
        clock.laughter(ticks(tenth / 10))
        assert clock.limit > ticks(tenth / 10) or clock.limit == ticks(13)
    assert clock.limit == ticks(13)
