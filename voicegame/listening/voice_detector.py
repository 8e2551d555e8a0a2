"""Tells a voice from quiet and from noise, one frame at a time."""

from collections import deque
from functools import cache
from typing import Any

import numpy as np

from voicegame import native
from voicegame.audio.samples import RATE, Samples, pcm16, ticks
from voicegame.listening.parameters import CERTAINTY, LOUDNESS
from voicegame.notices import notify

FRAME = 512
"""Samples in the frame that all listening works on."""

_WEBRTC_FRAME = ticks(0.03)
_WINDOW = np.hanning(FRAME)
_SPEECH_BAND = slice(200 * FRAME // RATE, 4000 * FRAME // RATE)


def speech_power(frame: Samples) -> float:
    """The mean square between 200 Hz and 4 kHz, which leaves out a car's rumble."""
    return band_power(frame, _SPEECH_BAND)


def band_power(frame: Samples, band: slice) -> float:
    spectrum = np.fft.rfft(frame * _WINDOW)[band]
    return float(2 * np.vdot(spectrum, spectrum).real / (FRAME * _WINDOW @ _WINDOW)) + 1e-12


def centred(before: Samples, frame: Samples) -> Samples:
    """Cheap microphones add an offset, which is no sound."""
    sums = np.cumsum(np.concatenate([before, frame]), dtype=float)
    return np.asarray(frame - (sums[FRAME:] - sums[:FRAME]) / FRAME, np.float32)


class VoiceDetector:
    """Where a voice may begin and end. Whether it was speech is decided later, of the whole."""

    def __init__(self) -> None:
        self._webrtc = library.Vad(0) if (library := _webrtcvad()) else None
        self._powers: deque[float] = deque(maxlen=LOUDNESS.floor_memory // FRAME)

    def measure(self, frame: Samples) -> None:
        """Follows the room's noise. Wants every frame, also between the turns."""
        self._powers.append(speech_power(frame))

    def detects(self, frame: Samples) -> bool:
        """About the frame that was last measured. WebRTC's detector takes a murmuring crowd for
        speech, which does not rise above its own level as an answer does."""
        sounding = not self._webrtc or self._webrtc.is_speech(pcm16(frame[-_WEBRTC_FRAME:]), RATE)
        return bool(sounding and self._powers[-1] > LOUDNESS.stands_out * self._floor())

    def too_loud(self) -> bool:
        return bool(self._floor() > 10 ** (LOUDNESS.too_loud_db / 10))

    def _floor(self) -> float:
        """Until enough has been heard, the room counts as silent."""
        place = LOUDNESS.floor_memory // FRAME * LOUDNESS.floor_percentile // 100
        if len(self._powers) <= place:
            return 0
        return sorted(self._powers)[len(self._powers) * LOUDNESS.floor_percentile // 100]


def is_voice(spotted: float, detected: bool) -> bool:
    """The spotter's chance holds at any level and in a home's noises. WebRTC's detector takes
    dishes for speech, so it only settles the spotter's doubts."""
    return spotted > (CERTAINTY.hint if detected else 0.5)


@cache
def _webrtcvad() -> Any | None:
    try:
        with native.loading("webrtcvad"):
            import webrtcvad
    except native.WontLoad as problem:
        notify(f"Listening without WebRTC's voice detector. {problem}")
        return None
    return webrtcvad
