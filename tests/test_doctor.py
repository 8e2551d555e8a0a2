import tomllib
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from parts import needs, spoken, timeline, voicegame

from voicegame import folders
from voicegame.audio.pretend import PretendRoom
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, VOICE_RATE, resample, ticks
from voicegame.doctor import data_folder, echoes, levels, models, words
from voicegame.doctor.findings import Grade, Report
from voicegame.doctor.rehearsal import Rehearsal
from voicegame.games.registry import GAMES
from voicegame.listening.vosk import Vosk
from voicegame.locales import language
from voicegame.models.store import Store
from voicegame.storage.settings import Settings

ENGLISH = language.load("en")
INTRO = ENGLISH.lines["doctor_intro"][0]


@pytest.fixture(autouse=True)
def a_synthetic_voice():
    needs("espeak-ng")


def speak(text):
    return resample(spoken(text), RATE, VOICE_RATE)


def hiss(count, level):
    return np.random.default_rng(1).normal(0, level, count).astype("f")


def grades(findings):
    return {finding.topic: finding.grade for finding in findings}


def with_words(*forbidden):
    vocabulary = replace(ENGLISH.vocabulary, forbidden=forbidden, spellings={})
    return replace(ENGLISH, vocabulary=vocabulary)


def rehearse(recogniser, *replies):
    room, waiting = PretendRoom(), list(replies)

    def tell(line):
        if line.startswith("Please say") and waiting:
            room.people.play(speak(waiting.pop(0)) / 2, room.mixer.now + ticks(6))

    rehearsal = Rehearsal(room, recogniser, speak, ENGLISH, Settings(), tell)
    rehearsal.hold()
    return {finding.topic: finding for finding in rehearsal.findings()}


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr("voicegame.doctor.answers._SLOW_S", float("inf"))


def test_a_player_is_heard_and_a_wrong_verdict_is_a_warning(whisper, patient):
    found = rehearse(whisper["en"], "Yes.", "No.")
    assert 'I heard "Yes" and ruled it a foul' in found["Hearing a foul"].text
    assert 'If you said "Of course"' in found["Hearing a clean answer"].advice
    assert "0.06 seconds" in found["Delay"].text
    assert found["Delay"].seconds == {"echo_delay": pytest.approx(0.06, abs=0.005)}
    poor = {topic: grade for topic, grade in grades(found.values()).items() if grade != Grade.GOOD}
    assert poor == {"Hearing a clean answer": Grade.WARNING}


def test_with_nobody_there_it_answers_itself_through_the_room(whisper, patient):
    found = rehearse(whisper["en"])
    assert found["Level"].grade is Grade.UNCHECKED
    for topic in ("Hearing a foul", "Hearing a clean answer"):
        assert found[topic].grade is Grade.GOOD
        assert "through the loudspeaker" in found[topic].text


@pytest.mark.parametrize(
    ("delay_s", "gain", "delay", "echo"),
    [
        (0.5, 0.5, Grade.NOTE, Grade.GOOD),
        (1.2, 0.5, Grade.WARNING, Grade.WARNING),
        (0.1, 8, Grade.GOOD, Grade.WARNING),
        (0.1, 0, Grade.UNCHECKED, Grade.NOTE),
    ],
    ids=["bluetooth", "too late", "clipping", "headphones"],
)
def test_the_echo_and_its_delay(delay_s, gain, delay, echo):
    played = timeline(spoken(INTRO), 1.6)
    heard = (gain * np.roll(played, ticks(delay_s)) + hiss(len(played), 1e-4)).clip(-1, 1)
    recording = Block(heard, played)
    found = echoes.delay_of(recording)
    assert found == (pytest.approx(ticks(delay_s), abs=ticks(0.02)) if gain else None)
    assert grades(echoes.check(recording, found, 0, -80)) == {"Delay": delay, "Echo": echo}


@pytest.mark.parametrize(
    ("level", "grade"), [(0.001, Grade.GOOD), (0.04, Grade.WARNING), (0.3, Grade.PROBLEM)]
)
def test_noise(level, grade):
    assert levels.noise(hiss(ticks(2), level)).grade is grade


@pytest.mark.parametrize(
    ("gain", "floor", "word"),
    [(0.5, -70, "enough"), (8, -70, "clips"), (0.005, -90, "faint"), (0.2, -35, "noise")],
)
def test_the_level_of_a_voice(gain, floor, word):
    assert word in levels.level((gain * spoken("Of course.")).clip(-1, 1), floor).text


