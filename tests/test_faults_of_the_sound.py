"""A real sound server, and one fault after another."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from parts import ROOT, json_lines, spoken

from benchmarks.virtual_game import RAW
from voicegame.audio import device
from voicegame.problem import Fault
from voicegame.speaking import sounds

WITH_A_CLOCK_TO_SET = """
import signal, time
jumps, real = [], time.time
time.time = lambda: real() + sum(jumps)
time.time_ns = lambda: int(time.time() * 1e9)
signal.signal(signal.SIGUSR1, lambda *_: jumps.append(400 * 24 * 3600))
from voicegame.__main__ import main
main()
"""


class Evening:
    def __init__(self, folder, environment):
        self.environment, self._log = environment, folder / "events"
        self._log.touch()
        flags = ["--lang", "de", "--engine", "whisper", "--players", "Ann,Ben", "--speed", "2.5"]
        self.game = subprocess.Popen(
            [sys.executable, "-c", WITH_A_CLOCK_TO_SET, *flags, "--events", self._log],
            env=environment | {"VOICEGAME_HOME": str(folder)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._seen = 0
        self.chapters = {}

    def until(self, kind):
        """Gives the names of the events up to the next one of this kind."""
        deadline, start = time.monotonic() + 60, self._seen
        while True:
            logged = json_lines(self._log.read_text().rpartition("\n")[0])
            # A busy test machine adds this fault of its own accord.
            events = [event for event in logged if event.get("fault") != "behind"][start:]
            names = [
                event.get("fault") or event.get("verdict") or event["event"] for event in events
            ]
            kinds = [event["event"] for event in events]
            if kind in kinds:
                self._seen += kinds.index(kind) + 1
                return names[: kinds.index(kind) + 1]
            assert time.monotonic() < deadline and self.game.poll() is None, (self.chapters, names)
            time.sleep(0.02)

    def suffer(self, name, begin, end):
        begin()
        before = self.until("fault")
        end()
        self.chapters[name] = before + self.until("listening")

    def pactl(self, *words):
        subprocess.run(["pactl", *words], env=self.environment, check=True, capture_output=True)

    def say(self, text):
        sound = spoken(text, "de").tobytes()
        subprocess.run(
            ["paplay", "-d", "people", *RAW], env=self.environment, input=sound, check=True
        )


@pytest.fixture(scope="module")
def evening(room, whisper_base, tmp_path_factory):
    command = [*room, "sh", "-c", "env -0; echo; read -r _"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with psutil.Popen(command, env=os.environ | {"ECHO": "1"}, **pipes) as started:
        printed = ""
        while not printed.endswith("\0\n"):
            printed += started.stdout.readline()
        environment = dict(pair.split("=", 1) for pair in printed.split("\0")[:-1])
        servers = [child for child in started.children() if child.name() == "pulseaudio"]
        evening = Evening(tmp_path_factory.mktemp("faults"), environment)
        try:
            play(evening, servers)
        finally:
            evening.game.terminate()
            evening.game.send_signal(signal.SIGCONT)
            evening.said = evening.game.communicate()[0]
            for server in filter(psutil.Process.is_running, servers):
                server.kill()
    return evening


def play(evening, servers):
    def plug_in():
        evening.pactl(
            "load-module", "module-remap-source", "master=people.monitor", "source_name=microphone"
        )
        evening.pactl("set-default-source", "microphone")
        evening.say("Hallo")

    def unmute():
        evening.pactl("set-source-mute", "microphone", "0")
        evening.say("Hallo")

    def start_again():
        servers.append(psutil.Popen(arguments, env=variables, stderr=subprocess.DEVNULL))

    arguments, variables = servers[0].cmdline(), servers[0].environ()
    evening.until("listening")
    evening.suffer("muted", lambda: evening.pactl("set-source-mute", "microphone", "1"), unmute)
    evening.suffer(
        "unplugged", lambda: evening.pactl("unload-module", "module-remap-source"), plug_in
    )
    evening.suffer("frozen", servers[0].suspend, servers[0].resume)
    evening.suffer("dead", servers[0].terminate, start_again)
    evening.game.send_signal(signal.SIGSTOP)
    time.sleep(7)
    evening.suffer("sleep", lambda: evening.game.send_signal(signal.SIGCONT), lambda: None)
    evening.say("weiterspielen")
    evening.until("listening")
    evening.game.send_signal(signal.SIGUSR1)
    evening.say("Ja, klar")
    evening.chapters["clock"] = evening.until("score")


@pytest.mark.parametrize(
    ("chapter", "fault", "words"),
    [
        ("muted", "muted", "Ist das Mikrofon stumm?"),
        ("unplugged", "muted", "Jetzt höre ich euch!"),
        ("frozen", "sound", "Der Ton ist weg."),
        ("dead", "sound", "Der Ton war kurz weg."),
    ],
)
def test_the_game_says_what_happened_blames_nobody_and_asks_again(evening, chapter, fault, words):
    assert evening.chapters[chapter] == [fault, fault, "listening"]
    assert words in evening.said


def test_after_a_sleep_the_game_is_paused(evening):
    assert evening.chapters["sleep"] == ["sleep", "sleep", "menu", "listening"]
    assert "eingenickt" in evening.said


def test_a_jump_of_the_clock_changes_nothing_and_the_referee_still_hears(evening):
    assert evening.chapters["clock"] == ["word", "score"]
    assert evening.game.returncode == 0


def stall_and_mend():
    """Runs in the virtual room."""

    def listen():
        for _ in range(60):
            room.read()

    def stall(seconds):
        stop = f"kill -STOP {os.getpid()}; sleep {seconds}; kill -CONT {os.getpid()}"
        subprocess.run(stop, shell=True, check=True)

    def samples_to_the_echo():
        start = room.mixer.play(sounds.ring()).start
        while np.abs(room.read().heard).max(initial=0) < 0.02:
            pass
        return room.mixer.now - start

    with device.opened({"input": "", "output": ""}) as room:
        listen()
        stall(0.35)
        listen()
        print(room.lags, samples_to_the_echo())
        listen()
        while not room.mend():
            pass
        listen()
        print(samples_to_the_echo())
        stall(1.5)
        with pytest.raises(Fault) as fault:
            for _ in range(5):
                listen()
        print(fault.value.name)


def test_a_stall_leaves_no_lasting_delay_and_a_long_one_is_a_fault(room):
    script = "import test_faults_of_the_sound as t; t.stall_and_mend()"
    environment = os.environ | {"ECHO": "1", "PYTHONPATH": f"{ROOT}:{ROOT}/tests"}
    printed = subprocess.check_output([*room, sys.executable, "-c", script], env=environment)
    lags, stalled, mended, fault = printed.decode().split()
    assert (lags, fault) == ("True", "behind")
    assert int(mended) < int(stalled)
