"""All that one reply at a menu says is used."""

import pytest
from parts import saves_at

from voicegame import folders
from voicegame.rules.players import Level, Player

TWO_JOIN = ["tiger", "adult", "rabbit", "adult", "start"]


def seated():
    return next(saves_at(folders.database()).latest_first()).state.roster.playing


def test_a_name_an_age_and_an_animal_in_one_breath(play):
    play("I'm Jake, fourteen, and I'll be the crocodile", "start", "words", "sure", players=None)
    assert seated() == (Player("Jake", Level.ADULT, "Crocodile", teen=True),)


@pytest.mark.parametrize(
    "lines",
    [
        ["english please i'm blind by the way", "tiger", "adult", "start", "words", "sure"],
        [
            "Deutsch bitte, ich bin übrigens blind",
            "Tiger",
            "erwachsen",
            "anfangen",
            "Wörter",
            "gern",
        ],
        ["it's just me and i can't see", "english", "tiger", "adult", "words", "sure"],
        ["english", "tiger", "adult", "start", "words please, and I can't see", "sure"],
    ],
)
def test_a_blind_player_can_say_so_at_any_menu(play, monkeypatch, lines):
    monkeypatch.setenv("LANGUAGE", "en")
    play(*lines, players=None, lang=None)
    assert seated() == (Player("Tiger", animal="Tiger", blind=True),)


def test_whoever_says_that_they_drive_is_not_asked_again(play):
    lines = ["rabbit", "adult", "tiger, and I'm driving", "adult", "start", "words", "sure", "sure"]
    game = play(*lines, players=None)
    assert [player.driver for player in seated()] == [False, True]
    assert game.menus[-1] == "game"


def test_a_choice_may_be_left_to_the_host(play):
    game = play("um whatever's easiest", "adult", "start", "you pick", "sure", players=None)
    assert "I'll take: Tiger" in game.stdout and "I'll take: forbidden words" in game.stdout


@pytest.mark.parametrize(
    "wish", [["yes", "let's do the lying game now"], ["let's play the other game now", "yes"]]
)
def test_the_game_that_is_named_is_not_asked_for(play, wish):
    lines = [*TWO_JOIN, "words", "cards", "sure", "sure", *wish]
    game = play(*lines, players=None, flags=("--to", 1))
    assert game.menus.count("game") == 1 and game.menus[-1] == "place"
