"""Interruptions of every kind, typed into the real program."""

import sqlite3
from contextlib import closing

from parts import ROOT

from voicegame import folders

THREE, FOUR = "Ann,Ben,Cem", "Ann,Ben,Cem,Dan"
BOARD = ("--seed", 1, "--mode", "board")


def of(game, kind, field):
    return [event[field] for event in game.events if event["event"] == kind]


def resume(play, *lines):
    return play(*lines, players=None, flags=["--resume", "--seed", 1])


def restore(name):
    folders.home().mkdir(exist_ok=True)
    with closing(sqlite3.connect(folders.database())) as connection:
        connection.executescript((ROOT / "tests" / "stored" / name).read_text("utf-8"))


def test_after_a_wrong_ring_the_game_resumes_and_the_fresh_card_has_a_ringer(play):
    assert (
        of(play("maybe", "ding Ann", players=THREE, flags=BOARD), "question", "may_ring")[1] == []
    )
    assert resume(play, "yes", "ding Ann").scores[-1] == {"Ann": 1, "Ben": 0, "Cem": 0}


def test_what_format_2_stored_just_after_a_wrong_ring_plays_on(play):
    restore("wrong-ring-2.sql")
    assert resume(play, "yes", "ding Ann").scores[-1] == {"Ann": 1, "Ben": 0, "Cem": 0}


def test_the_asker_gets_the_bell_when_the_only_ringer_leaves(play):
    lines = ["yes", "ding Ben", "pause", "Ben is going to bed", "continue"]
    game = play(*lines, players=FOUR, flags=BOARD)
    assert of(game, "question", "may_ring")[-1] == ["Cem"]
