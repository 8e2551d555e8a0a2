"""Who is offered Parakeet, when `auto` takes it, and how it travels."""

import hashlib
import shutil
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from parts import TYPED, json_lines, spoken, voicegame
from safetensors.numpy import save_file

from voicegame import engines
from voicegame.audio import files
from voicegame.cli import offer
from voicegame.doctor import models
from voicegame.doctor.findings import Grade, Report
from voicegame.listening import pace
from voicegame.locales import language
from voicegame.models import stick
from voicegame.models.catalogue import AUTO, PARAKEET, WHISPER, Engine, entries
from voicegame.problem import Problem

ENGLISH = language.load("en")


@pytest.fixture
def machine(whisper_base, no_models, monkeypatch):
    """One that has Whisper, and whose speed, memory and disk a test may set."""
    no_models.mkdir()
    (no_models / WHISPER).symlink_to(whisper_base)
    has = SimpleNamespace(whisper=0.05, parakeet=0.1, total=8e9, free=50e9)
    monkeypatch.setattr(pace, "measure", lambda engine, *_: getattr(has, engine))
    monkeypatch.setattr(pace.psutil, "virtual_memory", lambda: has)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: has)
    return has


@pytest.fixture
def small(web_server, tmp_path, monkeypatch):
    """A file of a few bytes in Parakeet's place, in the catalogue and on the hub."""
    (folder := web_server.root / tmp_path.name).mkdir()
    save_file({"joint.head.weight": np.zeros(1)}, folder / "model.safetensors")
    for name in ("tokenizer.json", "config.json", "generation_config.json"):
        (folder / name).write_text("{}")
    names = entries()[PARAKEET].sha256
    sums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}
    monkeypatch.setitem(
        entries(), PARAKEET, replace(entries()[PARAKEET], address=folder.name, sha256=sums)
    )
    return folder


def test_the_first_spoken_game_says_the_size_and_fetches_it(machine, small, capsys):
    offer.parakeet(AUTO, ENGLISH)
    said = capsys.readouterr().err
    assert "2.5 GB" in said and "--engine whisper" in said and "100%" in said
    assert engines.store().find(PARAKEET)
    offer.parakeet(AUTO, ENGLISH)
    assert not capsys.readouterr().err


@pytest.mark.parametrize(("typed", "fetched"), [("", True), ("Ja", True), ("n", False)])
def test_at_a_terminal_it_asks_once(machine, small, monkeypatch, typed, fetched):
    answers = [typed]
    monkeypatch.setattr(offer, "at_a_terminal", lambda: True)
    monkeypatch.setattr(offer.typer, "prompt", lambda _, default, err: answers.pop() or default)
    for _ in range(2):
        offer.parakeet(AUTO, ENGLISH)
    assert (bool(engines.store().find(PARAKEET)), answers) == (fetched, [])


@pytest.mark.parametrize("lacks", [{"whisper": 0.3}, {"total": 2e9}, {"free": 3e9}])
def test_a_machine_that_cannot_run_it_fetches_nothing(machine, small, web_server, lacks):
    vars(machine).update(lacks)
    offer.parakeet(AUTO, ENGLISH)
    assert web_server.requests == []


def test_nor_does_another_engine_a_typed_game_or_judge(machine, web_server, tmp_path):
    offer.parakeet("whisper", ENGLISH)
    voicegame(*TYPED, "--lang", "en", "--players", "Ann,Ben", typed="Perhaps\n")
    files.write(tmp_path / "no.wav", spoken("No."), 16000)
    assert (
        "Listening with Whisper" in voicegame("judge", "--lang", "en", tmp_path / "no.wav").stderr
    )
    assert web_server.requests == []


def test_a_failed_download_costs_no_game_and_is_not_tried_again(machine, web_server, capsys):
    offer.parakeet(AUTO, ENGLISH)
    assert "Playing without Parakeet" in capsys.readouterr().err
    web_server.requests.clear()
    offer.parakeet(AUTO, ENGLISH)
    assert web_server.requests == []


def test_naming_it_downloads_it_even_after_a_no(machine, web_server):
    offer.decline()
    with pytest.raises(Problem, match=f"models download {PARAKEET}"):
        engines.recogniser("parakeet", ENGLISH)
    assert "nvidia/parakeet-tdt-0.6b-v3" in web_server.requests[0]


def test_one_that_cannot_be_converted_is_named_and_auto_does_without(machine, small, capsys):
    engines.download(PARAKEET)
    assert type(engines.recogniser(AUTO, ENGLISH)).__name__ == "Whisper"
    assert f"models remove {PARAKEET}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("has", "taken"),
    [({}, "Parakeet"), ({"parakeet": 0.6}, "Whisper"), ({"total": 2e9}, "Whisper")],
)
def test_auto_and_the_doctor_take_it_where_it_keeps_up(
    machine, parakeet_model, no_models, has, taken
):
    (no_models / PARAKEET).symlink_to(parakeet_model)
    vars(machine).update(has)
    assert type(engines.recogniser(AUTO, ENGLISH)).__name__ == taken
    assert type(examined(AUTO)[0]).__name__ == taken


def examined(choice):
    report = Report(lambda _: None)
    found = models.recogniser(
        engines.store(), choice, ENGLISH, lambda engine: engines.recogniser(engine, ENGLISH), report
    )
    return found, [finding.grade for finding in report.findings if PARAKEET in finding.advice]


def test_the_doctor_says_how_to_get_it_and_fetches_nothing(machine, web_server):
    assert (examined(AUTO)[1], examined("parakeet")[1]) == ([Grade.NOTE], [Grade.PROBLEM])
    assert examined("whisper")[1] == web_server.requests == []


def test_it_travels_on_a_stick_and_is_not_taken_for_whisper(machine, small, tmp_path):
    store = engines.store()
    assert store.add(small, None) == PARAKEET
    archive = stick.write(store.root / PARAKEET, tmp_path / "stick")
    store.remove(PARAKEET)
    assert store.take(archive) == PARAKEET
    assert store.installed(Engine.PARAKEET, ENGLISH)
    (small / "tokenizer.json").write_text("[]")
    with pytest.raises(Problem, match=r"tokenizer\.json is not that of"):
        store.add(small, None)


def test_judge_shows_the_evidence_of_all_four_judges(machine, parakeet_model, no_models, tmp_path):
    (no_models / PARAKEET).symlink_to(parakeet_model)
    files.write(tmp_path / "a.wav", spoken("Maybe tomorrow."), 16000)
    done = voicegame("judge", "--lang", "en", "--engine", "parakeet", "--trace", tmp_path / "a.wav")
    ((phrase,),) = (line["trace"] for line in json_lines(done.stdout))
    evidence, decision = phrase["evidence"], phrase["decision"]
    assert all("tomorrow" in evidence[judge]["text"] for judge in ("recogniser", "reader"))
    assert all(evidence[judge]["speech"] > 0.5 for judge in ("spotter", "head"))
    assert (decision["speech"], decision["foul"]) == (True, False)
    assert sum(decision["terms"]["foul"].values()) < 0 < sum(decision["terms"]["speech"].values())
