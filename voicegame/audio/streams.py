"""Opens the devices, each at a rate and with the channels that it really has."""

from collections.abc import Callable
from itertools import product
from typing import Any

from voicegame.audio import portaudio
from voicegame.audio.portaudio import Side
from voicegame.audio.two_streams import TwoStreams

_BEST_RATE = 48_000
"""Some speakerphones accept lower ones, and then play at this one all the same."""
_OTHER_RATES = (44_100, 32_000, 24_000, 22_050, 16_000, 96_000, 8_000)
_UNAVAILABLE = -9985
"""PortAudio's code. It waits a second for a busy device at each try."""


def open_stream(
    devices: dict[Side, Any],
    block_s: float,
    latency_s: float,
    callback: Callable[..., None],
    finished: Callable[[], None],
) -> Any:
    """Not yet started. Raises PortAudioError."""

    def arguments(side: Side, best_rate: int) -> dict[str, Any]:
        found = _format(side, devices[side], best_rate)
        return found | {"blocksize": round(block_s * found["samplerate"]), "latency": latency_s}

    sounddevice = portaudio.library()
    callbacks = {"callback": callback, "finished_callback": finished}
    if "output" not in devices:
        return sounddevice.InputStream(**arguments("input", _BEST_RATE), **callbacks)
    loudspeaker = arguments("output", _BEST_RATE)
    if "input" not in devices:
        return sounddevice.OutputStream(**loudspeaker, **callbacks)
    microphone = arguments("input", loudspeaker["samplerate"])
    one_system = devices["input"]["hostapi"] == devices["output"]["hostapi"]
    if not one_system or microphone["samplerate"] != loudspeaker["samplerate"]:
        return TwoStreams(microphone, loudspeaker, callback, finished)
    pairs = {name: (microphone[name], loudspeaker[name]) for name in ("device", "channels")}
    return sounddevice.Stream(**loudspeaker | pairs, **callbacks)


def _format(side: Side, about: Any, best_rate: int) -> dict[str, Any]:
    """Asked for one channel of a stereo microphone, PortAudio gives the left."""
    sounddevice = portaudio.library()
    check = getattr(sounddevice, f"check_{side}_settings")
    rates = dict.fromkeys([best_rate, int(about["default_samplerate"]), *_OTHER_RATES])
    stereo = side == "input" and about["max_input_channels"] > 1
    refusals = []
    for rate, channels in product(rates, (2, 1) if stereo else (1,)):
        found = {"device": about["index"], "samplerate": rate, "channels": channels}
        try:
            check(**found, dtype="float32")
        except sounddevice.PortAudioError as refusal:
            if _UNAVAILABLE in refusal.args:
                raise
            refusals.append(refusal)
        else:
            return found | {"dtype": "float32"}
    raise refusals[0]
