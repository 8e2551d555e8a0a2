"""What players said, typed or are called is kept only where the rules allow it."""

import json
import os
import sqlite3
import stat
import subprocess
import sys
import tempfile
import threading
from contextlib import closing
from pathlib import Path

import pytest
from parts import ROOT, TYPED, saves_at, timeline, voicegame

from voicegame import engines, folders
from voicegame.audio.mixer import Mixer
from voicegame.audio.samples import RATE
from voicegame.cli import games
from voicegame.cli.evening import host_at
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import Capabilities, Secrecy
from voicegame.host.views import Asked, Said
from voicegame.listening.events import TimeUp, Utterance
from voicegame.listening.expectation import TurnType
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.speaking import scratch
from voicegame.speaking.cache import Cache
from voicegame.speaking.questions import parts
from voicegame.speaking.renderer import Renderer
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns

THREE = "Zorblax,Quendolin,Yggdrä"
BLUFF = ("bluff", "--seed", 1)
A_BLUFF_ROUND = ["blue", "a wombat sandal", "the fizzwick prize"]

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")


@pytest.fixture(autouse=True)
def a_cache_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def stored():
    return b"".join(path.read_bytes() for path in folders.home().iterdir()).lower()


def run(script):
    folders.home().mkdir(exist_ok=True)
    with closing(sqlite3.connect(folders.database())) as connection:
        connection.executescript(script)


def resume(play, *lines):
    return play(*lines, players=None, lang=None, flags=["--resume"])


class Typist:
    """Stands in for the keyboard, so that the host's voice needs no sound device."""

    def __init__(self, lines):
        self._lines, self._expected = iter(lines), None

    async def get_ready(self):
        pass

    async def open(self, question, expected):
        self._expected = expected

    async def next_event(self):
        aside = self._expected.type is TurnType.ASIDE
        return TimeUp(0) if aside else Utterance(0, next(self._lines, "quit"), typed=True)


@pytest.fixture
def speak(monkeypatch):
    """Plays with a voice, and gives the lines that were said and those that had to be rendered."""
    rendered, english = [], language.load("en")
    monkeypatch.setattr(Renderer, "start", lambda _: None)
    monkeypatch.setattr(Renderer, "render", lambda _, text: rendered.append(text) or timeline(0.01))

    def speak(game, *lines):
        views, preferences = [], games.preferences()
        rendered.clear()
        plan = Plan(tuple(map(Player, THREE.split(","))), game)
        with engines.voice(english, fetch=False) as voice:
            loudspeaker = Loudspeaker(Mixer(RATE), voice, preferences)
            turns = Turns(loudspeaker, Typist(lines), english, views.append)
            typed = Capabilities(Secrecy.IN_TURN, mostly_typed=True)
            table = LocalTable(loudspeaker, turns, views.append, typed, views.append)
            host_at(table, english, preferences, PlayOptions(plan, 1, repeatable=True))
            voice.render("The last of all.").result()
        said = [v.text for v in views if isinstance(v, Said)]
        return said, [v for v in views if isinstance(v, Asked)], set(rendered)

    return speak


def test_of_yes_no_the_cache_keeps_our_lines_and_questions_and_nothing_from_a_player(speak):
    answers = ["with my grandmother", "of course", "in the garage", "of course I do"] * 12
    speak("yes-no", *answers)
    said, asked, again = speak("yes-no", *answers)
    names = THREE.split(",")
    texts = [*said, *(each.question for each in asked)]
    personal = {t for t in texts if any(w in t for w in (*names, "grandmother", "garage"))}
    hot = {line for line in said if "of course" in line}
    echoes = {each.question for each in asked if each.trap in ("echo", "mishear", "callback")}
    asking = language.load("en").speech.asking
    rendered = {part for text in personal | hot | echoes for part, _ in parts(text, asking)}
    assert hot and echoes and rendered <= again
    assert not (set(texts) - personal - hot - echoes) & again


def test_of_bluff_the_cache_keeps_the_question_and_no_answer(speak):
    lines = [*A_BLUFF_ROUND, "wombat", "fizzwick", "fizzwick", "wombat"]
    speak("bluff", *lines)
    said, _, again = speak("bluff", *lines)
    words = (*THREE.split(","), "wombat", "fizzwick")
    personal = {line for line in said if line[1:3] == ": " or any(word in line for word in words)}
    assert any("Nobody" in line or "!" in line for line in personal)
    assert set(said) & again == personal


