"""Interruptions of every kind, typed into the real program."""

import cProfile
import pstats
import sqlite3
import subprocess
import time
from contextlib import closing
from dataclasses import replace

import pytest
from parts import PROGRAM, ROOT, TYPED, json_lines, saves_at, voicegame

from voicegame import folders
from voicegame.cli.stats import stats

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


@pytest.fixture
def two_questions(tmp_path):
    (tmp_path / "deck.txt").write_text("Do you like tea?\nEven in bed?\n\nIs it raining?\nSure?\n")
    return "--seed", 1, "--deck", tmp_path / "deck.txt"


@pytest.fixture
def bluff(play, tmp_path):
    """Ben is the first chef."""
    (deck := tmp_path / "deck.txt").write_text(
        "What is a snib?\nTruth: A knot\nLies: A bell; A hat"
    )
    return lambda *lines, players=FOUR: play(
        *lines, players=players, flags=("--seed", 1, "--deck", deck)
    )


def points(game):
    return [sum(scores.values()) for scores in game.scores]


def wins():
    return {
        p["name"]: (p["games"], p["wins"]) for p in json_lines(voicegame("stats", "--json").stdout)
    }


def test_a_cancelled_point_does_not_come_back_with_an_empty_table(play, two_questions):
    game = play(
        "apples", "pears", "objection", "cancel", "", "", players=THREE, flags=two_questions
    )
    assert (points(game), game.menus[-1]) == ([0, 1, 0, 1, 2, 0], "pause")


@pytest.mark.parametrize(("decision", "ann"), [("cancel", (0, 0)), ("stands", (1, 1))])
def test_an_objection_to_the_winning_point_outlasts_a_kill(play, tmp_path, decision, ann):
    (log := tmp_path / "log").touch()
    flags = [
        *TYPED,
        "--lang",
        "en",
        "--seed",
        "1",
        "--players",
        THREE,
        "--to",
        "1",
        "--events",
        log,
    ]
    with subprocess.Popen([*PROGRAM, *flags], stdin=-1, stdout=subprocess.DEVNULL) as game:
        game.stdin.write(b"yes\nobjection\n")
        game.stdin.flush()
        while '"menu": "objection"' not in log.read_text():
            assert game.poll() is None
            time.sleep(0.02)
        game.kill()
    assert wins()["Ann"] == (0, 0)
    assert "The answer was: yes" in resume(play, decision).stdout
    assert wins()["Ann"] == ann


def test_a_ruling_can_be_objected_to_after_a_resume_and_a_finished_game_keeps_no_answer(play):
    play("yes indeedy", players=THREE, flags=("--seed", 1, "--to", 2))
    assert points(resume(play, "objection", "cancel", "no", "no", "no", "nope indeedy"))[:2] == [
        1,
        0,
    ]
    (saved,) = saves_at(folders.database()).latest_first()
    assert (saved.state.is_over, saved.steps) == (True, ())


def test_leaving_at_a_menu_takes_out_one_player(play):
    game = play("hmm", "leave the game", "Ben", players=FOUR, flags=("bluff", "--seed", 1))
    assert of(game, "players", "players") == [["Ann", "Cem", "Dan"]]
    assert "Thanks for playing" not in game.stdout


def test_a_newcomer_at_the_question_who_is_leaving_is_seated(play):
    lines = ["pause", "leave the game", "Fay wants to play", "adult"]
    game = play(*lines, players=FOUR, flags=("bluff", "--seed", 1))
    assert of(game, "players", "players") == [["Ann", "Ben", "Cem", "Dan", "Fay"]]
    assert game.menus == ["pause", "who", "level", "pause"]


def test_where_no_animal_is_left_to_offer_a_new_name_is_asked_for_again(play):
    lines = [
        "referee, Ann is going to bed",
        "referee, Grandma wants to play",
        "pause",
        "rename",
        "Grandma",
        "",
        "Gus",
    ]
    game = play(*lines, players="Ann,Ben,Cem,Dan,Eve,Finn")
    assert game.stdout.count("What shall I call you?") == 2
    assert "Gus" in game.scores[-1]


