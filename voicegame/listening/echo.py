"""Keeps the host's own voice out of what is judged."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples, silence, ticks
from voicegame.listening.echo_filter import EchoFilter
from voicegame.listening.voice_detector import FRAME, speech_power

_LONGEST_DELAY = ticks(0.8)
_HISTORY = 1 << 15
_SEARCH_EVERY = 12
"""Frames of the host's sound between two searches for its delay."""
_CLEAR_PEAK = 12
"""How many times the typical correlation the echo's peak must be."""
_LEAD = ticks(0.016)
"""How far the filter starts before the echo does."""
_ENERGY_FADE = 0.96
_WORKING = 0.3
"""The share of the microphone's energy that a working filter leaves, at most."""
_FRAMES_TO_LEARN = ticks(8) // FRAME
"""Of the host's sound. A filter that does not work by then starts again."""
_FADE = 10 ** (-2.5 / 10)
"""The power that a slow room's reverberation keeps from one frame to the next."""
_LEAK_FRAMES = range(20, 200)
_LEAK_PERCENTILE = 90
_ABOVE_THE_LEAK = 4.0
_UNKNOWN_LEAK = 100.0
_HOST_AUDIBLE = 1e-3
_MUFFLED = 0.05


@dataclass(frozen=True)
class Cleaned:
    sound: Samples
    may_be_echo: bool
    """No louder than what the filter has lately let through of such a sound of the host's."""
    for_recognition: Samples


class Echo:
    """Where the filter works, little leaks and a player is heard over the host. Where it does
    not, the measured leak is as loud as the echo, and so listening starts when the echo ends."""

    def __init__(self, round_trip: int) -> None:
        self.delay = min(round_trip, _LONGEST_DELAY)
        """Samples from the mixer to the microphone."""
        self._heard = silence(_HISTORY)
        self._played = silence(_HISTORY)
        self._filter: EchoFilter | None = None
        self._candidate = -_HISTORY
        self._sounding_frames = 0
        self._lead = 0
        self._energy = np.zeros(2)
        self._host_power = 0.0
        self._leaks: deque[float] = deque(maxlen=_LEAK_FRAMES.stop)

    def remove(self, heard: Samples, played: Samples, players_silent: bool) -> Cleaned:
        self._heard = np.concatenate([self._heard[FRAME:], heard])
        self._played = np.concatenate([self._played[FRAME:], played])
        sound = self._filter.subtract(heard, self._played) if self._filter else heard
        if played.any() and players_silent:
            self._review(heard, sound)
        # A frame's window is deaf at its edges, so look half a frame ahead as well.
        arriving = [self._played_before(max(0, self.delay - lead)) for lead in (0, FRAME // 2)]
        self._host_power = max(self._host_power * _FADE, *map(speech_power, arriving))
        power = speech_power(sound)
        if players_silent and self._host_power > _HOST_AUDIBLE:
            self._leaks.append(power / self._host_power)
        may_be_echo = self._host_power > 1e-7 and power < self._leak() * self._host_power
        muffled = may_be_echo and bool(arriving[0].any())
        return Cleaned(sound, may_be_echo, sound * _MUFFLED if muffled else sound)

    def _leak(self) -> float:
        if len(self._leaks) < _LEAK_FRAMES.start:
            return _UNKNOWN_LEAK
        return _ABOVE_THE_LEAK * sorted(self._leaks)[len(self._leaks) * _LEAK_PERCENTILE // 100]

    def _played_before(self, delay: int) -> Samples:
        return self._played[_HISTORY - delay - FRAME : _HISTORY - delay]

    def _review(self, heard: Samples, left: Samples) -> None:
        """Leaves a filter that works alone. Otherwise the echo may have moved."""
        self._sounding_frames += 1
        self._energy = _ENERGY_FADE * self._energy + np.array([heard @ heard, left @ left])
        if self._sounding_frames % _SEARCH_EVERY:
            return
        if self._filter and self._energy[1] < _WORKING * self._energy[0]:
            self.delay = round(self._filter.delay) + self._lead
        else:
            self._find_delay()

    def _find_delay(self) -> None:
        """By the peak of the whitened cross-correlation, once two searches agree."""
        size = 2 * _HISTORY
        cross = np.fft.rfft(self._heard, size) * np.fft.rfft(self._played, size).conj()
        match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9)))[:_LONGEST_DELAY]
        if match.max() <= _CLEAR_PEAK * match.mean():
            return
        # A wall's reflection can be louder than the direct sound, which comes first.
        found = int(np.argmax(match > 0.6 * match.max()))
        agreed, self._candidate = abs(found - self._candidate) < _LEAD, found
        if not agreed:
            return
        self.delay = found
        moved = not self._filter or abs(found - self._lead - self._filter.delay) > _LEAD
        if moved or self._sounding_frames > _FRAMES_TO_LEARN:
            gain = float(self._heard @ self._heard / (self._played @ self._played))
            self._lead, self._sounding_frames = min(found, _LEAD), 0
            drift = self._filter.drift if self._filter else 0
            self._filter = EchoFilter(found - self._lead, gain, drift)
