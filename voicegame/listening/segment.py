"""Where speech begins, and the sound since then."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.listening.crowd import CALM, Hubbub
from voicegame.listening.parameters import CROWD, LOUDNESS, PHRASES
from voicegame.listening.spotter import NOTHING, Spotting
from voicegame.listening.voice_detector import FRAME, speech_power


@dataclass(frozen=True)
class Frame:
    sound: Samples
    at: int
    """Its end."""
    voice: bool
    spotting: Spotting = NOTHING
    detected: bool = False
    """By WebRTC's detector."""
    hubbub: Hubbub = CALM


def sound_of(frames: Iterable[Frame]) -> Samples:
    return np.concatenate([frame.sound for frame in frames])


def is_laughter(frames: Iterable[Frame]) -> bool:
    """Just now, or any other voice without words. A machine's whine is too steady to be one."""
    lately = list(frames)[-PHRASES.long_word // FRAME :]
    if not all(frame.hubbub.wordless > 0.5 for frame in lately[-PHRASES.syllable // FRAME :]):
        return False
    powers = [speech_power(frame.sound) for frame in lately]
    return max(powers) > LOUDNESS.stands_out * min(powers)


def has_rivals(frames: Sequence[Frame]) -> bool:
    """Whether two have said words at once, within the last word's length."""
    lately = frames[-PHRASES.long_word // FRAME :]
    return sum(frame.hubbub.rivals > CROWD.rivals for frame in lately) * FRAME >= CROWD.together


def is_crowded(frames: Sequence[Frame]) -> bool:
    """Whether laughter or shouting lies over most of them."""
    return 2 * sum(frame.hubbub.wordless for frame in frames) > len(frames)


class SpeechSegment:
    """One stretch of speech, with its pauses and a little of the sound before it."""

    def __init__(self, frames: list[Frame], start: int) -> None:
        self.frames = frames
        self.start = start
        voiced = [frame.at for frame in frames if frame.voice and frame.at > start]
        self.voiced = len(voiced) * FRAME
        self.last_voice = max(voiced, default=frames[-1].at)

    def add(self, frame: Frame) -> None:
        self.frames.append(frame)
        if frame.voice:
            self.last_voice = frame.at
            self.voiced += FRAME

    @property
    def sound(self) -> Samples:
        return sound_of(self.frames)

    def spoken(self, since: int = 0, until: int | None = None) -> list[Frame]:
        """From the first voice after `since` to the last, without the sound around it."""
        later = (f.at - FRAME for f in self.frames if f.voice and f.at > max(since, self.start))
        first = next(later, self.start) if since else self.start
        return [
            f for f in self.frames if first - PHRASES.onset < f.at <= (until or self.last_voice)
        ]


class Onsets:
    def __init__(self) -> None:
        self._before: deque[Frame] = deque(maxlen=PHRASES.lead // FRAME)
        self._voiced_frames = 0

    def hear(self, frame: Frame) -> SpeechSegment | None:
        """Wants the frames between segments, and gives the next one when it begins."""
        self._before.append(frame)
        self._voiced_frames = self._voiced_frames + 1 if frame.voice else 0
        if self._voiced_frames * FRAME < PHRASES.onset:
            return None
        segment = SpeechSegment(list(self._before), frame.at - PHRASES.onset)
        self._before.clear()
        self._voiced_frames = 0
        return segment