def test_a_personal_line_is_rendered_once_an_evening_within_a_limit_of_memory(tmp_path):
    cache = Cache(tmp_path / "lines")
    for number in range(10):
        cache.remember(str(number), timeline(100))
        assert cache.get("0") is not None
    assert (cache.get("1"), (tmp_path / "lines").exists()) == (None, False)


def test_the_lines_of_earlier_releases_are_cleared(play, tmp_path, monkeypatch):
    (former := folders.former_spoken_lines()).mkdir(parents=True)
    (former / f"{'a' * 32}.npy").write_bytes(b"a name")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    killed, rendering = (Path(tempfile.mkdtemp(dir=tmp_path)) / scratch.LINE for _ in "12")
    killed.touch()
    os.utime(killed, (0, 0))
    rendering.touch()
    os.utime(rendering, (2**32, 2**32))
    play(program=[sys.executable, "-m", "voicegame"])
    assert (former.exists(), killed.parent.exists(), rendering.exists()) == (False, False, True)


def test_closing_the_voice_removes_the_line_that_it_is_rendering(monkeypatch):
    renderer, reading, go_on, paths = (
        Renderer("system", "en"),
        *(threading.Event() for _ in "12"),
        [],
    )

    def read(path, _):
        paths.append(path)
        reading.set()
        go_on.wait()
        return timeline(0.1)

    monkeypatch.setattr("voicegame.audio.files.read", read)
    (worker := threading.Thread(target=renderer.render, args=["Zorblax"], daemon=True)).start()
    assert reading.wait(60) and paths[0].exists()
    renderer.close()
    assert not paths[0].parent.exists()
    go_on.set()
    worker.join()


@on_unix
def test_only_this_user_can_read_what_a_game_writes(play, tmp_path):
    play("referee, Zorblax needs more time", "yes", players=THREE)
    written = [folders.home(), *folders.home().iterdir(), tmp_path / "events.jsonl"]
    assert {"voicegame.sqlite", "settings.toml"} < {path.name for path in written}
    assert [path for path in written if path.stat().st_mode & 0o077] == []


@on_unix
@pytest.mark.parametrize("chosen", [True, False])
def test_earlier_files_are_mended_and_a_chosen_folder_stays_shared(tmp_path, monkeypatch, chosen):
    if not chosen:
        monkeypatch.delenv("VOICEGAME_HOME")
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
        monkeypatch.setenv("HOME", str(tmp_path))
    (home := folders.home()).mkdir(parents=True)
    run((ROOT / "tests" / "stored" / "format-1.sql").read_text("utf-8"))
    ours = ["voicegame.sqlite", "voicegame.sqlite.damaged", "voicegame (1).sqlite"]
    ours += ["settings.toml", "settings.toml.txt", "phones.json", "faults.json"]
    for name in (*ours, "settings-of-my-editor.toml"):
        (home / name).touch()
        (home / name).chmod(0o644)
    home.chmod(0o755)
    assert "Jörg" in voicegame("stats").stdout
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in home.iterdir()}
    assert modes == dict.fromkeys(ours, 0o600) | {"settings-of-my-editor.toml": 0o644}
    assert stat.S_IMODE(home.stat().st_mode) == (0o755 if chosen else 0o700)


def test_a_finished_game_keeps_no_answer_and_no_bluff(play):
    play("a purple gnu", "perhaps", "yes, a snorkel", players=THREE, flags=("--to", 1))
    votes = ["wombat", "fizzwick", "fizzwick", "wombat"]
    game = play(*A_BLUFF_ROUND, *votes, players=THREE, flags=(*BLUFF, "--to", 1))
    assert game.events[-1]["event"] == "game_over" and b"zorblax" in stored()
    assert not any(
        word in stored() for word in (b"gnu", b"perhaps", b"snorkel", b"wombat", b"fizz")
    )


def test_a_save_holds_the_open_ruling_and_a_favourite_phrase_but_no_earlier_card(play):
    play("a purple gnu", "of course", "of course", "perhaps", "yes", "yes, a snorkel")
    assert b"snorkel" in stored() and b'{"of course": 2}' in stored()
    assert not (b"gnu" in stored() or b"perhaps" in stored())


def test_a_game_that_is_left_for_a_new_one_keeps_its_score_and_no_words(play):
    play(*A_BLUFF_ROUND, "new game", players=THREE, flags=BLUFF)
    assert b"wombat" not in stored()
    play("yes", "a purple gnu", players=THREE)
    assert b"gnu" in stored()
    play("new game", "same again", players=None)
    assert b"gnu" not in stored()
    assert sum(list(saves_at(folders.database()).latest_first())[1].state.scores.values()) == 1


