"""Devices with few rates, odd channels or several host APIs."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from parts import ROOT, needs

from voicegame.audio import device, portaudio
from voicegame.audio.downmix import Downmix
from voicegame.audio.samples import RATE, VOICE_RATE, ticks
from voicegame.problem import Problem, SoundLost

ALSA = """
pcm_type.speakerphone.lib "{plugin}"
pcm.default {{ type null }}
pcm.usb {{
    type asym
    capture.pcm {{ type speakerphone {microphone} }}
    playback.pcm {{ type speakerphone {loudspeaker} }}
}}
"""


def tone(hertz, seconds, rate):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(seconds * rate) / rate).astype("f")


def hear_a_tone():
    """Prints the pitch and the peak of what comes back. A dropout changes neither."""
    device._FAR_BEHIND_S = device._STALLED_S = 100
    device._LATENCY_S = 0.15
    with device.opened({"input": "usb", "output": "usb"}) as room:
        room.mixer.play(tone(500, 30, VOICE_RATE))
        loud = []
        while len(loud) < 25 and room.mixer.now < ticks(20):
            if len(heard := room.read().heard) > 100 and np.median(np.abs(heard)) > 0.1:
                loud.append(heard)
    pitch = np.median([np.abs(np.fft.rfft(block, RATE)).argmax() for block in loud])
    print(pitch, np.median([block.max() for block in loud]), flush=True)
    os._exit(0)


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    if not Path("/usr/include/alsa").is_dir():
        assert not os.environ.get("CI"), "CI needs libasound2-dev"
        pytest.skip("needs libasound2-dev")
    built, source = tmp_path_factory.mktemp("alsa") / "plugin.so", ROOT / "tests/speakerphone.c"
    flags = ["-shared", "-fPIC", "-DPIC", "-o", built, source, "-lasound"]
    subprocess.run([needs("gcc"), *flags], check=True)
    return built


@pytest.mark.parametrize(
    ("microphone", "loudspeaker"),
    [
        ("rate 16000 channels 1", "rate 48000 channels 2"),
        ("rate 16000 channels 1", "rate 16000 other_rate 48000 channels 2"),
        ("rate 48000 channels 2", "rate 48000 channels 2"),
    ],
    ids=["16 kHz in and 48 out", "too fast but at 48 kHz", "only the right channel hears"],
)
def test_raw_alsa_plays_and_hears_a_tone_at_its_pitch(plugin, tmp_path, microphone, loudspeaker):
    config = tmp_path / "alsa.conf"
    config.write_text(ALSA.format(plugin=plugin, microphone=microphone, loudspeaker=loudspeaker))
    variables = {"ALSA_CONFIG_PATH": str(config), "PYTHONPATH": f"{ROOT}:{ROOT}/tests"}
    variables["JACK_DEFAULT_SERVER"] = tmp_path.name
    command = [sys.executable, "-c", "import test_sound_devices as t; t.hear_a_tone()"]
    printed = subprocess.check_output(command, env=os.environ | variables, timeout=200)
    assert [*map(float, printed.split())] == pytest.approx([500, 0.5], rel=0.05)


class Refusal(Exception):
    pass


class PortAudio:
    """Stands in for `sounddevice`, with streams that the test turns by hand."""

    PortAudioError = Refusal

    def __init__(self, *devices):
        self.streams = {}
        self._devices = [
            {"index": index, "name": name, "hostapi": api, "default_samplerate": rate}
            | {"max_input_channels": 0, "max_output_channels": 0, f"max_{side}_channels": 1}
            for index, (side, api, name, rate) in enumerate(devices)
        ]

    def query_devices(self, kind=None):
        fitting = (about for about in self._devices if about[f"max_{kind}_channels"])
        if kind and not (default := next(fitting, None)):
            raise Refusal("Error querying device -1")
        return default if kind else self._devices

    def check_input_settings(self, device, samplerate, **_):
        if samplerate != self._devices[device]["default_samplerate"]:
            raise Refusal("Invalid sample rate", -9997)

    check_output_settings = check_input_settings

    def Stream(self, device, **arguments):
        if len({self._devices[index]["hostapi"] for index in device}) > 1:
            raise Refusal("Illegal combination of I/O devices", -9993)
        return self._opened("both", device=device, **arguments)

    def InputStream(self, **arguments):
        return self._opened("input", **arguments)

    def OutputStream(self, **arguments):
        return self._opened("output", **arguments)

    def _opened(self, side, **arguments):
        self.streams[side] = SimpleNamespace(start=int, close=int, **arguments)
        return self.streams[side]

    def record(self, sound):
        times = SimpleNamespace(currentTime=0, inputBufferAdcTime=0)
        self.streams["input"].callback(sound[:, None], len(sound), times, None)

    def play(self):
        played = np.ones((self.streams["output"].blocksize, 1), "f")
        self.streams["output"].callback(played, len(played), None, None)
        return played[:, 0]


@pytest.fixture
def machine(monkeypatch):
    def machine(*devices):
        library = PortAudio(*devices)
        monkeypatch.setattr(portaudio, "library", lambda: library)
        monkeypatch.setattr(device, "_clock", lambda: 1)
        return library

    return machine


JABRA = "Echo Cancelling Speakerphone (Jabra Speak 510)"
WINDOWS = (
    ("input", 0, "Microphone Array (Realtek)", 48_000),
    ("input", 0, JABRA[:31], 48_000),
    ("output", 0, "Speakers (Realtek)", 48_000),
    ("input", 1, JABRA, 48_000),
    ("output", 1, "Speakers (Realtek)", 48_000),
    ("input", 3, "Line In (Kernel Streaming)", 48_000),
)
SPEAKERPHONE = (("input", 0, "USB", 16_000), ("output", 0, "USB", 48_000))


@pytest.mark.parametrize("name", ["Speak 510", JABRA, JABRA[:31]])
def test_on_windows_a_name_that_is_cut_short_stays_with_the_default_host_api(machine, name):
    library = machine(*WINDOWS)
    with device.opened({"input": name, "output": ""}):
        assert library.streams["both"].device == (1, 2)
    assert [name for name in portaudio.devices("input") if "Echo" in name] == [JABRA]


def test_a_device_that_only_another_host_api_has_gets_a_stream_of_its_own(machine):
    library = machine(*WINDOWS)
    with device.opened({"input": "Line In", "output": ""}):
        assert {side: s.device for side, s in library.streams.items()} == {"input": 5, "output": 2}


def test_a_device_with_no_usable_rate_is_a_problem(machine):
    library = machine(*SPEAKERPHONE)
    library.check_output_settings = lambda **_: library.check_input_settings(0, 0)
    with pytest.raises(Problem, match="Invalid sample rate"):
        device.Device({"input": "", "output": ""}, False, False)


def test_two_streams_keep_the_echo_at_one_delay_however_their_calls_fall(machine):
    library, chance = machine(*SPEAKERPHONE), np.random.default_rng(0)
    with device.opened({"input": "", "output": ""}) as room:
        for second in (1, 2, 3):
            room.mixer.play(np.hanning(20).astype("f"), ticks(second))
        air = [np.zeros(256, "f")] * 2
        for _ in range(125):
            for side in chance.permutation(["in", "in", "out", "out"]):
                library.record(air.pop(0)) if side == "in" else air.append(library.play()[::3])
        blocks = [room.read() for _ in range(250)]
    heard, played = (np.concatenate([getattr(b, s) for b in blocks]) for s in ("heard", "played"))
    windows = [slice(ticks(second - 0.1), ticks(second + 0.5)) for second in (1, 2, 3)]
    [delay] = {heard[window].argmax() - played[window].argmax() for window in windows}
    assert 0 < delay < room.round_trip and room.dropouts == 0
    assert [played[window].argmax() for window in windows] == pytest.approx([1607] * 3, abs=2)


def test_a_slow_loudspeaker_does_not_make_the_bell_ever_later(machine):
    library = machine(*SPEAKERPHONE)
    with device.opened({"input": "", "output": ""}) as room:
        for block in range(2000):
            library.record(np.zeros(256, "f"))
            if block % 20:
                library.play()
        room.mixer.play(tone(500, 1, VOICE_RATE))
        waited = 0
        while not library.play().any():
            library.record(np.zeros(256, "f"))
            waited += 0.016
    assert waited < 0.2


def test_a_loudspeaker_that_freezes_while_the_microphone_goes_on_is_a_fault(machine):
    library = machine(*SPEAKERPHONE)
    with device.opened({"input": "", "output": ""}) as room, pytest.raises(SoundLost):
        for _ in range(250):
            library.record(np.zeros(256, "f"))
            room.read()


@pytest.mark.parametrize("gains", [(1,), (1, 1), (1, 0), (0, 1), (1, -1)])
def test_a_voice_keeps_its_level_whichever_channels_carry_it(gains):
    downmix, voice = Downmix(), tone(500, 0.016, RATE)
    hiss = np.random.default_rng(0).normal(0, 1e-4, (100, len(voice), len(gains))).astype("f")
    for block in hiss:
        downmix.mono(block)
    assert downmix.mono(np.outer(voice, gains)) == pytest.approx(voice)