def test_a_menu_comes_again_after_a_wish(play):
    game = play("yes", "objection", "score", "pause", "continue", "cancel", players=THREE)
    assert (game.menus.count("objection"), points(game)) == (3, [0, 1, 0])


def test_a_wish_waits_while_the_host_asks_who_rang(play):
    game = play("yes", "ding", "pause", "Cem", players=THREE, flags=("--seed", 1, "--bell", "race"))
    assert (game.scores[-1]["Cem"], game.menus) == (1, ["who", "who", "pause"])


def test_a_round_goes_on_without_its_chef(bluff):
    game = bluff("cems", "Ben is going to bed", "yes", "dans", "anns", "knot", "cems", "cems")
    assert sorted(of(game, "answers", "answers")[0]) == ["a knot", "anns", "cems", "dans"]
    assert game.scores[-1] == {"Ann": 0, "Cem": 7, "Dan": 0}
    assert of(game, "round", "chef") == ["Ben", "Ben", "Cem"]


def test_the_host_says_when_a_round_cannot_go_on_and_it_can_be_had_back(bluff):
    game = bluff("cems", "Ben is going to bed", "yes", "go back", "anns", players=THREE)
    assert "I'm dropping it" in game.stdout
    assert {"cems", "anns"} < set(of(game, "answers", "answers")[0])


def test_an_objection_after_a_leaving_is_to_the_ruling(play):
    game = play("yes", "referee, Ben is going to bed", "objection", "cancel", players=THREE)
    assert of(game, "players", "players") == [["Ann", "Cem"]]
    assert (game.menus, points(game)) == (["objection"], [0, 1, 1, 0])


def test_with_no_ruling_an_objection_seats_nobody_unasked(play):
    lines = ["Ben is going to bed", "yes", "objection"]
    assert len(of(play(*lines, "no", players=FOUR), "players", "players")) == 1
    assert "Ben" in of(play(*lines, "yes", players=FOUR), "players", "players")[-1]


@pytest.mark.parametrize("decision", ["stands", "cancel"])
def test_a_pause_outlasts_an_objection(play, decision):
    game = play("yes", "pause", "objection", decision, "sure", players=THREE)
    assert (game.menus, game.verdicts) == (["pause", "objection", "pause"], ["word"])


def test_the_note_that_a_lie_was_the_truth_outlasts_a_resume(play, bluff):
    bluff("a knot")
    assert "that's the truth" in resume(play).stderr


def test_of_two_copies_of_a_game_the_first_to_finish_counts(play):
    play("yes", flags=("--seed", 1, "--to", 2))
    saves = saves_at(folders.database())
    (shared,) = saves.latest_first()
    resume(play, "yes", "yes")
    other = saves.save(shared)
    assert wins() == {"Ann": (1, 1), "Ben": (1, 0)}
    saves.save(replace(other, state=replace(other.state, scores={0: 1, 1: 2}), steps=()))
    assert [saved.state.winners for saved in saves.latest_first()] == [(1,), (0,)]
    assert wins() == {"Ann": (1, 1), "Ben": (1, 0)}


def test_the_work_of_stats_grows_with_the_games_and_not_with_the_names(play, capsys):
    def calls(games, names):
        with closing(sqlite3.connect(folders.database())) as connection, connection:
            connection.execute("DELETE FROM games")
            for n in range(games):
                state = stored.replace("Ann", f"A{n % (names // 2)}").replace(
                    "Ben", f"B{n % (names // 2)}"
                )
                connection.execute("INSERT INTO games VALUES (?, 0, ?, 'yes-no', ?)", (n, n, state))
        with cProfile.Profile() as profile:
            stats()
        assert len(capsys.readouterr().out.splitlines()) == names
        return pstats.Stats(profile).total_calls

    play("yes", flags=("--to", 1))
    with closing(sqlite3.connect(folders.database())) as connection:
        (stored,) = connection.execute("SELECT state FROM games").fetchone()
    calls(2, 2)  # The first loads modules.
    assert calls(2000, 200) < 11 * calls(200, 20)
