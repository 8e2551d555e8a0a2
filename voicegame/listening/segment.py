"""Where speech begins, and the sound since then."""

from collections import deque

import numpy as np

from voicegame.audio.samples import Samples, ticks
from voicegame.listening.voice_detector import FRAME

_KEPT_BEFORE = ticks(0.4) // FRAME
_FRAMES_TO_BEGIN = 2


class Stretch:
    """One stretch of speech, with its pauses."""

    def __init__(self, before: list[Samples], now: int) -> None:
        self.frames = before
        self.voiced = _FRAMES_TO_BEGIN * FRAME
        self.start = now - self.voiced
        self.last_voice = now

    def add(self, frame: Samples, voice: bool, now: int) -> None:
        self.frames.append(frame)
        if voice:
            self.last_voice = now
            self.voiced += FRAME

    @property
    def sound(self) -> Samples:
        return np.concatenate(self.frames)


class Onsets:
    def __init__(self) -> None:
        self._before: deque[Samples] = deque(maxlen=_KEPT_BEFORE)
        self._voiced_frames = 0

    def hear(self, frame: Samples, voice: bool, now: int) -> Stretch | None:
        """Wants the frames between stretches, and gives the next one when it begins."""
        self._before.append(frame)
        self._voiced_frames = self._voiced_frames + 1 if voice else 0
        if self._voiced_frames < _FRAMES_TO_BEGIN:
            return None
        stretch = Stretch(list(self._before), now)
        self._before.clear()
        self._voiced_frames = 0
        return stretch
