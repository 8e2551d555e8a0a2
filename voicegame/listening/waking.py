"""Waits for the waking phrase, with as little computing as it can."""

import numpy as np

from voicegame.audio.samples import Samples, silence, ticks
from voicegame.listening.recogniser import Recogniser, likeness, text_of
from voicegame.listening.reverberation import dereverberate
from voicegame.listening.segment import Frame, Onsets, SpeechSegment
from voicegame.listening.voice_detector import FRAME, VoiceDetector, centred
from voicegame.locales.language import Language

_PAUSE = ticks(0.4)
_LENGTHS = range(ticks(0.4), ticks(2.0))
"""The recogniser is woken for nothing shorter or longer."""
_SILERO_AWAKE = ticks(1.0) // FRAME
# Tried with: python -m benchmarks.talk.waking
_SURE = 0.86
_WORTH_A_SECOND_LOOK = 0.5


class Waking:
    def __init__(self, recogniser: Recogniser, language: Language) -> None:
        self._recogniser = recogniser
        self._phrases = language.choices["wake"]
        self._detector = VoiceDetector()
        self._onsets = Onsets()
        self._speech: SpeechSegment | None = None
        self._rest = silence(0)
        self._last_frame = silence(FRAME)
        self._now = self._awake = 0

    def hear(self, sound: Samples) -> bool:
        sound = np.concatenate([self._rest, sound])
        whole = len(sound) - len(sound) % FRAME
        self._rest = sound[whole:]
        return sum(self._frame(frame) for frame in sound[:whole].reshape(-1, FRAME)) > 0

    def _frame(self, raw: Samples) -> bool:
        frame, self._last_frame = centred(self._last_frame, raw), raw
        self._now += FRAME
        heard = Frame(frame, self._now, self._is_voice(frame))
        if not (speech := self._speech):
            self._speech = self._onsets.hear(heard)
            return False
        speech.add(heard)
        if speech.last_voice - speech.start >= _LENGTHS.stop:
            speech.frames.clear()
        if self._now - speech.last_voice < _PAUSE:
            return False
        self._speech, self._awake = None, 0
        return speech.last_voice - speech.start in _LENGTHS and self._is_the_phrase(speech)

    def _is_voice(self, frame: Samples) -> bool:
        """Silero runs only after something has risen above the room's noise."""
        self._detector.measure(frame)
        if self._detector.rises():
            if not self._awake:
                self._detector.reset()
            self._awake = _SILERO_AWAKE
        self._awake = max(0, self._awake - 1)
        return self._awake > 0 and self._detector.is_voice(frame)

    def _is_the_phrase(self, speech: SpeechSegment) -> bool:
        """Among a few phrases a recogniser finds one too readily, so it first reads freely."""
        sound = dereverberate(speech.sound)  # People call it from across the room.
        said = text_of(self._recogniser.read_whole(sound))
        alike = max(likeness(said, phrase) for phrase in self._phrases)
        if alike >= _SURE or alike < _WORTH_A_SECOND_LOOK:
            return alike >= _SURE
        return self._recogniser.choose(sound, self._phrases) is not None
