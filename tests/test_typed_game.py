import sqlite3
from contextlib import closing

import pytest
from parts import TYPED, json_lines, voicegame

CLEAN = [f"answer {number}" for number in range(10)]


@pytest.fixture
def play(tmp_path):
    def play(*lines, players="Ann,Ben", flags=("--seed", 1), lang="en"):
        log = tmp_path / "events.jsonl"
        log.unlink(missing_ok=True)
        options = ["--lang", lang, "--players", players, "--events", log, *flags]
        done = voicegame(*TYPED, *options, typed="".join(f"{line}\n" for line in lines))
        assert done.returncode == 0, done.stderr
        done.events = json_lines(log.read_text("utf-8"))
        done.verdicts = [event["verdict"] for event in done.events if event["event"] == "ruling"]
        done.questions = [event["text"] for event in done.events if event["event"] == "question"]
        done.scores = [event["scores"] for event in done.events if event["event"] == "score"]
        return done

    return play


def test_a_game_with_all_five_fouls_has_a_winner(play):
    game = play("yes", "", "mhm", "pass", "sure", "sure", "sure", flags=("--to", 3, "--seed", 1))
    assert game.verdicts == ["word", "hesitation", "nod", "refusal", "clean", "clean", "repeat"]
    assert (game.scores[0], game.scores[-1]) == ({"Ann": 0, "Ben": 0}, {"Ann": 3, "Ben": 2})
    assert game.events[-1] == {"event": "game_over", "winners": ["Ann"]}
    assert "Ann 2, Ben 1" in game.stdout


def test_a_clean_card_goes_to_the_answerer(play):
    game = play(*CLEAN, flags=("--to", 1, "--seed", 1), lang="de")
    assert set(game.verdicts) == {"clean"}
    assert game.events[-1]["winners"] == [game.events[1]["player"]]


def test_a_childs_first_foul_is_a_warning(play):
    game = play("yes", "no", players="Ann,Ben:child")
    assert [e["warning"] for e in game.events if e["event"] == "ruling"] == [True, False]
    assert len(game.scores) == 2


def test_commands_are_no_answers_and_the_question_comes_again(play):
    game = play("score", "help", "repeat", "pause", "yes", "continue", "I can repeat it by heart")
    assert game.verdicts == ["clean"]
    assert len(set(game.questions[:5])) == 1


def test_only_one_repeat_is_free(play):
    assert play("repeat", "repeat").verdicts == ["clean"]


def test_quit_in_the_pause_ends_the_evening(play):
    game = play("stop", "quit", "yes")
    assert game.verdicts == []
    assert "Thanks for playing" in game.stdout


def test_the_same_seed_deals_the_same_game(play):
    assert play("yes", "no").stdout == play("yes", "no").stdout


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


@pytest.mark.parametrize("trouble", ["cannot be used", "newer voicegame"])
def test_records_that_cannot_be_read_are_kept_and_the_game_goes_on(play, tmp_path, trouble):
    path = tmp_path / "home" / "voicegame.sqlite"
    path.parent.mkdir()
    if "newer" in trouble:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    game = play("yes")
    assert game.verdicts == ["word"]
    assert game.stderr.count(trouble) == 1
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--players", "Ann,ann"], "two players are called"),
        (["--players", "Ann:dog,Ben"], "child or adult"),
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
