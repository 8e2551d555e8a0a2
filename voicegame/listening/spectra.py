"""What our own networks read: the power in mel bands, and that at any loudness."""

from functools import cache

import numpy as np

from voicegame.audio.samples import RATE, Samples

HOP = 256
BANDS = 64
_WINDOW = np.hanning(2 * HOP + 1)[:-1].astype(np.float32)
_NOTHING = 1e-9
"""A band's power below the last bit of a 16-bit microphone."""
_PEAK_FADE = 0.6 * HOP / RATE
_RANGE = 6
"""In bels: how far the remembered peak falls in a hop, and how far below it anything matters."""
_MEAN_FADE = 0.96


def mel_power(sound: Samples) -> Samples:
    """One row of BANDS for each HOP but the first, which only leads in."""
    windows = np.lib.stride_tricks.sliding_window_view(sound, len(_WINDOW))[::HOP]
    spectra = np.fft.rfft(windows * _WINDOW)
    power = np.square(spectra.real) + np.square(spectra.imag)
    return np.asarray(power @ mel_filters(BANDS, len(_WINDOW)).T * 50 + _NOTHING, np.float32)


class Levelling:
    """Shows each band against the recent peak and against its own recent mean. Neither changes
    with the microphone's gain, and the second not with its colour or a steady noise."""

    def __init__(self) -> None:
        self._peak = np.float32(np.log10(_NOTHING))
        self._mean: Samples | None = None

    def __call__(self, power: Samples) -> Samples:
        """From (hops, BANDS) to (hops, BANDS, 2)."""
        bels, means = np.log10(power), np.empty_like(power)
        fading = _PEAK_FADE * np.arange(1, len(power) + 1, dtype=np.float32)
        peaks = np.maximum.accumulate(np.maximum(bels.max(axis=1) + fading, self._peak)) - fading
        mean = power[0] if self._mean is None else self._mean
        for hop, share in enumerate((1 - _MEAN_FADE) * power):
            means[hop] = mean = _MEAN_FADE * mean + share
        self._peak, self._mean = peaks[-1], mean
        below_the_peak = np.maximum(bels - peaks[:, None], -_RANGE) / 2 + 1.5
        return np.stack([below_the_peak, np.maximum(bels - np.log10(means), -2.5)], axis=-1)


@cache
def mel_filters(bands: int, window: int) -> Samples:
    """Slaney's scale: linear up to 1 kHz, logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)[:, None]
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(window, 1 / RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), np.float32)
