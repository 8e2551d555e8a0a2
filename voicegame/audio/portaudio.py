"""The sound library, and the devices that it knows."""

import ctypes
import os
import re
import sys
from contextlib import suppress
from functools import cache
from typing import Any, Literal, NoReturn

from voicegame.problem import Problem

Side = Literal["input", "output"]

WITHOUT_SOUND = "To play without sound: voicegame --input keyboard --output text"
_PLUG = re.compile(r" \((plug)?hw:\d+,\d+\)")
"""ALSA's numbers change with the socket and with the order of plugging in."""
_CUT_AT = 31
"""Windows' default host API, MME, gives no more of a name."""


def library() -> Any:
    _silence_alsa()
    try:
        import sounddevice
    except OSError as error:
        raise Problem(
            f"The sound library is missing (Debian: apt install libportaudio2). {WITHOUT_SOUND}"
        ) from error
    except Exception as error:  # Its PortAudioError cannot be named before the import succeeds.
        raise Problem(f"The sound system does not answer ({error}). {WITHOUT_SOUND}") from error
    return sounddevice


def look_again() -> None:
    """The list of devices stays as it was until the library starts anew. No stream may be open."""
    sounddevice = library()
    with suppress(sounddevice.PortAudioError):
        sounddevice._terminate()
    with suppress(sounddevice.PortAudioError):
        sounddevice._initialize()


def give_up() -> NoReturn:
    """When its device vanishes, ALSA's stream can fall into an endless loop that prints an error
    (PortAudio's issue 1037). Only the end of the process stops it."""
    with os.fdopen(os.dup(2), "w") as errors:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        print("\nThe sound library has hung. Start again: a saved game will go on.", file=errors)
    sys.exit(1)


def devices(side: Side) -> dict[str, Any]:
    """By name. Windows lists each under several host APIs, and the default one comes first."""
    listed = [about for about in library().query_devices() if about[f"max_{side}_channels"]]
    found: dict[str, Any] = {}
    for about in listed:
        found.setdefault(_PLUG.sub("", _whole_name(about, listed)), about)
    return found


def _whole_name(about: Any, listed: list[Any]) -> str:
    others = (other["name"] for other in listed if other["hostapi"] != about["hostapi"])
    longer = {name for name in others if name[:_CUT_AT] == about["name"]}
    return str(longer.pop() if len(longer) == 1 else about["name"])


def named(side: Side, name: str) -> str | None:
    """The device that has this name, or else the first with it as a part of its name."""
    names, wanted = list(devices(side)), _PLUG.sub("", name).casefold()
    fitting = [full for full in names if wanted and wanted in full.casefold()]
    return min(fitting, key=lambda full: full.casefold() != wanted, default=None)


def chosen(side: Side, name: str) -> Any:
    """The system's default stands in for one that is not there."""
    sounddevice = library()
    try:
        if full := named(side, name):
            return devices(side)[full]
        return sounddevice.query_devices(kind=side)
    except (sounddevice.PortAudioError, ValueError) as error:
        missing = "microphone" if side == "input" else "loudspeaker"
        raise Problem(f"No {missing} was found. {WITHOUT_SOUND}") from error


@cache
def _silence_alsa() -> object:
    """ALSA prints each dropout across the game's screen. Gives the handler, to keep it alive."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler
