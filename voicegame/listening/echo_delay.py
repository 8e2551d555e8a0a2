"""Finds how long the loudspeaker's sound takes to reach the microphone."""

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.listening.parameters import ECHOES
from voicegame.listening.spectra import HOP


def find(heard: Samples, played: Samples) -> int | None:
    """Roughly by loudness, which survives any distortion. Then exactly, if the waveforms agree."""
    rough = _by_loudness(heard, played)
    if rough is None:
        return None
    # Two sounds that are cut off together would seem to match with no delay.
    taper, size = np.minimum(1, 40 * np.hanning(len(heard))), 2 * len(heard)
    cross = np.fft.rfft(heard * taper, size) * np.fft.rfft(played * taper, size).conj()
    match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9)))[: ECHOES.longest_delay + HOP]
    earliest = max(0, rough - 3 * HOP)  # Reverberation makes the loudness lag.
    near = match[earliest : rough + 2 * HOP]
    if near.max() <= ECHOES.clear_peak * match.mean():
        return rough
    # A wall's reflection can be louder than the direct sound, which comes first.
    return earliest + int(np.argmax(near > 0.6 * near.max()))


def _by_loudness(heard: Samples, played: Samples) -> int | None:
    def changes(sound: Samples) -> Samples:
        loudness = np.square(sound).reshape(-1, HOP).mean(axis=1) ** 0.25
        return np.asarray(loudness[3:] - loudness[:-3], np.float32)

    later, earlier = changes(heard), changes(played)
    alike = np.correlate(later, earlier, "full")[len(earlier) - 1 :][: ECHOES.longest_delay // HOP]
    enough = ECHOES.alike * float(np.linalg.norm(later) * np.linalg.norm(earlier))
    return int(alike.argmax()) * HOP if alike.max() > enough else None
