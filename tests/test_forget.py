"""voicegame forget"""

import json
import shutil
import sqlite3
import subprocess
import time
import unicodedata
from contextlib import closing

import numpy as np
import pytest
from parts import PROGRAM, ROOT, TYPED, json_lines, voicegame

from voicegame import folders
from voicegame.bench.corpus import read_manifest
from voicegame.bench.objections import Objections
from voicegame.host.views import Disputed
from voicegame.rules.fouls import Verdict
from voicegame.rules.players import Player
from voicegame.storage.forgetting.names import Names, meant_by

FOUR = "Zorblax,Ann,Ben,Cem"
BLUFF = ("bluff", "--seed", 1)
"""With it, the second seat is chef, and the others write from the third on."""
TO_ONE = ("--to", 1, "--seed", 1)


def forget(*names):
    done = voicegame("forget", *names, "--yes")
    assert done.returncode == 0, done.stderr
    return done


def holders(name):
    """The files that hold it in any letter case, as it is or as JSON escapes it."""
    cases = {name, name.lower(), name.upper()}
    ways = {way.encode().lower() for case in cases for way in (case, json.dumps(case)[1:-1])}
    files = folders.home().iterdir()
    return [path.name for path in files if any(way in path.read_bytes().lower() for way in ways)]


def stats():
    return {line.pop("name"): line for line in json_lines(voicegame("stats", "--json").stdout)}


def without(name, records):
    assert name in records
    return {other: figures for other, figures in records.items() if other != name}


def resume(play, *lines):
    return play(*lines, players=None, lang=None, flags=["--resume"])


def run(script, path=None):
    folders.home().mkdir(exist_ok=True)
    with closing(sqlite3.connect(path or folders.database())) as connection:
        connection.executescript(script)


