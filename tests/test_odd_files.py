"""Files that change, fill the disk, or have odd names."""

import os
import sys
from contextlib import contextmanager

import pytest
from parts import TYPED, voicegame
from PIL import Image

from voicegame.audio import files
from voicegame.audio.samples import RATE, silence
from voicegame.cli.games import CARD_FORMATS
from voicegame.decks import templates
from voicegame.problem import Problem
from voicegame.storage.settings import Preferences

CAT = "What is it?\nTruth: A cat\nLies: A dog; A cow; A hen\n"


@contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def rounds(game):
    return [event["text"] for event in game.events if event["event"] == "round"]


@pytest.mark.parametrize("now", ["What is it?\nTruth: A cat", "Photo: a.png\nTruth: a\nLie: b"])
def test_a_game_whose_deck_has_become_unplayable_goes_on_with_our_cards(play, tmp_path, now):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    (deck := tmp_path / "a.txt").write_text(CAT)
    play(players="Ann", flags=("--deck", deck, "--seed", 1))
    deck.write_text(now)
    game = play("a", "blue", players=None, flags=["--resume"])
    assert game.stderr.count("goes on with our cards") == 1
    assert rounds(game)[0] == "What is it?" != rounds(game)[1]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_deck_and_a_photo_with_latin_1_names_play_and_resume(play, tmp_path):
    (folder := tmp_path / os.fsdecode(b"B\xe4ren")).mkdir()
    Image.new("RGB", (4, 4)).save(folder / "a.png")
    deck = folder / os.fsdecode(b"K\xe4se.txt")
    deck.write_text(f"Photo: a.png\nDescription: Dark\n{CAT}")
    first = play("a cat", players="Ann", flags=("--deck", deck, "--seed", 1))
    second = play("a cat", players=None, flags=["--resume"])
    assert (first.stderr, second.stderr, set(rounds(second))) == ("", "", {"What is it?"})
    assert second.scores[0] == first.scores[-1] != first.scores[0]


@pytest.mark.parametrize("name", ["a.txt", "a.xlsx", "new/de/a.csv"])
def test_a_new_deck_on_a_full_disk_leaves_nothing_behind(tmp_path, name):
    with pytest.raises(Problem, match="Cannot write"), full_disk():
        templates.write(tmp_path / name, CARD_FORMATS["yes-no"], "en")
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_leaves_settings_and_a_recording_as_they_were(tmp_path):
    before = {tmp_path / "settings.toml": "speed = 2 # mine", tmp_path / "a.wav": "an old one"}
    for path, text in before.items():
        path.write_text(text)
    preferences = Preferences(tmp_path / "settings.toml", {}, (told := []).append)
    with pytest.raises(Problem, match="Cannot write"), full_disk():
        preferences.change("speed", 3)
        files.write(tmp_path / "a.wav", silence(RATE), RATE)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == before
    assert "lasts only for today" in told[0]


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"\0\0\0\x1cftypM4A ", "M4A"),
        (b"\0\0\0\x18ftyp3gp4", "3GP"),
        (b"\x1a\x45\xdf\xa3\x9f", "WebM"),
        (b"#!AMR\n", "AMR"),
        (b"\xff\xf1\x50\x80", "AAC"),
        (b"ID3\4\0\0\0\0\1\2" + bytes(130) + b"\xff\xf1\x50\x80", "AAC"),
        (b"\x30\x26\xb2\x75\x8e", "WMA"),
    ],
)
def test_a_voice_memos_format_is_named(tmp_path, start, name):
    (tmp_path / "memo.wav").write_bytes(start + bytes(200))
    with pytest.raises(Problem, match=f"is in the format {name}.*Export it as WAV"):
        files.read(tmp_path / "memo.wav")


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("🐯,🐧,🦄", "🐯 cannot be called out"),
        ("Ann 🐯,Ann 🐧", "Ann 🐯 and Ann 🐧 sound the same"),
    ],
)
def test_names_that_a_ring_could_not_tell_apart_are_refused(players, cause):
    done = voicegame(*TYPED, "--players", players, "--bell", "race")
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_joined_emoji_stays_whole_and_a_stray_joiner_goes(play, tmp_path):
    cook = "👩🏽\u200d🍳"
    (deck := tmp_path / "a.txt").write_text(f"Are you a co\u200dok {cook}?\nSure?\n", "utf-8")
    assert play(flags=("--deck", deck)).questions == [f"Are you a cook {cook}?"]


def test_an_emoji_beside_a_name_does_no_harm(play):
    game = play(
        "yes", "ding Cem 🦄", players="Ann🐯,Ben🐧,Cem🦄", flags=("--bell", "race", "--seed", 1)
    )
    assert game.scores[-1] == {"Ann🐯": 0, "Ben🐧": 0, "Cem🦄": 1}
