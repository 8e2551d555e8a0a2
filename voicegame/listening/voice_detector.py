"""Tells a voice from quiet and from noise, one frame at a time."""

from collections import deque

import numpy as np

from voicegame.audio.samples import RATE, Samples, pcm16, ticks
from voicegame.listening import detectors

FRAME = 512
"""Samples in the frame that all listening works on."""

_WEBRTC_FRAME = ticks(0.03)
_SPEECH_CHANCE = 0.25
_QUIET_CHANCE = 0.15
_SPOTTED, _SPOTTED_IF_DETECTED = 0.5, 0.1
_NO_OPINION = 0.5
_ABOVE_THE_FLOOR_DB = 6
_FLOOR_PERCENTILE = 20
_FLOOR_FRAMES = range(ticks(1.5) // FRAME, ticks(6) // FRAME)
_TOO_LOUD_DB = -20
_WINDOW = np.hanning(FRAME)
_SPEECH_BAND = slice(200 * FRAME // RATE, 4000 * FRAME // RATE)


def speech_power(frame: Samples) -> float:
    """The mean square between 200 Hz and 4 kHz, which leaves out a car's rumble."""
    spectrum = np.fft.rfft(frame * _WINDOW)[_SPEECH_BAND]
    return float(2 * np.vdot(spectrum, spectrum).real / (FRAME * _WINDOW @ _WINDOW)) + 1e-12


def centred(before: Samples, frame: Samples) -> Samples:
    """Cheap microphones add an offset, which makes Silero deaf."""
    sums = np.cumsum(np.concatenate([before, frame]), dtype=float)
    return np.asarray(frame - (sums[FRAME:] - sums[:FRAME]) / FRAME, np.float32)


def second_opinion(sound: Samples) -> float:
    """Silero's chance of speech in the clearest tenth of a second, heard afresh at a good level."""
    if not (silero := detectors.silero()):
        return _NO_OPINION
    levelled = 0.3 * sound / (np.abs(sound).max() + 1e-9)
    chances = sorted(silero.process_chunk(pcm16(frame)) for frame in levelled.reshape(-1, FRAME))
    return float(np.mean(chances[-3:]))


class VoiceDetector:
    """Three opinions. WebRTC's detector takes dishes for speech, and Silero does not. Both take
    a murmuring crowd for speech, which does not rise above its own level as an answer does.
    One that cannot run here does not object."""

    def __init__(self) -> None:
        self._silero = detectors.silero()
        self._webrtc = detectors.webrtc()
        self._levels: deque[float] = deque(maxlen=_FLOOR_FRAMES.stop)
        self._speaking = False

    def reset(self) -> None:
        """After a while in noise Silero goes deaf, so each turn starts it afresh."""
        if self._silero:
            self._silero.reset()
        self._speaking = False

    def measure(self, frame: Samples) -> None:
        """Follows the room's noise. Wants every frame, also between the turns."""
        self._levels.append(10 * np.log10(speech_power(frame)))

    def is_voice(self, frame: Samples) -> bool:
        """About the frame that was last measured."""
        chance = self._silero.process_chunk(pcm16(frame)) if self._silero else _NO_OPINION
        self._speaking = chance > (_QUIET_CHANCE if self._speaking else _SPEECH_CHANCE)
        sounding = not self._webrtc or self._webrtc.is_speech(pcm16(frame[-_WEBRTC_FRAME:]), RATE)
        return bool(self._speaking and sounding and self.rises())

    def is_spoken(self, frame: Samples, spotted: float) -> bool:
        """With the spotter's chance of speech, which holds at any level and in a home's noises."""
        detected = self.is_voice(frame)
        return spotted > (_SPOTTED_IF_DETECTED if detected else _SPOTTED)

    def rises(self) -> bool:
        return self._levels[-1] > self._floor_db() + _ABOVE_THE_FLOOR_DB

    def too_loud(self) -> bool:
        return self._floor_db() > _TOO_LOUD_DB

    def _floor_db(self) -> float:
        if len(self._levels) < _FLOOR_FRAMES.start:
            return -np.inf
        return sorted(self._levels)[len(self._levels) * _FLOOR_PERCENTILE // 100]
