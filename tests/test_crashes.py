"""A bug of ours does not end the evening."""

import json
import sys

import pytest
from parts import TYPED, saves_at, voicegame
from test_faults import Table

from voicegame import folders
from voicegame.host.crashes import STRICT
from voicegame.listening.events import Spotted
from voicegame.listening.spotter import Spotter
from voicegame.storage import faults

_BREAK = """
import itertools, voicegame.{module} as m
works, calls = m.{name}, itertools.count(1)
m.{name} = lambda *a, **k: {{}}["Ann"] if next(calls) in {calls} else works(*a, **k)
import voicegame.__main__ as m; m.main()
"""
RULING = "games.yes_no.rules.bell.rule"


def breaking(function, *calls):
    """The real program, in which these calls of a function raise."""
    module, _, name = function.rpartition(".")
    return [sys.executable, "-c", _BREAK.format(module=module, name=name, calls=calls)]


@pytest.fixture
def as_at_home(monkeypatch):
    monkeypatch.delenv(STRICT)


def test_the_game_goes_on_from_the_last_save_and_the_crash_is_recorded(play, as_at_home):
    game = play(*["yes"] * 5, program=breaking(RULING, 2, 4))
    assert [sum(scores.values()) for scores in game.scores] == [0, 1, 1, 2, 2, 3]
    assert game.stdout.count("I made a mistake") == 2
    assert {"event": "fault", "fault": "crash"} in game.events
    (entry,) = faults.latest()
    assert (entry["kind"], entry["times"], entry["errors"][0]["error"]) == ("crash", 2, "KeyError")
    assert "Ann" not in json.dumps(entry)


def test_the_same_crash_again_at_once_stops_with_the_game_saved(as_at_home):
    flags = [*TYPED, "--lang", "en", "--players", "Ann,Ben"]
    done = voicegame(*flags, typed="yes\n" * 5, program=breaking(RULING, 2, 3))
    assert (done.returncode, "have to stop" in done.stdout) == (1, True)
    assert "The game is saved" in done.stderr and "doctor --report" in done.stderr
    assert sum(saves_at(folders.database()).unfinished().state.scores.values()) == 1


def test_after_a_crash_before_the_game_the_menu_comes_again(play, as_at_home):
    lines = ["tiger", "rabbit", "adult", "start", "words", "sure"]
    game = play(*lines, players=None, program=breaking("host.joining.with_a_level", 1))
    assert game.scores == [{"Rabbit": 0}]


def test_in_tests_and_benchmarks_a_crash_is_a_failure(play):
    with pytest.raises(AssertionError, match="KeyError"):
        play("yes", program=breaking(RULING, 1))


def test_a_crash_in_listening_is_no_failed_recogniser_and_the_next_turn_is_heard(whisper):
    table = Table(whisper["en"])
    with pytest.MonkeyPatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Spotter, "hear", lambda *_: 1 / 0)
        table.ask()
    assert (type(table.ask()), table.faults) == (Spotted, [])
