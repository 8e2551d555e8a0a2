"""The real program with a real sound server, and from a wheel."""

import re
import shutil
import subprocess
import sys

import pytest
import soundfile
from parts import PROGRAM, ROOT, TYPED, json_lines, voicegame


def test_typed_answers_with_a_speaking_host(room, tmp_path):
    flags = ["--input", "keyboard", "--lang", "de", "--players", "A,B", "--to", 1]
    done = voicegame(*flags, "--events", tmp_path / "log", typed="doch\n", before=room)
    assert done.returncode == 0
    assert json_lines((tmp_path / "log").read_text())[-1]["event"] == "game_over"


def test_with_no_microphone_it_says_so_in_one_line(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("hides the sound devices through ALSA's settings")
    (tmp_path / "alsa.conf").write_text("pcm.unplugged { type hw card 99 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    done = voicegame(program=PROGRAM)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "No microphone was found. To play without sound: voicegame --input keyboard --output text"
    ]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_demo_plays_to_a_winner(whisper_base, steady_piper, no_models, tmp_path, lang):
    no_models.mkdir()
    (no_models / whisper_base.name).symlink_to(whisper_base)
    (no_models / steady_piper.stem).symlink_to(steady_piper.parent)
    done = voicegame("demo", "--lang", lang, "--engine", "whisper", "--out", tmp_path / "demo.flac")
    assert done.returncode == 0
    assert done.stdout.count("DING!") == 3
    assert re.search(r"\((\d+)/\1\) [^?]*!", done.stdout), "the asker's own question"
    assert re.search("(?i)hot word|burnt|heiße|war verboten", done.stdout)
    sound, rate = soundfile.read(tmp_path / "demo.flac")
    assert len(sound) > 30 * rate
    assert sound.std() > 0.02


def test_a_wheel_holds_the_cards_the_languages_and_our_models(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path, "zip")
    shipped = {path.name for path in (tmp_path / "voicegame/shipped/models").iterdir()}
    assert shipped == {path.name for path in (ROOT / "models").iterdir()}
    done = subprocess.run(
        [*PROGRAM, *TYPED, "--players", "Ann"], cwd=tmp_path, input=b"", capture_output=True
    )
    assert b"(1/" in done.stdout