def test_no_file_holds_the_name_afterwards_and_the_others_records_are_whole(play):
    name = "Zoë Straßé"
    for players in (f"{name},Ann", f"Ann,{name.upper()}", name, f"Ann,Ben,{name.lower()}"):
        play("maybe", "yes", players=players, flags=TO_ONE)
    play("blue", "a gnu", "a hat", "hat", "gnu", players=f"{name},Ann,Ben", flags=(*BLUFF, *TO_ONE))
    folders.settings().write_text(f'[players."{name}"]\ntime = 2\n', "utf-8")
    guest = {"screen": False, "level": "adult", "needs": {}, "hour": int(time.time() // 3600)}
    guests = [guest | {"name": each, "key": str(n)} for n, each in enumerate([name, "Ann"])]
    folders.guest_book().write_text(json.dumps(guests))
    for path in (folders.database(), folders.settings(), folders.guest_book()):
        shutil.copy(path, f"{path}.bak")
    shutil.copy(folders.settings(), folders.home() / ".unfinished-12-34")
    before = stats()
    assert len(holders(name)) == 7 and before["Ann"]["games"] == 4
    forget(unicodedata.normalize("NFD", "zOË straßé"))
    assert holders(name) == []
    assert stats() == {other: before[other] for other in ("Ann", "Ben")}
    assert [each["name"] for each in json.loads(folders.guest_book().read_bytes())] == ["Ann"]
    shutil.copy(f"{folders.database()}.bak", folders.database())
    assert stats() == {other: before[other] for other in ("Ann", "Ben")}


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests" / "stored").glob("*.sql")), ids=lambda p: p.stem
)
def test_each_player_comes_out_of_what_earlier_releases_stored(play, path):
    run(path.read_text("utf-8"))
    saved, before = folders.database().read_bytes(), stats()
    for name in before:
        folders.database().write_bytes(saved)
        forget(name)
        assert b'"%s"' % json.dumps(name)[1:-1].encode() not in folders.database().read_bytes()
        assert stats() == without(name, before)
    assert name not in resume(play).scores[0]


def test_the_others_resume_an_unfinished_game_with_their_scores(play):
    scores = play("yes", "yes", "yes", "Zorblax knows", players=FOUR).scores[-1]
    forget("zorblax")
    assert (holders("Zorblax"), resume(play, "yes").scores[0]) == ([], without("Zorblax", scores))


def test_a_game_with_one_player_left_is_neither_won_nor_lost(play):
    play("yes", "maybe", players="Zorblax,Ann")
    before = stats()
    forget("Zorblax")
    assert stats() == without("Zorblax", before)
    assert "no unfinished game" in voicegame(*TYPED, "--resume").stderr
    assert play("same again", players=None).scores == [{"Ann": 0}]


def test_a_forgotten_winner_is_not_recalled_and_nobody_inherits_the_win(play):
    game = play("yes", players="Zorblax,Ann,Ben", flags=TO_ONE)
    assert game.events[-1]["winners"] == ["Zorblax"]
    forget("Zorblax")
    assert [each["wins"] for each in stats().values()] == [0, 0]
    again = play("same again", players=None)
    assert again.scores == [{"Ann": 0, "Ben": 0}] and "revenge" not in again.stdout


def test_a_table_that_only_a_forgotten_player_sat_at_is_not_offered(play):
    play("Ann is leaving", "yes", players="Zorblax,Ann")
    forget("Zorblax")
    assert play(players=None).menus == ["first_player"]


def test_a_round_of_bluff_goes_on_with_the_bluffs_that_do_not_name_them(play):
    play("blue", "a purple gnu", "Zorblax's hat", players=FOUR, flags=BLUFF)
    forget("Zorblax")
    assert holders("Zorblax") == []
    (lettered,) = [e["answers"] for e in resume(play, "a snorkel").events if "answers" in e]
    assert {"a purple gnu", "a snorkel"} < set(lettered)


@pytest.mark.parametrize(("name", "goes_on"), [("Zorblax", False), ("Ann", True)])
def test_a_lettered_round_is_dropped_only_if_it_holds_their_bluff(play, name, goes_on):
    play("blue", "a gnu", "a snorkel", "a wombat", players=FOUR, flags=BLUFF)
    forget(name)
    game = resume(play, "snorkel", "wombat", "gnu")
    assert ("wombat" in game.stdout, len(game.scores[0])) == (goes_on, 3)


def test_a_name_that_was_said_at_another_table_or_given_up_is_gone_too(play):
    play(players="Zorblax,Quendolin")
    play("I asked ZORBLAX")
    play("maybe", "change my name", "Dana", players="Cem,Quendolin")
    before = stats()
    forget("Zorblax", "Quendolin")
    assert holders("Zorblax") == holders("Quendolin") == []
    assert stats() == {name: before[name] for name in ("Ann", "Ben", "Cem", "Dana")}


@pytest.mark.parametrize("name", ["Ann", "Adult", "Penguin", "Name", "Yes"])
def test_longer_names_and_other_words_are_not_touched(play, name):
    play(players=name)
    play("yes", "a banner for Ann Marie", players="Ann Marie,Annika,Joanne")
    query = "SELECT state FROM games ORDER BY turn DESC"
    with closing(sqlite3.connect(folders.database())) as rows:
        before = rows.execute(query).fetchall()
        forget(name)
        after = rows.execute(query).fetchall()
    assert (len(before), len(after)) == (2, 1)
    assert after == before[:1]


def test_the_settings_lose_their_part_and_keep_all_else_as_it_was_written():
    general = '# Ours\nSpeed = 1,2{}\nmicrophone = "Ann\'s headset"\n\n'
    theirs = "[players.ann]\n# She stammers.\ntime = 3\n"
    others = "\n# Five years old.\n[players.Ann Marie]\ntime = 2\n"
    folders.home().mkdir()
    folders.settings().write_text(general.format("  # for Ann") + theirs + others, "utf-16")
    inline = folders.settings().with_suffix(".toml.txt")
    inline.write_text("players = { Ann = { time = 3 }, Ben = { time = 2 } }\n")
    assert "line 3, has the name in a setting" in forget("Ann").stderr
    assert folders.settings().read_text() == general.format("") + others
    assert "Ann" not in inline.read_text() and "Ben = { time = 2 }" in inline.read_text()


def test_it_reaches_free_pages_and_a_write_ahead_log(play):
    play("yes", players="Ann,Ben")
    with closing(sqlite3.connect(folders.database(), isolation_level=None)) as viewer:
        viewer.executescript(
            "PRAGMA secure_delete = OFF; PRAGMA journal_mode = WAL; INSERT INTO games "
            "SELECT 'x', 0, 0, kind, replace(state, 'Ben', 'Zorblax') FROM games; "
            "DELETE FROM games WHERE id = 'x'"
        )
        assert b"Zorblax" in folders.database().with_suffix(".sqlite-wal").read_bytes()
        forget("Zorblax")
        assert holders("Zorblax") == []
    assert [*stats()] == ["Ann", "Ben"]


def test_in_damaged_games_and_files_only_the_name_is_overwritten(play):
    play("yes", players="Jörg,Jörgen")
    run("UPDATE games SET state = substr(state, 1, 400)")
    damaged = folders.database().with_suffix(".sqlite.damaged")
    damaged.write_bytes(before := b"x" * 100 + folders.database().read_bytes()[100:])
    assert "is damaged, so only the name" in forget("JÖRG").stderr
    assert damaged.read_bytes() == before.replace(b'"J\\u00f6rg"', b'"_________"') != before
    assert b'rg"' not in (left := folders.database().read_bytes()) and b'rgen"' in left


def test_their_recordings_go_and_those_in_which_they_are_named(tmp_path):
    keep, sound = Objections(folder := tmp_path / "ours", print), np.full(8000, 0.1, np.float32)
    for name, heard in (("Zorblax", "maybe"), ("Ann", "ask Zorblax"), ("Ann", "never")):
        keep(Disputed(sound, "en", Player(name), heard, Verdict.CLEAN, Verdict.WORD, False))
    assert not any(path.stat().st_mode & 0o077 for path in folder.iterdir())
    forget("zorblax")
    (clip,) = read_manifest(folder)
    assert (clip.text, [*folder.glob("*.flac")], holders("Zorblax")) == ("never", [clip.path], [])
    (own := folder / "our own.flac").touch()
    forget("--all")
    assert ([*folder.glob("*.flac")], holders("Ann")) == ([own], [])


def test_all_leaves_nobody_and_keeps_the_other_settings(play):
    play("referee, Zorblax needs more time", "faster", "yes", players="Zorblax,Quendolin")
    folders.database().with_suffix(".sqlite.old").write_bytes(b"half of Quendolin")
    forget("--all")
    assert (holders("Zorblax"), holders("Quendolin"), stats()) == ([], [], {})
    assert "speed = 1.2" in folders.settings().read_text()
    assert play("yes").verdicts == ["word"]


@pytest.mark.parametrize(
    ("arguments", "typed", "status", "told"),
    [
        ([], "", 2, "name the players"),
        (["Ann", "--all"], "", 2, "not both"),
        (["Ann", "Benn", "--yes"], "", 1, 'Did you mean "Ben"?'),
        (["An", "--yes"], "", 1, 'No player called "An"'),
        (["", "--yes"], "", 1, "No player called"),
        (["Ann"], "", 1, "add --yes"),
        (["--all"], "\n", 1, "Nothing was changed"),
        (["Ann"], "no\n", 1, "Nothing was changed"),
        (["ann"], "y\n", 0, "Forget Ann,"),
    ],
)
def test_it_asks_first_and_changes_nothing_in_doubt(play, arguments, typed, status, told):
    play("yes")
    done = voicegame("forget", *arguments, typed=typed)
    assert (done.returncode, told in done.stderr, "Ann" in stats()) == (status, True, bool(status))


def test_a_newer_database_stops_it_before_anything_is_changed(play):
    play("Ann needs more time", "yes")
    run("PRAGMA user_version = 99")
    assert "newer voicegame" in voicegame("forget", "Ann", "--yes").stderr
    assert "[players.Ann]" in folders.settings().read_text()


def test_it_refuses_while_a_game_runs_and_works_once_that_is_killed():
    command = [*PROGRAM, *TYPED, "--lang", "en", "--players", "Zorblax,Ann"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as game:
        assert any("(1/" in line for line in iter(game.stdout.readline, ""))
        refused = voicegame("forget", "Zorblax", "--yes")
        game.kill()
    assert (refused.returncode, "A game is running" in refused.stderr) == (1, True)
    forget("Zorblax")
    assert holders("Zorblax") == []


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("weiß", {"Weiß"}),
        ("Weiss", {"Weiss"}),
        ("WEISS", {"Weiß", "Weiss"}),
        ("ipek", {"İpek"}),
        ("ΟΔΥΣΣΕΑΣ", {"Οδυσσεας"}),
        (" ann  marie ", {"Ann Marie"}),
        ("Marie", set()),
    ],
)
def test_a_name_is_found_in_any_letter_case(given, meant):
    assert meant_by(given, ["Weiß", "Weiss", "İpek", "Οδυσσεας", "Ann Marie"]) == meant


def test_a_name_is_found_as_a_bluff_spells_it():
    names = Names(["Anne-Marie", "O'Neil", "R2 (D2)"], [])
    assert all(map(names.occur_in, ["anne maries hat", "by oneil", "r2 d2"]))
    assert not any(map(names.occur_in, ["anne", "oneill", "r2"]))
