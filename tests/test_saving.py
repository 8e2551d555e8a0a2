import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from parts import ROOT, TYPED, json_lines, saves_at, voicegame

from workshop.power_cuts import cut


@pytest.fixture
def database(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home" / "voicegame.sqlite"


def run(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


def resume(play, *lines):
    return play(*lines, players=None, lang=None, flags=["--resume"])


def stats():
    return {line.pop("name"): line for line in json_lines(voicegame("stats", "--json").stdout)}


def test_a_game_resumes_with_its_score_its_language_and_a_fresh_card(play):
    first = play("ja", "klar", lang="de")
    second = resume(play)
    assert second.scores == [first.scores[-1]]
    assert second.questions[0] not in first.questions
    assert second.events[1]["player"] == first.events[-2]["player"]
    assert "hat eine Karte." in second.stdout


def test_the_host_offers_the_unfinished_game(play):
    first = play("yes")
    assert play("continue", players=None).scores == [first.scores[-1]]


def test_resume_takes_the_latest_unfinished_game(play):
    play("yes", players="Old,Older")
    play("yes", players="Ann,Ben")
    play("yes", players="Done,Over", flags=("--to", 1))
    assert list(resume(play).scores[0]) == ["Ann", "Ben"]


def test_with_nothing_to_resume_it_says_so():
    done = voicegame(*TYPED, "--resume")
    assert (done.returncode, "no unfinished game" in done.stderr) == (1, True)


def test_a_game_resumes_when_its_deck_is_gone(play, tmp_path):
    (tmp_path / "deck.txt").write_text("Is it warm?\nReally?\n")
    assert play("yes", flags=("--deck", tmp_path / "deck.txt")).questions[0] == "Is it warm?"
    assert resume(play).questions == ["Is it warm?"]
    (tmp_path / "deck.txt").unlink()
    assert "goes on with our cards" in resume(play).stderr


def test_a_killed_game_resumes_with_every_finished_ruling(tmp_path):
    chance = Random(0)
    for _ in range(5):
        before, rulings, after = cut(tmp_path, chance)
        assert after - before - rulings in (0, 1)


def test_copies_that_run_at_once_each_keep_their_own_game(play, database, tmp_path):
    def last_score(number):
        log = tmp_path / f"{number}.jsonl"
        done = voicegame(*TYPED, "--resume", "--events", log, typed="yes\n" * (20 + 7 * number))
        assert (done.returncode, done.stderr) == (0, "")
        return [e["scores"] for e in json_lines(log.read_text()) if e["event"] == "score"][-1]

    play(flags=("--to", 100))
    with ThreadPoolExecutor() as pool:
        best = max(tuple(scores.values()) for scores in pool.map(last_score, range(3)))
    saved = [slot.state for slot in saves_at(database).latest_first()]
    assert best in [tuple(game.scores.values()) for game in saved]
    assert all(sum(game.scores.values()) == game.cards_played for game in saved)


@pytest.mark.parametrize("trouble", ["cannot be used", "newer voicegame"])
def test_a_file_that_cannot_be_read_is_kept_and_the_game_goes_on(play, database, trouble):
    if "newer" in trouble:
        run(database, "PRAGMA user_version = 99")
    else:
        database.write_bytes(b"not a database" * 100)
    before = database.read_bytes()
    game = play("yes")
    assert (game.verdicts, game.stderr.count(trouble)) == (["word"], 1)
    refused = voicegame(*TYPED, "--resume")
    assert (refused.returncode, trouble in refused.stderr) == (1, True)
    assert database.read_bytes() == before


def test_a_damaged_game_is_kept_and_the_one_before_it_resumes(play, database):
    play("yes", players="Ann,Ben")
    play("yes", players="Cem,Dana")
    run(database, "UPDATE games SET state = substr(state, 1, 200) WHERE state LIKE '%Cem%'")
    game = resume(play, "yes")
    assert "damaged" in game.stderr
    assert list(game.scores[0]) == ["Ann", "Ben"]
    assert b"Cem" in database.read_bytes()


def test_stats_count_wins_runs_and_slips_but_not_cancelled_ones(play):
    lines = ["a", "b", "nope", "objection", "cancel", "c", "yeah"]
    play(*lines, players="Ann,Ben,Cem", flags=("--to", 1, "--seed", 1))
    records = stats()
    assert (records["Ann"]["wins"], records["Ben"]["wins"], records["Ben"]["games"]) == (1, 0, 1)
    assert (records["Ben"]["longest_clean_run"], records["Ben"]["favourite_slip"]) == (3, "yeah")


def test_what_format_1_stored_opens_whole(play, database):
    run(database, (ROOT / "tests" / "stored" / "format-1.sql").read_text("utf-8"))
    settings = (ROOT / "tests" / "stored" / "settings-1.toml").read_bytes()
    database.with_name("settings.toml").write_bytes(settings)
    assert stats()["Ann"]["wins"] == 1
    game = resume(play, "vielleicht", "ding Tiger")
    assert game.scores[0] == {"Jörg": 1, "Mia": 0, "Oma": 0}
    assert (game.verdicts, game.stderr) == (["word"], "")


def test_a_round_of_bluff_that_format_1_stored_goes_on(play, database):
    run(database, (ROOT / "tests" / "stored" / "bluff-game-1.sql").read_text("utf-8"))
    game = resume(play, "c", "d", "a")
    assert [list(scores.values()) for scores in game.scores] == [[5, 0, 2, 0], [7, 5, 2, 0]]
    assert stats()["Mia"]["truths_found"] == 1


def test_a_round_of_bluff_that_format_2_stored_goes_on(play, database):
    run(database, (ROOT / "tests" / "stored" / "bluff-game-2.sql").read_text("utf-8"))
    game = resume(play, "anns", "bens", "anns", "hats", "hats")
    assert [list(scores.values()) for scores in game.scores] == [[2, 0, 2, 2], [4, 0, 2, 6]]


def test_jokers_that_were_played_in_format_1_still_count(play, database):
    run(database, (ROOT / "tests" / "stored" / "bluff-jokers-1.sql").read_text("utf-8"))
    game = resume(play, "c")
    assert game.scores == [{"Ann": 3, "Ben": 0, "Cem": 6}, {"Ann": 6, "Ben": 0, "Cem": 6}]
    (saved,) = saves_at(database).latest_first()
    assert [tally.jokers for tally in saved.state.tallies.values()] == [3, 2, 2]


def test_a_file_of_format_1_stays_so_until_something_is_saved(play, database):
    def version():
        with closing(sqlite3.connect(database)) as connection:
            return connection.execute("PRAGMA user_version").fetchone()[0]

    run(database, (ROOT / "tests" / "stored" / "format-1.sql").read_text("utf-8"))
    assert stats()
    assert version() == 1
    resume(play, "vielleicht", "ding Tiger")
    assert version() == 2
