"""The dialogue around the game, typed into the real program."""

import re
from collections import Counter

import pytest
from parts import TYPED, json_lines, voicegame

THREE = "Ann,Ben,Cem"
CLEAN = ["red", "a dog", "pizza", "my aunt", "later", "by bus", "cats", "soup", "tea", "Paris"]
JOIN = ["tiger", "adult", "Grandma", "adult", "rabbit", "child", "start"]
TWO_JOIN = ["tiger", "adult", "rabbit", "adult", "start"]
RACE = ("--seed", 1, "--mode", "board")


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home" / "settings.toml"


def test_a_first_evening_joins_practises_and_the_next_offers_the_same_table(play):
    first = play("english", *JOIN, "words", "cards", "yes", "sure", "no", players=None, lang=None)
    assert first.menus[:3] == ["language", "first_player", "level"]
    assert first.stdout.count("Caught!") == 1
    assert (first.verdicts, first.scores) == ([], [{"Tiger": 0, "Grandma": 0, "Rabbit": 0}])
    second = play("same again", players=None, lang=None)
    assert (second.menus, second.scores) == (["same_table"], first.scores)
    assert "practise" not in second.stdout


def test_the_language_can_be_chosen_and_lasts(play):
    chosen = play("german", "Hase", "Kind", "anfangen", "Wörter", "klar", players=None, lang=None)
    assert chosen.scores == [{"Hase": 0}]
    assert "Zuletzt dabei: Hase" in play(players=None, lang=None).stdout


def test_what_is_not_understood_is_asked_in_other_words_and_not_for_ever(play):
    game = play("", "", *TWO_JOIN, *[""] * 8, players=None)
    assert game.menus[:3] + game.menus[-6:] == ["first_player"] * 3 + ["game"] * 3 + ["mode"] * 3
    asked = [line for line in game.stdout.splitlines() if "Crocodile" in line]
    assert len(set(asked)) == 3
    assert "I'll take: forbidden words" in game.stdout and "I'll take: cards" in game.stdout
    assert game.scores == [{"Tiger": 0, "Rabbit": 0}]


def test_a_command_or_a_name_that_is_taken_is_no_name(play):
    lines = ["start", "help", "Ann", "adult", "ANN", "x" * 50, "start", "words"]
    assert play(*lines, "sure", players=None).scores == [{"Ann": 0}]


def test_in_a_car_the_game_is_short_and_the_driver_has_no_clock(play):
    game = play(*TWO_JOIN, "words", "car", "rabbit", "sure", "sure", "", players=None)
    assert "First to 4 cards" in game.stdout
    assert [e["player"] for e in game.events if e["event"] == "question"] == ["Rabbit", "Tiger"]
    assert (game.verdicts, game.menus[-1]) == ([], "driver")


def test_after_the_winner_they_may_play_again(play):
    lines = [*TWO_JOIN, "words", "cards", "sure", "sure", "yes", "one more!", "no", "no thanks"]
    game = play(*lines, players=None, flags=("--to", 1))
    assert [event["event"] for event in game.events].count("game_over") == 2


def test_a_ring_scores_and_a_wrong_one_goes_back(play):
    game = play("yes", "ding Ann", "sure", "ding ben", "ding tiger", players=THREE, flags=RACE)
    assert [list(scores.values()) for scores in game.scores] == [[0, 0, 0], [1, 0, 0], [0, 0, 0]]
    assert "Not your bell this time, Ben" in game.stdout


def test_a_ring_that_runs_into_the_answer_counts(play):
    game = play("oh yes ding tiger", players=THREE, flags=RACE)
    assert game.scores[-1]["Ann"] == 1


def test_a_ring_that_may_have_drowned_the_answer_goes_to_the_table(play):
    for choice, points in (("stands", 1), ("cancel", 0)):
        game = play("ding tiger ding penguin", choice, players=THREE, flags=RACE)
        assert (game.menus, game.scores[-1]["Ann"]) == (["objection"], points)
        assert "That was clean" not in game.stdout


def test_an_unrung_word_is_told_at_the_cards_end(play):
    game = play("nope", *CLEAN[:9], players=THREE, flags=RACE)
    assert "Nobody rang, but I heard Ben say nope" in game.stdout
    assert game.scores[1] == game.scores[0]


def test_the_asker_names_the_answerer_when_all_others_stand_on_ding_spaces(play, tmp_path):
    (tmp_path / "deck.txt").write_text("Ready?")
    flags = ("--seed", 1, "--board", "short", "--bell", "auto", "--deck", tmp_path / "deck.txt")
    game = play("yes", "sure", "yes", "yes", "Ann", players=THREE, flags=(*flags, "--by-the-book"))
    assert (game.scores[-1], game.menus) == ({"Ann": 2, "Ben": 0, "Cem": 2}, ["answerer"])
    assert game.events[-2]["player"] == "Ann"


def test_a_called_nod_is_the_askers_ring_or_that_of_the_animal_named(play):
    assert play("nodded").scores[-1] == {"Ann": 1, "Ben": 0}
    race = play("sure", "nodded elephant", players=THREE, flags=("--seed", 1, "--bell", "race"))
    assert (race.verdicts, race.scores[-1]["Cem"]) == (["nod"], 1)
    assert play("nodded", players="Ann,Ben:blind").verdicts == []


def test_cancel_restores_the_score_and_goes_on_with_the_next_question(play):
    whole = play(*CLEAN, players=THREE, flags=("--seed", 1, "--no-cunning"))
    game = play("yes", "objection", "cancel", players=THREE)
    assert "Cem, you decide" in game.stdout
    assert [sum(scores.values()) for scores in game.scores] == [0, 1, 0]
    assert game.questions[-1] == whole.questions[1]


@pytest.mark.parametrize("verdict", ["stands", ""])
def test_a_ruling_that_stands_cannot_be_objected_to_again(play, verdict):
    game = play("yes", "that wasn't me", verdict, "objection", players=THREE)
    assert game.menus == ["objection"]
    assert sum(game.scores[-1].values()) == 1


def test_the_winning_point_can_be_objected_to(play):
    game = play("yes", "objection", "cancel", players=THREE, flags=("--to", 1))
    assert "game_over" not in [event["event"] for event in game.events]


def test_a_clean_card_can_be_objected_to(play):
    length = len(play(*CLEAN, players=THREE, flags=("--seed", 1, "--to", 1)).questions)
    game = play(*CLEAN[:length], "objection", "cancel", players=THREE)
    assert [sum(scores.values()) for scores in game.scores] == [0, 1, 0]


def test_two_silent_cards_are_undone_and_the_game_pauses(play):
    game = play("yes", "", "", "", "continue", "yes")
    assert [sum(scores.values()) for scores in game.scores] == [0, 1, 2, 3, 1, 2]
    assert game.menus == ["pause"]


def test_new_game_starts_from_nothing(play):
    assert [sum(s.values()) for s in play("yes", "pause", "new game").scores] == [0, 1, 0]


def test_the_pause_menu_changes_the_file_and_keeps_its_comments(play, settings):
    settings.write_text("# Mine\nspeed = 2.5  # quick\n")
    game = play("pause", "faster", "faster", "quieter", "more time", "continue")
    assert "as far as it goes" in game.stdout
    written = settings.read_text()
    assert written.startswith("# Mine\nspeed = 3.0  # quick\nvoice_volume = 70\n")
    assert written.endswith("[players.Ben]\ntime = 1.5\n")


def test_settings_last_and_flags_override_them(play, settings):
    text = 'lang = "DE"\r\nstrict_words\xa0= true\r\nextra_words = ["Natürlich"]\r\n'
    settings.write_bytes(text.encode("cp1252"))
    assert play("nö", "natürlich", lang=None).verdicts == ["clean", "word"]
    assert play("nö", lang=None, flags=["--no-strict-words"]).verdicts == ["word"]


def test_a_player_whose_clock_is_off_never_hesitates(play, settings):
    settings.write_text('[players.ben]\ntime = "off"\n')
    assert play("", "continue", "sure").verdicts == ["clean"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("speed = 9", "at speed: input should be less than or equal to 3"),
        ("sped = 1", "at sped: there is no such setting"),
        ("speed = ", "line 1"),
        ('lang = "fr"', "choose from de, en"),
        ("[players.Ann]\npause = 0", "at players.Ann.pause"),
        ("format = 2\nnew = 1", "newer voicegame"),
    ],
)
def test_a_wrong_setting_is_named_and_the_file_kept(settings, text, cause):
    settings.write_text(text + "\n")
    done = voicegame(*TYPED)
    assert (done.returncode, settings.read_text()) == (1, text + "\n")
    assert cause in done.stderr


def test_a_screen_reader_gets_plain_lines_and_no_drawing(play, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in (drawn := play("yes", flags=RACE).stdout) and "[.]" in drawn
    assert "\x1b" not in (plain := play("yes", flags=(*RACE, "--screen-reader")).stdout)
    assert "[.]" not in plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[36m" in drawn and "\x1b[36m" not in play("yes", flags=RACE).stdout


def test_the_long_board_takes_four_players_15_to_20_minutes():
    (figures,) = json_lines(voicegame("simulate", "--games", 300, "--json").stdout)
    assert 15 <= figures["minutes"] <= 20
    assert figures["long_waits"] < 0.1
    assert sum(figures["wins"].values()) == pytest.approx(1)


def test_the_evening_keeps_a_tally_and_the_next_one_knows_it(play):
    lines = ["Ann", "adult", "Ben", "adult", "start", "forbidden words", "cards", "sure", "sure"]
    first = play(*lines, "yes", "again", "yes", "quit", players=None, flags=("--to", 1))
    wins = Counter(e["winners"][0] for e in first.events if e["event"] == "game_over")
    tally = first.stdout.rpartition("DING")[2]
    for name, count in wins.items():
        assert re.search(rf"{name}[ \w]* ha(s|ve) {'one' if count == 1 else count} win", tally)
    assert wins.total() == 2
    assert re.search("were level|2 of (your )?2 games", play().stdout)
