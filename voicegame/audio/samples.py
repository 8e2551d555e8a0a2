"""Mono sound as arrays, and the units that the sample clock is read in."""

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
"""Samples a second of all listening, and so of the game's clock."""
VOICE_RATE = 22_050
"""Samples a second of all that the host says or rings."""

_TEN_MS = RATE // 100


def ticks(seconds: float) -> int:
    return round(seconds * RATE)


def silence(count: int) -> Samples:
    return np.zeros(count, np.float32)


def resample(sound: Samples, rate: float, new_rate: float) -> Samples:
    if rate == new_rate:
        return sound
    return np.asarray(soxr.resample(sound, rate, new_rate), np.float32)


def pcm16(sound: Samples) -> bytes:
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()


def from_pcm16(data: bytes) -> Samples:
    """Raises ValueError."""
    return np.asarray(np.frombuffer(data, "<i2") / 32767, np.float32)


def rms(sound: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(sound)))) if len(sound) else 0.0


def level_db(sound: Samples) -> float:
    """The RMS in dB below full scale, and -100 for digital silence."""
    return float(20 * np.log10(max(rms(sound), 1e-5)))


def loud_span(sound: Samples, within_db: float = 25) -> tuple[int, int]:
    """From the first to the last 10 ms that come `within_db` of the loudest."""
    frames = np.pad(sound, (0, _TEN_MS - len(sound) % _TEN_MS)).reshape(-1, _TEN_MS)
    power = np.square(frames).mean(axis=1)
    loud = np.flatnonzero(power >= power.max() * 10 ** (-within_db / 10))
    return int(loud[0]) * _TEN_MS, min(len(sound), (int(loud[-1]) + 1) * _TEN_MS)


def convolve(sound: Samples, response: Samples) -> Samples:
    count = len(sound) + len(response) - 1
    size = 1 << count.bit_length()
    spectrum = np.fft.rfft(sound, size) * np.fft.rfft(response, size)
    return np.fft.irfft(spectrum, size)[:count].astype(np.float32)
