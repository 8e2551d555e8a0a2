"""--players, as people type it."""

import pytest
import typer

from voicegame.cli.players import parse
from voicegame.rules.players import Level, Player


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Ben,Cem", "Ann;Ben;Cem", "Ann; Ben; Cem;", "Ann und Ben und Cem", "Ann, Ben UND Cem",
        "Ann, Ben, and Cem", "Ann & Ben & Cem", "Ann+Ben+Cem", "Ann/Ben/Cem", "Ann|Ben|Cem",
        "Ann\nBen\nCem",
    ],
)  # fmt: skip
def test_names_are_parted_as_in_any_list(text):
    assert [player.name for player in parse(text)] == ["Ann", "Ben", "Cem"]


@pytest.mark.parametrize(
    "names",
    [["Oma Gundi", "Sandra", "Anne-Marie"], ["Ann und Ben", "Cem & Dan"], ["Ann (2)", "AC/DC"]],
)
def test_a_name_may_have_several_words_and_a_team_stays_whole(names):
    assert [player.name for player in parse(",".join(names))] == names


@pytest.mark.parametrize(
    "text",
    [
        "Ann:child,Ben:driver:blind",
        "Ann:Kind;Ben:Fahrer:blind",
        "Ann: KIND und Ben:erwachsen:fährt:blind",
        "Ann (Kind), Ben (driver, blind)",
    ],
)
def test_what_a_player_is_may_be_said_in_either_language(text):
    assert parse(text) == (Player("Ann", Level.CHILD), Player("Ben", driver=True, blind=True))


def test_an_unknown_word_after_a_colon_is_named():
    with pytest.raises(typer.BadParameter, match=r"one of child, teen, adult, .* not 'Baby'"):
        parse("Ann:Baby")


def test_a_game_seats_them(play):
    assert play(players="Ann:Kind und Ben").scores[0] == {"Ann": 0, "Ben": 0}