def test_what_an_earlier_release_left_in_the_database_is_cleared(play):
    script = (ROOT / "tests" / "stored" / "format-1.sql").read_text("utf-8")
    card = {"asker": 0, "answerer": 1, "ringers": [0], "questions": 9, "warnings": 0}
    card["answers"] = [{"text": "a purple gnu"}]
    run(script.replace('"round":null', f'"round":{json.dumps(card)}'))
    run(
        "PRAGMA secure_delete = OFF; INSERT INTO games VALUES ('x', 0, 0, 'bluff', 'a wombat');"
        "DELETE FROM games WHERE id = 'x'"
    )
    assert b"gnu" in stored() and b"wombat" in stored()
    assert "Ann: won 1 of 1" in voicegame("stats").stdout
    assert not (b"gnu" in stored() or b"wombat" in stored())
    assert resume(play).scores == [{"Jörg": 1, "Mia": 0, "Oma": 0}]


def times():
    return dict(next(saves_at(folders.database()).latest_first()).times)


def test_an_animals_time_lasts_as_long_as_its_table(play):
    assert (
        "Penguin gets" in play("referee, Penguin needs more time", players="Tiger,Penguin").stdout
    )
    resume(play, "referee, Penguin needs more time")
    assert times() == {"penguin": 2}
    play("same again", "referee, Penguin needs more time", players=None)
    assert times() == {"penguin": 3}
    play(
        "new players", "tiger", "adult", "penguin", "adult", "start", "words", "cards", players=None
    )
    assert times() == {} and games.preferences().settings.players == {}


def test_an_animals_entry_in_the_settings_stays_as_it_is(play):
    folders.home().mkdir()
    folders.settings().write_text(entry := "[players.Penguin]\ntime = 2\n")
    play("referee, Penguin needs more time", players="Tiger,Penguin")
    assert (times(), folders.settings().read_text()) == ({"penguin": 3}, entry)


def test_time_follows_a_new_name_but_is_not_written_under_an_animal(play):
    play("more time", "change my name", "Rabbit", players="Ben,Ann")
    assert (times(), [*games.preferences().settings.players]) == ({"rabbit": 1.5}, ["Ann"])
    resume(play, "change my name", "Cem", "add a player", "Rabbit", "adult")
    assert (times(), [*games.preferences().settings.players]) == ({}, ["Ann", "Cem"])


def test_phones_that_have_not_come_for_a_week_leave_the_guest_book():
    folders.home().mkdir()
    guest = {"screen": False, "key": "k", "name": "Zorblax", "level": "adult", "needs": {}}
    folders.guest_book().write_text(json.dumps([guest | {"hour": 1}]))
    voicegame(*TYPED, "--players", "Ann")
    assert b"zorblax" not in stored()


_TROUBLE = """
import asyncio, logging, threading, warnings
from voicegame.cli.service import Service

def trouble(*_):
    name = "".join(["Zor", "blax"])
    class Broken:
        def __del__(self): raise KeyError(name)
    Broken()
    warnings.warn(name)
    logging.getLogger("library").error(name)
    thread = threading.Thread(target={}.pop, args=[name]); thread.start(); thread.join()
    loop = asyncio.new_event_loop(); loop.call_soon(int, name)
    loop.run_until_complete(asyncio.sleep(0)); loop.close()
    raise ValueError(name)

Service.by_microphone = trouble
import voicegame.__main__ as m; m.main()
"""


def test_a_services_log_gets_the_kind_and_place_of_an_error_but_not_its_text():
    done = voicegame("serve", program=[sys.executable, "-c", _TROUBLE])
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 6)
    assert "ValueError at __main__:15 trouble" in done.stderr
    assert "Zorblax" not in done.stderr and b"zorblax" not in stored()


@pytest.mark.parametrize("mistake", ["[players.Zorblax]\ntime = 99", "[Zorblax]", "Zorblax = 2"])
def test_a_services_log_names_the_line_of_a_wrong_setting_but_not_its_player(mistake):
    folders.home().mkdir()
    folders.settings().write_text(mistake)
    command = [sys.executable, "-m", "voicegame", "serve"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as service:
        told = service.stderr.readline()
        service.terminate()
    assert "settings.toml, line" in told and "zorblax" not in told.lower()
