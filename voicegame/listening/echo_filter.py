"""Learns the path from loudspeaker to microphone, and subtracts what it predicts.

A Kalman filter in the frequency domain, in partitions. It learns slowly while its error is
large, so a player who talks over the host does not throw it off. Speex's canceller loses the
echo when the two sound cards' clocks differ, and WebRTC's removes the player with it.
"""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import Samples, silence
from voicegame.listening.parameters import ECHOES
from voicegame.listening.voice_detector import FRAME

Spectrum = NDArray[np.complex128]

_RADIANS = np.linspace(0, np.pi, FRAME + 1)
_REACH = 16
"""Samples on each side from which a fraction of a sample's delay is interpolated."""
_TAPS = np.arange(-_REACH, _REACH + 1)


class EchoFilter:
    def __init__(self, delay: float, gain: float) -> None:
        """The echo begins a little after `delay`, with about `gain` times the played power."""
        shape = (ECHOES.partitions, FRAME + 1)
        self.delay = delay
        self.drift = 0.0
        """Samples a frame by which the delay grows, because two clocks differ."""
        self._drift_gain = ECHOES.drift_gain
        self._played = np.zeros(shape, complex)
        self._path = np.zeros(shape, complex)
        self._doubt = 2 * gain * ECHOES.room_fade ** np.indices(shape)[0]
        self._near_power = np.zeros(FRAME + 1)
        self._previous = silence(FRAME)

    def subtract(self, heard: Samples, history: Samples) -> Samples:
        """`history` is what was played, up to the end of the `heard` frame."""
        self.delay = min(max(self.delay + self.drift, _REACH), len(history) - 2 * FRAME)
        played = self._delayed(history)
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        if not self._played[:, 1].any():
            return heard
        predicted = (self._path * self._played).sum(axis=0)
        left = np.asarray(heard - np.fft.irfft(predicted)[FRAME:], np.float32)
        self._learn(_as_second_half(left), predicted)
        return left

    def _delayed(self, history: Samples) -> Samples:
        whole = int(self.delay)
        offsets = _TAPS - (self.delay - whole)
        taps = np.sinc(offsets) * np.cos(np.pi * offsets / (2 * _REACH + 2)) ** 2
        end = len(history) - whole + _REACH
        delayed = np.convolve(history[end - FRAME - 2 * _REACH : end], taps, "valid")
        return delayed.astype(np.float32)

    def _learn(self, error: Spectrum, predicted: Spectrum) -> None:
        power = _power(self._played)
        self._near_power += 0.5 * (_power(error) - self._near_power)
        expected = (self._doubt * power).sum(axis=0) + 2 * self._near_power + 1e-9
        step = self._doubt / expected
        change = np.fft.irfft(step * self._played.conj() * error)
        change[:, FRAME:] = 0
        self._path += np.fft.rfft(change)
        self._doubt *= 1 - 0.5 * step * power
        self._doubt += ECHOES.wander * _power(self._path)
        # How much later an echo would best explain the error, shrunk where little is known.
        slope = _as_second_half(np.fft.irfft(-1j * _RADIANS * predicted)[FRAME:])
        weights = 1 / (expected + 0.01 * _power(predicted))
        evidence = float(weights @ _power(slope))
        lag = float(weights @ (error * slope.conj()).real) / (evidence + ECHOES.little_evidence)
        lag = _limited(lag)
        self.delay += ECHOES.delay_gain * lag
        if evidence > 10 * ECHOES.little_evidence:
            self._drift_gain = max(
                ECHOES.drift_gain / 10, self._drift_gain * (1 - ECHOES.drift_gain)
            )
        self.drift = _limited(self.drift + self._drift_gain * lag)


def _limited(lag: float) -> float:
    return min(max(lag, -ECHOES.largest_lag), ECHOES.largest_lag)


def _power(spectrum: Spectrum) -> NDArray[np.float64]:
    return np.square(spectrum.real) + np.square(spectrum.imag)


def _as_second_half(frame: NDArray[np.floating]) -> Spectrum:
    return np.fft.rfft(np.concatenate([np.zeros(FRAME), frame]))
