"""Tells a dead microphone from a quiet room."""

import math
import os
import subprocess
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from voicegame.audio.samples import Samples, silence

_STILL_S = 1.0
_STEADY_S = 8.0
_ECHO_S = 1.0
_LATELY_S = 2.0


def is_muted() -> bool:
    """As far as PulseAudio or PipeWire will say. With the microphone unplugged, they go on
    recording from the loudspeaker's monitor."""
    source = _pactl("get-default-source")
    return source.endswith(".monitor") or (
        bool(source) and "yes" in _pactl("get-source-mute", source)
    )


def _pactl(*words: str) -> str:
    with suppress(OSError, subprocess.TimeoutExpired):
        english = os.environ | {"LC_ALL": "C"}
        done = subprocess.run(["pactl", *words], capture_output=True, timeout=2, env=english)
        return done.stdout.decode(errors="replace").strip()
    return ""


class MicrophoneHealth:
    """A real microphone always hisses, so one that gives no change at all is muted or stuck. But
    a speakerphone may cut out the hiss and the echo, so each is missed only if it was there."""

    def __init__(self, is_muted: Callable[[], bool] = is_muted) -> None:
        self.is_muted = is_muted
        self._last = silence(0)
        self._ever = False
        self._hisses = self._echoes = False
        self._live_s = self._still_s = self._echo_s = 0.0
        self._played_into_stillness_s = 0.0
        self._since_still_s = math.inf

    def note(self, heard: Samples, played: Samples, seconds: float) -> None:
        live = bool(np.ptp(heard)) and not np.array_equal(heard, self._last)
        self._last, playing = heard, bool(played.any())
        self._ever |= live
        self._live_s = self._live_s + seconds if live else 0
        self._still_s = 0 if live else self._still_s + seconds
        self._echo_s = self._echo_s + seconds * playing if live else 0
        self._played_into_stillness_s = (
            0 if live else self._played_into_stillness_s + seconds * playing
        )
        self._since_still_s = 0 if self.still else self._since_still_s + seconds
        self._hisses |= self._live_s > _STEADY_S
        self._echoes |= self._echo_s > _ECHO_S

    @property
    def still(self) -> bool:
        return self._still_s > _STILL_S

    def is_dead(self) -> bool:
        lost_its_echo = self._echoes and self._played_into_stillness_s > _ECHO_S / 2
        if self.still and (not self._ever or self._hisses or lost_its_echo):
            return True
        return self._since_still_s < _LATELY_S and self.is_muted()  # Asking takes some time.
