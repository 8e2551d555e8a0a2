import pytest
from parts import TYPED, voicegame

CLEAN = [
    "red",
    "a dog",
    "pizza",
    "my aunt",
    "later",
    "by bus",
    "two cats",
    "soup",
    "a spoon",
    "Paris",
]


def test_a_game_with_all_five_fouls_has_a_winner(play):
    game = play("yes", "", "mhm", "pass", "sure", "sure", "sure", flags=("--to", 3, "--seed", 1))
    assert game.verdicts == ["word", "hesitation", "nod", "refusal", "clean", "clean", "repeat"]
    assert (game.scores[0], game.scores[-1]) == ({"Ann": 0, "Ben": 0}, {"Ann": 3, "Ben": 2})
    assert game.events[-1] == {"event": "game_over", "winners": ["Ann"]}


def test_a_clean_card_goes_to_the_answerer(play):
    game = play(*CLEAN, flags=("--to", 1, "--seed", 1), lang="de")
    assert set(game.verdicts) == {"clean"}
    assert game.events[-1]["winners"] == [game.events[1]["player"]]


def test_a_childs_first_foul_is_a_warning(play):
    game = play("yes", "no", players="Ann,Ben:child")
    assert [e["warning"] for e in game.events if e["event"] == "ruling"] == [True, False]
    assert len(game.scores) == 2


def test_commands_are_no_answers_and_the_question_comes_again(play):
    lines = ["score", "help", "repeat", "pause", "yes", "continue", "I can repeat it by heart"]
    game = play(*lines, flags=("--seed", 1, "--by-the-book"))
    assert game.verdicts == ["clean"]
    assert len(set(game.questions[:-1])) == 1


def test_only_one_repeat_is_free(play):
    game = play("repeat", "what?", "pardon?")
    assert game.questions[0] == game.questions[1] != game.questions[2]
    assert game.verdicts == ["hesitation"]


def test_quit_in_the_pause_ends_the_evening(play):
    game = play("stop", "quit", "yes")
    assert game.verdicts == []
    assert "Thanks for playing" in game.stdout


def test_the_same_seed_deals_the_same_game(play):
    assert play("yes", "no").events == play("yes", "no").events


def test_a_solo_record_lasts(play):
    assert "new record" in play(*CLEAN, "yes", players="Ann").stdout
    assert "Your record is 1" in play("yes", players="Ann").stdout


def test_a_card_that_was_heard_does_not_come_first_again(play):
    firsts = [play(*["yes"] * 17, flags=()).questions for _ in range(3)]
    assert len({question for game in firsts for question in game}) == 3 * 18


def test_names_stay_text(play):
    game = play("yes", players="[bold]{x}\x1b[2J,Zoë O'Neil; --")
    assert "[bold]{x}" in game.stdout
    assert "\x1b" not in game.stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--players", "Ann,ann"], "two players are called"),
        (["--players", "Ann:dog,Ben"], "one of child, teen, adult"),
        (["--players", "A,B,C,D,E,F,G"], "at most 6"),
        (["--players", " , "], "name the players"),
        (["--players", "Ann,Ben", "--mode", "solo"], "solo is for one"),
        (["--lang", "fr"], "choose from de, en"),
        (["--to", "0"], "--to"),
    ],
)
def test_wrong_usage_is_explained(flags, cause):
    done = voicegame(*TYPED, *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_an_event_file_that_cannot_be_written_is_named(tmp_path):
    done = voicegame(*TYPED, "--events", tmp_path / "nowhere" / "log")
    assert done.returncode == 1
    assert "nowhere" in done.stderr
