"""Settings as people edit them in Notepad or TextEdit."""

import tomllib
from dataclasses import replace

import pytest
from parts import spoken

from voicegame.cli.games import OPTIONS
from voicegame.listening.events import Spotted, Utterance
from voicegame.listening.recording import listen_to
from voicegame.locales import language
from voicegame.problem import Problem
from voicegame.storage.settings import Preferences


@pytest.fixture
def path(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home" / "settings.toml"


@pytest.fixture
def read(path):
    def read(text):
        path.write_text(text, "utf-8")
        return Preferences(path, {}, pytest.fail, OPTIONS)

    return read


@pytest.mark.parametrize(
    ("name", "value", "lines"),
    [
        ("speed", 1.2, ["speed = 1,2", 'speed = "1,2"', "Speed: 1.2x", "speed=1,2  # schnell"]),
        ("speed", 0.5, ["speed = .5", "```toml\nspeed = 0.5\n```", "; slow\nspeed = ,5"]),
        ("voice_volume", 80, ["voice_volume = 80 %", "Voice volume = 080", "voice-volume = 80"]),
        ("car", True, ["car = True", "car = TRUE", "car = ja", 'car = "an"', "car = “yes”"]),
        ("jokers", False, ["jokers = False", "jokers = nein", "jokers = off", 'jokers = "Aus"']),
        ("lang", "de", ["lang = “de”", "lang = „de“", "lang = de", 'lang = "de', "lang = ‘DE’"]),
        ("lang", "de", ['lang = "Deutsch"', "lang = German # ours", 'lang = "de-AT"']),
        ("pile", "child", ["pile = Child", 'pile = "child."']),
        ("microphone", "Jo’s USB #2, left", ["microphone = “Jo’s USB #2, left”  # new"]),
        ("microphone", "USB Audio (hw:1,0)", ["microphone = USB Audio (hw:1,0)"]),
        ("microphone", "", ["microphone = “”"]),
        (
            "extra_words",
            ["of course", "don't"],
            [
                'extra_words = ["Of  course!", "don’t"]',
                "extra_words = [“of course”, “don’t”]  # ours",
                "extra_words = [of course, don't]",
                "extra_words = of course; don't",
                'extra_words = "of course, don\'t"',
                'extra_words = ["of course" "don\'t"\ncar = true',
                "extra_words = [\n  „of course“,  # Oma's\n  'don't',\n]\ncar = true",
            ],
        ),
    ],
)
def test_what_is_plainly_meant_is_read(read, name, value, lines):
    assert [getattr(read(line).settings, name) for line in lines] == [value] * len(lines)


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("[players.Jürgen]", "jürgen"),
        ("[players.Oma Erna]  # slow", "Oma Erna"),
        ("[Players.“Zoë”]", "Zoë"),
        ("[player Ann]", "Ann"),
        ("[players.Dr. No]", "Dr. No"),
        ("[players.O'Neil", "O'Neil"),
    ],
)
def test_a_players_part_is_found_under_any_name(read, heading, name):
    needs = read(f"{heading}\nTime = aus\npause = 1,5 s\nblind = Yes").needs(name)
    assert (needs.time, needs.pause, needs.blind) == ("off", 1.5, True)


@pytest.mark.parametrize(
    "text",
    ["players.Ann.time = 2", "[players]\nAnn = {time = 2}", "[players.'Ann']\n'time' = 2"],
)
def test_any_toml_is_still_toml(read, text):
    assert read(text).needs("Ann").time == 2


def test_a_change_keeps_the_comments_and_leaves_proper_toml(read, path):
    read("Speed = 1,2  # Omas\n[players.Jürgen]\nblind = True\n").give_time("Jürgen", 2)
    assert "# Omas" in (text := path.read_text("utf-8"))
    assert tomllib.loads(text) == {"speed": 1.2, "players": {"Jürgen": {"blind": True, "time": 2}}}


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        ("\nspeed = fast", "line 2, at speed", "like this: speed = 1.0 # of speech, 0.5 to 3.0"),
        ("speed =", "line 1, at speed", "like this: speed = 1.0"),
        ("speed 1.2", "line 1", "like this: speed = 1.0"),
        ("sped = 1", "line 1, at sped", "like this: speed = 1.0"),
        ("car = vielleicht", "line 1, at car", "like this: car = false"),
        ("voice_volume = 0,8", "line 1, at voice_volume", "voice_volume = 100 # percent"),
        ("voice_volume = on", "line 1, at voice_volume", "it must be a number"),
        ("[players.A]\ntime = 5 s", "line 2, at players.A.time", "time = 2 # times the usual"),
        ("board = kurz", "line 1, at board", 'board = "long" # or "short"'),
        ('extra_words = ["?"]', "line 1, at extra_words", "each needs a letter"),
        ("car = false\n\nCar = true", "line 3, at car", "also stands in line 1. Keep only one"),
        ("[players.A]\ntime = 2\nspeed = 2", "line 3, at players.A.speed", "Move it up"),
        ("[players.A]\n[players.B]\ntime = 99", "line 3, at players.B.time", "time = 2 # times"),
        ("time = 2", "line 1, at time", "Put a line such as [players.Tiger] above it"),
        ("[Jürgen]\ntime = 2", "line 1", '[players."Jürgen"]'),
        ("[Ann]\ntime = 2", "line 1, at Ann", '[players."Ann"]'),
        ("Omas Einstellungen", "line 1", "Put a # before the line"),
        ("{\\rtf1\\ansi speed = 1}", "saved as a document", "Make Plain Text"),
        pytest.param("#\n" * 2001, "too long", "Delete it", id="lines"),
    ],
)
def test_any_other_line_is_shown_as_it_should_be_written(read, text, place, advice):
    with pytest.raises(Problem) as raised:
        read(text)
    assert place in str(raised.value)
    assert advice in str(raised.value)


def test_a_copy_that_the_editor_saved_as_txt_is_pointed_out(path):
    path.with_name("settings.toml.txt").write_text("speed = 2")
    Preferences(path, {}, (told := []).append)
    assert ["rename it to settings.toml" in text for text in told] == [True]


def test_a_forbidden_phrase_rings_when_it_is_typed(play, path):
    path.write_text('extra_words = ["of course", "I don\'t know"]')
    lines = ["a course of pills", "Well, OF COURSE!", "I dunno", "roof courses", "of, um, cooourse"]
    game = play(*lines)
    assert game.verdicts == ["clean", "word", "word", "clean", "word"]
    assert "of course" in game.stdout.partition("DING")[2]


def test_a_forbidden_phrase_rings_when_it_is_heard(whisper):
    english = language.load("en")
    house = replace(english, vocabulary=english.vocabulary.adjusted(False, ["of course"]))
    said = ("Of course.", "I like it, of course.", "A golf course.")
    endings = [listen_to(spoken(text), whisper["en"], house).ending for text in said]
    assert [type(ending) for ending in endings] == [Spotted, Spotted, Utterance]
