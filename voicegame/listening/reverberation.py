"""Takes some of a room's ringing out of speech from far away."""

import numpy as np

from voicegame.audio.samples import RATE, Samples

_HOP = 128
_OVERLAP = 4
_WINDOW = np.sqrt(np.hanning(_HOP * _OVERLAP + 1)[:-1] * 2 / _OVERLAP)
_LATE_HOPS = 6
_RINGING_S = 0.7
"""How long a bare room takes to fall by 60 dB."""
_SMOOTHING = 0.6
_LEAST_GAIN = 0.15


def dereverberate(sound: Samples) -> Samples:
    """Subtracts from each pitch what would be left of its power 48 ms earlier (Lebart, 2001)."""
    size = len(_WINDOW)
    padded = np.pad(sound, size)
    frames = np.lib.stride_tricks.sliding_window_view(padded, size)[::_HOP]
    spectra = np.fft.rfft(frames * _WINDOW)
    power = np.square(np.abs(spectra)) + 1e-14
    for step in range(1, len(power)):
        power[step] += _SMOOTHING * (power[step - 1] - power[step])
    left = 10 ** (-6 * _LATE_HOPS * _HOP / RATE / _RINGING_S)
    share = 1 - left * power[:-_LATE_HOPS] / power[_LATE_HOPS:]
    spectra[_LATE_HOPS:] *= np.sqrt(np.maximum(share, _LEAST_GAIN**2))
    result = np.zeros(len(padded), np.float32)
    for step, frame in enumerate(np.fft.irfft(spectra) * _WINDOW):
        result[step * _HOP :][:size] += frame
    return result[size:-size]
