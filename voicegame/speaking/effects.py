"""Speed and loudness, alike for every engine."""

import numpy as np

from voicegame.audio.samples import VOICE_RATE, Samples, silence

_GRAIN = round(0.012 * VOICE_RATE) * 2
_SEARCH = round(0.007 * VOICE_RATE)
"""Half the period of a deep voice."""
_FADE = np.hanning(_GRAIN + 1)[:-1].astype(np.float32)
_CLEAN_PEAK = 0.8


def at_speed(sound: Samples, speed: float) -> Samples:
    """Faster or slower at the same pitch: overlapping grains, each shifted to fit the last.

    Piper's own speed control stops at about double, and each system voice has another scale.
    """
    if speed == 1:
        return sound
    hop = _GRAIN // 2
    source = np.pad(sound, (_SEARCH + hop, _SEARCH + 3 * _GRAIN))
    result = silence(round(len(sound) / speed) + 2 * _GRAIN)
    taken = _SEARCH - hop
    for placed in range(0, round(len(sound) / speed) + hop, hop):
        due = min(round(placed * speed), len(sound) + hop)
        natural = source[taken + hop : taken + hop + _GRAIN]
        taken = due + int(np.correlate(source[due : due + 2 * _SEARCH + _GRAIN], natural).argmax())
        result[placed : placed + _GRAIN] += source[taken : taken + _GRAIN] * _FADE
    return result[hop : hop + round(len(sound) / speed)]


def at_volume(sound: Samples, percent: int) -> Samples:
    """Above 100, the peaks are rounded off so that the rest can grow."""
    louder = sound * (percent / 100)
    excess = np.maximum(np.abs(louder) - _CLEAN_PEAK, 0)
    room = 1 - _CLEAN_PEAK
    return np.asarray(louder - np.sign(louder) * (excess - room * np.tanh(excess / room)), "f")


def over_engine_noise(sound: Samples) -> Samples:
    """Less bass, which the engine hides anyway, and every syllable about as loud as the next."""
    bright = np.convolve(sound, [1, -0.8], "same")
    window = np.hanning(round(0.08 * VOICE_RATE))
    level = np.sqrt(np.convolve(np.square(bright), window / window.sum()))
    level = level[len(window) // 2 :][: len(sound)]
    even = 0.3 * bright / (level + 0.15 * level.max() + 1e-6)
    return at_volume(np.asarray(even, np.float32), 100)
