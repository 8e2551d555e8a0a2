"""How loud speech reaches the microphone, and whether that is too soft or too loud."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import Samples, ticks
from voicegame.listening.voice_detector import FRAME, speech_power

FAINT_DB = -45
"""Below full scale, in the band of speech. No real microphone has tuned it."""
_FULL_SCALE = 0.98
_CLIPPED_SHARE = 0.01
_HIGHEST_PEAK = 4
_A_WORD = ticks(0.25)
_ANSWERS_WATCHED, _ANSWERS_TO_TELL = 4, 3


def frames(sound: Samples) -> Samples:
    return sound[: len(sound) - len(sound) % FRAME].reshape(-1, FRAME)


def powers_db(sound: Samples) -> Samples:
    return np.array([10 * np.log10(speech_power(frame)) for frame in frames(sound)], np.float32)


def loudest_db(sound: Samples) -> float:
    return float(powers_db(sound).max(initial=-120))


def at_full_scale(sound: Samples) -> NDArray[np.bool_]:
    return np.abs(sound) >= _FULL_SCALE


def clips(sound: Samples) -> bool:
    """Within some word, and not just in one knock."""
    hits = np.cumsum(at_full_scale(sound))
    return bool(np.any(hits[_A_WORD:] - hits[:-_A_WORD] > _CLIPPED_SHARE * _A_WORD))


def declipped(sound: Samples) -> Samples:
    """With an arch over each flat top, as steep as the wave was on its way in and out."""
    if not clips(sound):
        return sound
    flat = at_full_scale(sound)
    flat[[0, -1]] = False
    cut, whole = np.flatnonzero(flat), np.flatnonzero(~flat)
    following = np.searchsorted(whole, cut)
    before, after = whole[following - 1], whole[following]
    # The step on to a flat top is cut short, so the step before it may be the steeper.
    steps = np.abs(np.diff(sound, prepend=sound[0], append=sound[-1]))
    slopes, along = np.maximum(steps[:-1], steps[1:]), (cut - before) / (after - before)
    steepness = slopes[before] * (1 - along) + slopes[after] * along
    arch = (after - before) * along * (1 - along) * steepness
    mended = sound.copy()
    mended[cut] *= np.minimum(1 + arch, _HIGHEST_PEAK)
    return mended


class InputLevel:
    """One shout or one whisper is the player's affair. Most answers in a row are the table's."""

    def __init__(self) -> None:
        self._lately: deque[str | None] = deque(maxlen=_ANSWERS_WATCHED)
        self._told: set[str | None] = set()

    def trouble(self, answer: Samples) -> str | None:
        """The name of the line that tells of it. Each is given once."""
        faint = loudest_db(answer) < FAINT_DB
        trouble = "too_soft" if faint else "clipping" if clips(answer) else None
        self._lately.append(trouble)
        if self._lately.count(trouble) < _ANSWERS_TO_TELL or trouble in self._told:
            return None
        self._told.add(trouble)
        return trouble
