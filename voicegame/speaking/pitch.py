"""The pitch of a clean, synthetic voice."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicegame.audio.samples import VOICE_RATE, Samples

HOP = 220
"""Samples from frame to frame: 10 ms."""
_THINNING = 4
_SIZE = 320
"""Of the transform: a window and the longest lag."""
_LOW_PASS = np.hanning(23) / np.hanning(23).sum()
"""It keeps the harmonics below about 1 kHz."""
_WINDOW = np.hanning(round(0.04 * VOICE_RATE / _THINNING))
_LAGS = np.arange(VOICE_RATE // _THINNING // 500, VOICE_RATE // _THINNING // 60)
_CLEAR, _SURE = 0.7, 0.9
"""Correlations between one period and the next."""
_LOW_SHARE = 0.25
"""Of a voiced frame's power. A hiss has less."""
_FAINTEST_DB = -38


@dataclass(frozen=True)
class Track:
    """One value for each frame."""

    periods: NDArray[np.float64]
    """In samples. Where the voice creaks or pauses, they are those of its neighbours."""
    voiced: NDArray[np.bool_]
    level_db: NDArray[np.float64]
    """Of the low harmonics, below their loudest."""
    usual_period: float


def track(sound: Samples) -> Track | None:
    """None if it has no pitch."""
    low = np.convolve(np.pad(sound, len(_LOW_PASS) // 2), _LOW_PASS, "valid")
    frames = _frames(low)
    alike = _autocorrelation(frames)
    power = alike[:, 0] + 1e-12
    level_db = 10 * np.log10(power / power.max())
    voiced = (level_db > _FAINTEST_DB) & (power > _LOW_SHARE * np.square(_frames(sound)).sum(1))
    taper = _autocorrelation(_WINDOW)
    alike = alike[:, _LAGS] / power[:, None] / (taper[_LAGS] / taper[0])
    clear = voiced & (alike.max(axis=1) > _CLEAR)
    if not clear.any():
        return None
    # Two periods match as well as one: prefer the short, and then the usual.
    usual = np.median(_LAGS[(alike - 0.1 * np.log2(_LAGS)).argmax(axis=1)][clear])
    best = (alike - 0.3 * np.log2(_LAGS / usual) ** 2).argmax(axis=1)
    each, half = np.arange(len(best)), np.maximum(_LAGS[best] // 2 - _LAGS[0], 0)
    best = np.where(alike[each, half] > _SURE, half, best)  # The voice has leapt an octave.
    clear = voiced & (alike[each, best] > _CLEAR)
    if not clear.any():
        return None
    lags = np.median(sliding_window_view(np.pad(_LAGS[best][clear], 2, "edge"), 5), axis=1)
    periods = _THINNING * np.interp(np.arange(len(best)), np.flatnonzero(clear), lags)
    return Track(periods, voiced, level_db, float(_THINNING * np.median(lags)))


def _frames(sound: NDArray[np.floating]) -> NDArray[np.float64]:
    thinned = np.pad(sound[::_THINNING], len(_WINDOW) // 2)
    return np.asarray(sliding_window_view(thinned, len(_WINDOW))[:: HOP // _THINNING] * _WINDOW)


def _autocorrelation(frames: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.fft.irfft(np.abs(np.fft.rfft(frames, _SIZE)) ** 2)
