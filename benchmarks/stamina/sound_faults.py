"""Plays the real program through one fault of a real sound server after another.

ECHO=1 ../shared/tools/virtual-room python -m benchmarks.stamina.sound_faults

It runs against the clock, so it needs a machine that is not overloaded.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from voicegame.audio import device
from voicegame.speaking import sounds
from workshop.virtual_room import RAW
from workshop.voices import espeak

EXPECTED = {
    "muted": ["muted", "muted", "listening"],
    "unplugged": ["muted", "muted", "listening"],
    "frozen": ["sound", "sound", "listening"],
    "dead": ["sound", "sound", "listening"],
    "sleep": ["sleep", "sleep", "menu", "listening"],
    "clock": ["word", "score"],
}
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
            stdout=sys.stderr,
        )
        self._seen = 0
        self.chapters = {}

    def until(self, kind):
        """Gives the names of the events up to the next one of this kind."""
        deadline, start = time.monotonic() + 60, self._seen
        while True:
            logged = map(json.loads, self._log.read_text().split("\n")[:-1])
            # A busy machine adds this fault of its own accord.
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
        sound = espeak(text, "de").tobytes()
        subprocess.run(
            ["paplay", "-d", "people", *RAW], env=self.environment, input=sound, check=True
        )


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


def delays_after_a_stall():
    """Samples from the mixer to the echo, before the device is mended and after."""

    def listen():
        for _ in range(60):
            room.read()

    def samples_to_the_echo():
        start = room.mixer.play(sounds.ring()).start
        while np.abs(room.read().heard).max(initial=0) < 0.02:
            pass
        return room.mixer.now - start

    with device.opened({"input": "", "output": ""}) as room:
        listen()
        subprocess.run(
            f"kill -STOP {os.getpid()}; sleep 0.35; kill -CONT {os.getpid()}", shell=True
        )
        listen()
        stalled = samples_to_the_echo()
        listen()
        while not room.mend():
            pass
        listen()
        return stalled, samples_to_the_echo()


def main():
    stalled, mended = delays_after_a_stall()
    print(f"after a stall the echo takes {stalled} samples, and {mended} once it is mended")
    servers = [p for p in psutil.Process().parent().children() if p.name() == "pulseaudio"]
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(Path(folder), dict(os.environ))
        try:
            play(evening, servers)
        finally:
            evening.game.terminate()
            evening.game.send_signal(signal.SIGCONT)
            evening.game.wait()
            servers[-1].kill()
    for name, events in evening.chapters.items():
        print(name, "as expected" if events == EXPECTED[name] else events)
    sys.exit(evening.chapters != EXPECTED or mended >= stalled)


if __name__ == "__main__":
    main()
