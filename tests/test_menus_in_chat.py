"""Menus hear only what is said to them: the real host and Whisper, in a recorded kitchen."""

from functools import partial

import numpy as np
import pytest
from parts import spoken

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import ticks
from voicegame.locales import language
from voicegame.rules.players import Level
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice
from workshop.chatty_table import ChattyRoom, Guest, join

ENGLISH = language.load("en")
CHAT = ("Of course I do.", "Yeah, yeah, I can imagine.", "No.", "We had soup.", "Okay, ready?")


@pytest.fixture(scope="module")
def voice(steady_piper, tmp_path_factory):
    lines = Cache(tmp_path_factory.mktemp("spoken"))
    with Voice([Renderer("piper", str(steady_piper))], lines, pytest.fail) as voice:
        yield voice


@pytest.fixture
def evening(shared, whisper_base, voice):
    def evening(seconds, chat_db=None, guests=(), said=(), **how):
        """What is `said` has its second, its words and its level."""
        room = ChattyRoom(files.read(shared / "speech" / "rooms" / "kitchen.flac"), seconds)
        rng = np.random.default_rng(1)
        if chat_db is not None:
            room.chat([spoken(text, "en-us+f3") for text in CHAT], chat_db, 0.5, rng)
        for at, text, db in said:
            room.say(spoken(text), ticks(at), db)
        return join(guests, room, ENGLISH, engines.loaded("whisper", "en"), voice, rng, **how)

    return evening


def test_a_player_joins_over_chat_that_is_8_db_softer(evening):
    joining = evening(75, -8, [Guest("Monkey", Level.ADULT, partial(spoken, voice="en-us"))])
    assert (joining.seated, joining.closed) == ([("Monkey", Level.ADULT)], True)
    assert "confirm" not in joining.menus


def test_chat_chooses_no_language_and_whoever_speaks_up_does(evening):
    joining = evening(46, 0, said=[(42, "English.", 10)], ask_language=True)
    assert (joining.menus, joining.heard) == (["language", "language", "first_player"], ["English"])
    assert "I didn't catch that." not in joining.said


def test_the_first_scraps_of_chat_do_not_end_the_evening(evening):
    said = [(4.2, "Soup again.", 0), (7.8, "Goodbye.", 0)]
    assert set(evening(13, said=said, ask_language=True).menus) == {"language"}


def test_a_soft_player_who_was_not_understood_is_told_so(evening):
    joining = evening(14, said=[(7, "Where are my glasses?", -20)])
    assert joining.said[2] == "I didn't catch that."


def test_a_served_evening_ends_if_nobody_joins(evening):
    joining = evening(90, said=[(7, "Louder.", 0)], gone_after_s=12)
    assert (joining.heard, joining.seated, joining.quit) == (["louder"], [], True)


@pytest.mark.parametrize(
    ("before", "flags", "menu"),
    [((), (), "first_player"), (("tiger", "adult"), ("--mode", "board"), "second_player")],
)
def test_silence_invents_no_players(play, before, flags, menu):
    game = play(*before, *[""] * 20, "rabbit", players=None, flags=flags)
    assert (game.menus[len(before) :], game.scores) == ([menu] * 3 + ["level"], [])
    assert "didn't catch" not in game.stdout
