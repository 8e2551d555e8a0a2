"""Waits for the waking phrase, with as little computing as it can."""

from collections import deque

import numpy as np

from voicegame.audio.samples import Samples, silence
from voicegame.listening.parameters import CERTAINTY, PHRASES
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.reverberation import dereverberate
from voicegame.listening.segment import Frame, Onsets, SpeechSegment
from voicegame.listening.spotter import Spotter
from voicegame.listening.transcript import likeness, text_of
from voicegame.listening.voice_detector import FRAME, VoiceDetector, centred, is_voice
from voicegame.locales.language import Language

_LENGTHS = range(PHRASES.short_word, PHRASES.longest_call // 2)
"""The recogniser is woken for nothing shorter or longer."""


class Waking:
    def __init__(self, recogniser: Recogniser, language: Language) -> None:
        self._recogniser = recogniser
        self._phrases = language.choices["wake"]
        self._detector = VoiceDetector()
        self._spotter = Spotter()
        self._unspotted: deque[Samples] = deque(maxlen=PHRASES.lead // FRAME)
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
        if self._now - speech.last_voice < PHRASES.full_stop:
            return False
        self._speech = None
        return speech.last_voice - speech.start in _LENGTHS and self._is_the_phrase(speech)

    def _is_voice(self, frame: Samples) -> bool:
        """The spotter runs only after something has risen above the room's noise."""
        self._detector.measure(frame)
        self._unspotted.append(frame)
        if detected := self._detector.detects(frame):
            self._awake = self._now + PHRASES.long_word
        if self._now >= self._awake:
            return False
        while self._unspotted:
            spotting = self._spotter.hear(self._unspotted.popleft())
        return is_voice(spotting.speech, detected)

    def _is_the_phrase(self, speech: SpeechSegment) -> bool:
        """Among a few phrases a recogniser finds one too readily, so it first reads freely."""
        sound = dereverberate(speech.sound)  # People call it from across the room.
        said = text_of(self._recogniser.read_whole(sound))
        alike = max(likeness(said, phrase) for phrase in self._phrases)
        if not CERTAINTY.loosely_alike <= alike < CERTAINTY.as_good_as_the_same:
            return alike >= CERTAINTY.as_good_as_the_same
        return self._recogniser.choose(sound, self._phrases) is not None
