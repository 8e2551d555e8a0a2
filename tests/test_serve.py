"""Waiting for the waking phrase, and the service that does so."""

import os
import re
import subprocess
import sys
from contextlib import nullcontext

import numpy as np
import pytest
from parts import json_lines, needs, spoken, timeline, voicegame

from voicegame.audio import device, files
from voicegame.audio.pretend import PretendRoom
from voicegame.audio.samples import RATE, VOICE_RATE, resample, rms, ticks
from voicegame.bench.scenes import in_the_room
from voicegame.cli.equipment import Equipment
from voicegame.cli.serve import serve
from voicegame.listening.reverberation import dereverberate
from voicegame.listening.waking import Waking
from voicegame.locales import language


@pytest.mark.parametrize(
    ("lang", "text", "wakes"),
    [
        ("en", "Let's play!", True),
        ("de", "Lass uns spielen!", True),
        ("en", "Let's go.", False),
        ("de", "Lass uns essen.", False),
        ("en", "She said let's play it by ear, but we never got round to it.", False),
    ],
)
def test_only_the_phrase_on_its_own_wakes_it(whisper, lang, text, wakes):
    waking = Waking(whisper[lang], language.load(lang))
    assert waking.hear(timeline(2, spoken(text, lang), 1)) == wakes


@pytest.mark.parametrize("room", ["dining-room", "kitchen", "dining-to-living-room"])
def test_it_wakes_from_across_the_room(shared, whisper, room):
    far = in_the_room(spoken("Let's play!"), files.read(shared / f"speech/rooms/{room}.flac"))
    assert Waking(whisper["en"], language.load("en")).hear(timeline(2, far, 1))


def test_dereverberation_weakens_the_ringing_and_keeps_the_onset():
    seconds = np.arange(RATE) / RATE
    clap = np.random.default_rng(0).standard_normal(RATE) * 10 ** (-3 * seconds / 0.7)
    wet = timeline(0.2, clap.astype(np.float32))
    onset, ringing = slice(ticks(0.2), ticks(0.22)), slice(ticks(0.45), ticks(0.8))
    assert rms(dereverberate(wet)[onset]) == pytest.approx(rms(wet[onset]), rel=0.05)
    assert rms(dereverberate(wet)[ringing]) < 0.6 * rms(wet[ringing])


class Kitchen(PretendRoom):
    """Stands in for the sound device. Whenever the log shows that the host listens, the next
    phrase is said. It ends the program when there is none left."""

    dropouts = 0

    def __init__(self, log, phrases):
        super().__init__()
        self._log, self._phrases = log, phrases

    def read(self):
        assert self.mixer.now < ticks(120), "Nothing happens."
        if any(
            event["event"] in ("waiting", "listening") for event in json_lines(self._log.read())
        ):
            if not self._phrases:
                raise KeyboardInterrupt
            sound = resample(spoken(self._phrases.pop(0)), RATE, VOICE_RATE)
            self.people.play(sound, self.people.now + ticks(0.5))
        return super().read()


@pytest.fixture
def served(whisper_base, tmp_path, monkeypatch):
    """Says the phrases to the service, and gives its events."""

    def served(*phrases, **flags):
        (tmp_path / "home" / "settings.toml").write_text("speed = 2.5")
        unsaid = ["Let's play!", *phrases]
        with (log := tmp_path / "log").open("w+") as news:
            monkeypatch.setattr(
                device, "opened", lambda *_, **__: nullcontext(Kitchen(news, unsaid))
            )
            monkeypatch.setattr(Equipment, "check", lambda *_: None)
            serve(lang="en", engine="whisper", events=log, **flags)
        return json_lines(log.read_text())

    return served


def test_it_wakes_hosts_the_evening_and_waits_again(play, served):
    play("yes")
    events = served("Continue", "Pause the game", "Quit the game", "Yes, please")
    steps = [event.get("menu", event["event"]) for event in events]
    steps = [step for step in steps if step != "listening"]
    assert steps == ["waiting", "resume", "score", "question", "pause", "confirm", "waiting"]


@pytest.mark.parametrize("game", ["yes-no", "bluff"])
def test_its_log_holds_nothing_of_a_game(play, served, capfd, monkeypatch, game):
    monkeypatch.setenv("FORCE_COLOR", "1")  # Which makes a log look like a terminal.
    lines = ["yes"] if game == "yes-no" else ["blue", "a wombat sandal", "the fizzwick prize"]
    play(*lines, players="Zorblax,Quendolin,Yggdrä", flags=[game])
    events = served("Continue", "With my grandmother", phones=True, host="127.0.0.1", port=0)
    assert {"ruling", "answers"} & {event["event"] for event in events}
    address, log = events[1]["url"].partition("#")[0], capfd.readouterr()
    assert log.out.splitlines() == [
        'Waiting for "let\'s play".',
        f"Phones: {address}",
        f"Big screen: {address}screen",
        "Code: ******",
    ]
    assert not re.search("zorblax|quendolin|yggdr|grandmother|wombat", log.err, re.IGNORECASE)


def test_in_a_terminal_it_shows_the_game(play, served, capfd, monkeypatch):
    play("yes", players="Zorblax,Quendolin")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    events = served(phones=True, host="127.0.0.1", port=0)
    shown = capfd.readouterr().out
    assert "Zorblax" in shown and events[1]["url"] in shown


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    """Stands in for the user's systemd, which a container has not got. Gives what it was told."""
    for name in ("systemctl", "loginctl"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >>"{tmp_path}/told"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    return tmp_path / "told"


def test_one_command_installs_the_service_and_one_removes_it(systemd, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGAME_HOME", '/srv/100% "Spaß"')
    unit = tmp_path / "systemd" / "user" / "voicegame.service"
    assert voicegame("serve", "--install", "--lang", "de").returncode == 0
    assert '"serve" "--lang=de"\n' in unit.read_text()
    assert 'Environment="VOICEGAME_HOME=/srv/100%% \\"Spaß\\""' in unit.read_text()
    verified = subprocess.run([needs("systemd-analyze"), "verify", unit], capture_output=True)
    assert (verified.returncode, b"voicegame" in verified.stderr) == (0, False)
    assert voicegame("serve", "--remove").returncode == 0
    assert not unit.exists()
    told = systemd.read_text()
    assert told.index("--user enable voicegame") < told.index("--user disable --now voicegame")


@pytest.mark.parametrize(
    ("version", "name", "setting"),
    [
        ("0.4.13", "bluetooth.lua.d/80-voicegame.lua", '["with-logind"] = false'),
        ("0.5.8", "wireplumber.conf.d/80-voicegame.conf", "bluez.seat-monitoring = disabled"),
    ],
)
def test_the_service_gets_bluetooth_with_nobody_logged_in(systemd, version, name, setting):
    (program := systemd.with_name("bin") / "wireplumber").parent.mkdir()
    program.write_text(f"#!/bin/sh\necho wireplumber\necho Linked with libwireplumber {version}\n")
    program.chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(program.parent), prepend=":")
        told = voicegame("serve", "--install").stdout
    written = systemd.with_name("wireplumber") / name
    assert setting in written.read_text() and str(written) in told
    voicegame("serve", "--remove")
    assert not written.exists()


def test_without_systemd_it_says_so(monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = voicegame("serve", "--install")
    assert (done.returncode, "systemd does not answer" in done.stderr) == (1, True)