def test_vosk_is_asked_which_words_it_knows(korean_model):
    mixed = replace(with_words("예스", "zzyzxq"), animals=("호랑이", "Quagga"))
    forbidden, commands, animals, *_ = words.check(Vosk(korean_model), mixed, [], GAMES)
    assert forbidden.grade is commands.grade is Grade.WARNING
    assert "zzyzxq" in forbidden.text and "예스" not in forbidden.text
    assert animals.text == 'The recogniser does not know "Quagga".'


@pytest.mark.parametrize(
    ("word", "topic", "advice"),
    [
        ("crocodile", "Animals", 'Say "croc" instead'),
        ("teenager", "Menus", 'Say "teen" instead'),
        ("german", "Menus", 'Say "Deutsch" instead'),
        ("quieter", "Commands", 'Say "softer" instead'),
        ("nonsense", "Commands", "Please set"),
        ("yellow", "Words of bluff", 'Say "rare word" instead'),
        ("three", "Words of bluff", 'Say "C" instead'),
        ("joker", "Words of bluff", "Please set"),
        ("cards", "Words of yes-no", 'Say "card game", "daily" instead'),
    ],
)
def test_any_word_that_the_dictionary_lacks_is_named_with_another_way(word, topic, advice):
    recogniser = SimpleNamespace(knows=lambda asked: asked.lower() != word)
    findings = words.check(recogniser, ENGLISH, [], GAMES)
    [warning] = [finding for finding in findings if finding.grade is not Grade.GOOD]
    assert warning.topic == topic and word in warning.text.lower()
    assert warning.advice.startswith(advice)


def test_one_word_that_a_robot_cannot_say_is_only_a_note(whisper):
    few = with_words("yes", "zzyzxq")
    forbidden = next(words.check(whisper["en"], few, [speak], GAMES))
    assert forbidden.grade is Grade.NOTE
    assert forbidden.text.endswith('recognised: "yes". These were not: "zzyzxq".')


def test_a_damaged_model_is_named(no_models):
    folder = no_models / ENGLISH.speech.piper
    folder.mkdir(parents=True)
    (folder / f"{folder.name}.onnx").write_bytes(b"half a download")
    finding = models.checksums(folder)
    assert finding.grade is Grade.WARNING and f"models remove {folder.name}" in finding.advice


def test_a_model_that_does_not_load_stops_a_game(no_models):
    (folder := no_models / ENGLISH.speech.vosk).mkdir(parents=True)
    report = Report((lines := []).append)
    assert not models.recogniser(Store(no_models), "auto", ENGLISH, lambda _: Vosk(folder), report)
    assert report.stops_a_game and "damaged" in lines[0]


def test_trouble_with_saving_is_a_warning(tmp_path):
    (file := tmp_path / "file").write_text("This is no folder, and no database." * 100)
    assert grades(data_folder.check(file, file / "games")) == {"Data folder": Grade.WARNING}
    assert grades(data_folder.check(tmp_path, file))["Saved games"] is Grade.WARNING


def test_devices_are_chosen_by_a_part_of_their_name_and_forgotten(room):
    def remembered():
        return tomllib.loads(folders.settings().read_text())["microphone"]

    done = voicegame("doctor", "--list", "--microphone", "EFAU", before=room)
    assert 'Microphone: "default", in use.' in done.stdout and remembered() == "default"
    done = voicegame("doctor", "--microphone", "default", "--loudspeaker", "Jabra", before=room)
    assert done.returncode == 2 and 'Choose from: "default"' in " ".join(done.stderr.split())
    assert remembered() == "default"
    done = voicegame("doctor", "--list", "--microphone", "default", before=room)
    assert done.returncode == 0 and remembered() == ""


def test_no_failing_check_stops_the_others_and_nothing_is_downloaded(room, no_models, web_server):
    folders.home().mkdir()
    folders.settings().write_text("speed = 99")
    muted = [*room, "sh", "-c", 'pactl set-source-mute microphone 1 && exec "$@"', "sh"]
    done = voicegame("doctor", "--lang", "de", before=muted)
    lines = done.stdout.splitlines()
    assert done.returncode == 1 and not web_server.requests
    assert "Mend first: settings, recogniser, microphone." in lines
    assert "Good. System voice" in done.stdout and "has muted it" in done.stdout
    for line, following in pairwise(lines):
        assert line.isprintable()
        assert following.startswith("What to do: ") or not line.startswith(("Problem", "Warning"))
