"""Where speech begins, and the sound since then."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples, ticks
from voicegame.listening.levels import at_full_scale, clips
from voicegame.listening.spotter import NOTHING, Spotting
from voicegame.listening.voice_detector import FRAME

KEPT_BEFORE = ticks(0.4)
_FRAMES_TO_BEGIN = 2
_LAG = 2 * FRAME
"""Speech begins about this long before it is detected."""


@dataclass(frozen=True)
class Frame:
    sound: Samples
    at: int
    """Its end."""
    voice: bool
    spotting: Spotting = NOTHING


def sound_of(frames: Iterable[Frame]) -> Samples:
    return np.concatenate([frame.sound for frame in frames])


class SpeechSegment:
    """One stretch of speech, with its pauses and a little of the sound before it."""

    def __init__(self, frames: list[Frame], start: int) -> None:
        self.frames = frames
        self.start = start
        voiced = [frame.at for frame in frames if frame.voice and frame.at > start]
        self.voiced = len(voiced) * FRAME
        self.last_voice = max(voiced, default=frames[-1].at)
        self._peaked = bool(at_full_scale(self.sound).any())

    def add(self, frame: Frame) -> None:
        self.frames.append(frame)
        self._peaked |= bool(at_full_scale(frame.sound).any())
        if frame.voice:
            self.last_voice = frame.at
            self.voiced += FRAME

    @property
    def sound(self) -> Samples:
        return sound_of(self.frames)

    @property
    def clipped(self) -> bool:
        """Asked at every frame of a pause, so the whole sound is searched only after a peak."""
        return self._peaked and clips(self.sound)

    def spoken(self, since: int = 0, until: int | None = None) -> list[Frame]:
        """From the first voice after `since` to the last, without the sound around it."""
        later = (f.at - FRAME for f in self.frames if f.voice and f.at > max(since, self.start))
        first = next(later, self.start) if since else self.start
        return [f for f in self.frames if first - _LAG < f.at <= (until or self.last_voice)]


class Onsets:
    def __init__(self) -> None:
        self._before: deque[Frame] = deque(maxlen=KEPT_BEFORE // FRAME)
        self._voiced_frames = 0

    def hear(self, frame: Frame) -> SpeechSegment | None:
        """Wants the frames between segments, and gives the next one when it begins."""
        self._before.append(frame)
        self._voiced_frames = self._voiced_frames + 1 if frame.voice else 0
        if self._voiced_frames < _FRAMES_TO_BEGIN:
            return None
        segment = SpeechSegment(list(self._before), frame.at - _FRAMES_TO_BEGIN * FRAME)
        self._before.clear()
        self._voiced_frames = 0
        return segment
