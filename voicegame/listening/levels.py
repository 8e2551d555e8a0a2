"""How loud speech reaches the microphone, and whether that is too soft or too loud."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import Samples
from voicegame.listening.parameters import LOUDNESS, PHRASES
from voicegame.listening.voice_detector import FRAME, speech_power

_HIGHEST_PEAK = 4


def frames(sound: Samples) -> Samples:
    return sound[: len(sound) - len(sound) % FRAME].reshape(-1, FRAME)


def powers_db(sound: Samples) -> Samples:
    return np.array([10 * np.log10(speech_power(frame)) for frame in frames(sound)], np.float32)


def loudest_db(sound: Samples) -> float:
    return float(powers_db(sound).max(initial=-120))


def at_full_scale(sound: Samples) -> NDArray[np.bool_]:
    return np.abs(sound) >= LOUDNESS.full_scale


def clips(sound: Samples) -> bool:
    """Within some word, and not just in one knock."""
    hits, span = np.cumsum(at_full_scale(sound)), PHRASES.short_word
    return bool(np.any(hits[span:] - hits[:-span] > LOUDNESS.clipped_share * span))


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
        self._lately: deque[str | None] = deque(maxlen=LOUDNESS.answers_to_tell + 1)
        self._told: set[str | None] = set()

    def trouble(self, answer: Samples) -> str | None:
        """The name of the line that tells of it. Each is given once."""
        faint = loudest_db(answer) < LOUDNESS.faint_db
        trouble = "too_soft" if faint else "clipping" if clips(answer) else None
        self._lately.append(trouble)
        if self._lately.count(trouble) < LOUDNESS.answers_to_tell or trouble in self._told:
            return None
        self._told.add(trouble)
        return trouble
