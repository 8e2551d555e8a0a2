"""The report that is passed on, and the record of faults behind it."""

import asyncio
import errno
import json
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from parts import ROOT, voicegame
from test_sound_devices import PortAudio

from voicegame import folders
from voicegame.audio import portaudio
from voicegame.cli import app
from voicegame.cli.equipment import Equipment
from voicegame.doctor import report_file
from voicegame.doctor.device_names import without_names
from voicegame.doctor.findings import Finding, Grade, Report
from voicegame.listening.events import Called
from voicegame.locales import language
from voicegame.problem import Problem, RecogniserFailed, SoundLost
from voicegame.storage import faults
from voicegame.storage.settings import Settings
from voicegame.tables.turns import Turns


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("Anna's AirPods Pro", "* AirPods Pro"),
        ("AirPods von Max Müller", "AirPods *"),
        ("Headset (Oma Hands-Free)", "Headset * Hands-Free"),
        ("Jabra SPEAK 510 USB: Audio", "Jabra SPEAK 510 USB Audio"),
        ("HDA Intel PCH: ALC256 Analog", "HDA Intel PCH ALC256 Analog"),
        ("bluez_output.00:1B:66:03:A4:10", "*"),
        ("小明的耳机", "*"),
    ],
)
def test_a_device_keeps_its_make_and_loses_its_owner(name, left):
    assert without_names(name) == left


def a_game_in_which_the_recogniser_fails():
    async def nothing(*_):
        pass

    async def next_event():
        if faults.latest():
            return Called(0, "help")
        try:
            raise OSError(errno.ENOSPC, "Full", "/home/anna/Has Anna a cat.txt")
        except OSError as error:
            raise RecogniserFailed(f"Anna: {error}") from error

    source = SimpleNamespace(get_ready=nothing, open=nothing, next_event=next_event, mend=bool)
    asyncio.run(Turns(None, source, language.load("en"), id).next_event())


def test_the_report_has_the_facts_and_none_of_the_names(tmp_path, monkeypatch, no_models):
    library = PortAudio(("input", 0, "Built-in", 44_100), ("input", 0, "Anna's AirPods", 16_000))
    library.query_hostapis = lambda _: {"name": "Core Audio"}
    library.get_portaudio_version = lambda: (0, "PortAudio V19.7.0")
    monkeypatch.setattr(portaudio, "library", lambda: library)
    monkeypatch.setattr("platform.release", lambda: "6.1.0-annas-laptop")
    (no_models / "annas-model").mkdir(parents=True)
    a_game_in_which_the_recogniser_fails()
    report = Report(id)
    report.add(Finding(Grade.GOOD, "Delay", 'I heard "Anna".', "Ask Anna.").timed(delay=0.12345))
    with report.checking("Models", "Look in /home/anna."):
        raise KeyError("Anna")
    settings = Settings(microphone="Anna's AirPods", players={"Anna": {}})
    report_file.write(path := tmp_path / "report", settings, report.findings)

    text, written = path.read_text(), json.loads(path.read_text())
    assert "anna" not in text.lower() and "/" not in text
    assert written["versions"]["numpy"] == version("numpy")
    assert written["timings"] == {"delay": 0.123} and written["models"] == ["own"]
    microphones = [(d["name"], d["in_use"]) for d in written["devices"]["microphone"]]
    assert microphones == [("Built-in", False), ("* AirPods", True)]
    assert written["checks"][1]["errors"][0]["error"] == "KeyError"
    [fault] = written["faults"]
    assert fault["kind"] == "recogniser"
    assert [cause["error"] for cause in fault["errors"]] == ["RecogniserFailed", "OSError ENOSPC"]
    assert fault["errors"][0]["at"][-1].startswith("voicegame.tables.turns:")


def test_the_command_writes_it_or_says_why_not(tmp_path):
    faults.note("sound", SoundLost())
    done = voicegame("doctor", "--list", "--report", tmp_path / "report.json")
    assert done.returncode == 0
    assert json.loads((tmp_path / "report.json").read_text())["faults"][0]["kind"] == "sound"
    for path in (tmp_path, tmp_path / "nowhere" / "report.json"):
        done = voicegame("doctor", "--report", path)
        assert (done.returncode, done.stdout) == (1, "") and "Cannot write" in done.stderr


def test_the_record_is_bounded_counts_repeats_and_outlives_damage():
    folders.home().mkdir()
    (folders.home() / "faults.json").write_text('[{"half')
    for number in range(35):
        faults.note(f"kind {number}", SoundLost())
    for _ in range(3):
        faults.note("kind 20", SoundLost())
    kept = [(entry["kind"], entry["times"]) for entry in faults.latest()]
    assert (len(kept), kept[0], kept[-1]) == (30, ("kind 5", 1), ("kind 20", 4))


def test_a_problem_that_ends_a_game_is_raised_though_it_cannot_be_noted():
    folders.home().write_text("This is no folder.")
    with pytest.raises(Problem, match="No microphone"), faults.watching():
        raise Problem("No microphone")
    assert faults.latest() == []


def test_a_crash_in_a_native_library_is_there_the_next_time(tmp_path):
    (script := tmp_path / "game.py").write_text(
        "import ctypes\nfrom voicegame.storage import faults\n"
        "with faults.watching():\n    ctypes.string_at(0)\n"
    )
    command = ["env", f"PYTHONPATH={ROOT}", sys.executable, script]
    assert subprocess.run(command, cwd=tmp_path).returncode < 0
    [crash] = faults.latest()
    assert crash["errors"][0]["error"] == "Segmentation fault"
    assert crash["errors"][0]["at"][-1] == "game:4 <module>"
    assert faults.latest() == [crash] and "/" not in json.dumps(crash)


@pytest.mark.parametrize(("error", "kind"), [(KeyError, "crash"), (Problem, "stopped")])
def test_whatever_ends_a_game_is_noted_once(monkeypatch, error, kind):
    def fail(*_):
        raise error("Anna")

    monkeypatch.setattr(Equipment, "check", fail)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer replaces it.
    with pytest.raises(error):
        app.run(["--input", "keyboard", "--output", "text", "--players", "Anna"])
    [entry] = faults.latest()
    assert (entry["kind"], entry["errors"][0]["error"]) == (kind, error.__name__)
    assert "Anna" not in json.dumps(entry)
