"""One utterance while it is spoken, and what the spotter and the recogniser make of it."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from voicegame.audio.samples import Samples, ticks
from voicegame.listening.recogniser import Recogniser, Transcript, text_of
from voicegame.listening.segment import Frame, SpeechSegment, sound_of
from voicegame.listening.voice_detector import FRAME, second_opinion, speech_power
from voicegame.listening.word_judge import Suspicion, WordJudge
from voicegame.locales.language import Language
from voicegame.rules.words import split

UNDERSTOOD = 0.35
SURE = 0.6
"""Geometric means of the words' confidences."""
# Chosen with: python -m benchmarks.listening.referee DIR --part tune
_SPEECH_WITH_WORDS, _SPEECH_WITHOUT = 0.07, 0.89
"""The spotter's chance that makes it speech, with words that were understood and without."""
_PERHAPS_SPEECH = 0.3
_SILERO_WITH_A_GUESS, _SILERO_WITHOUT = 0.5, 0.97
"""From that chance of the spotter's on, Silero's can make it speech."""
_CLEAREST_FRAMES = 3
_NEARER = 10 ** (10 / 10)
"""A voice with this much more power than all before it is another, nearer one."""
_SWELL = ticks(0.25)
_BACKGROUND = ticks(0.6)
"""Such a voice takes the first to swell, and only talk as long as the second is background."""


class Content(Enum):
    WORDS = auto()
    MUMBLE = auto()
    """Speech that was not made out."""
    FILLER = auto()
    NOISE = auto()
    """Laughter too."""


@dataclass(frozen=True)
class Reading:
    """Of all the words up to a pause."""

    words: Transcript
    last_voice: int
    suspicion: Suspicion


class Speech:
    def __init__(self, segment: SpeechSegment, recogniser: Recogniser, language: Language) -> None:
        self.segment = segment
        self.readings: list[Reading] = []
        self.suspicious = False
        """Whether the spotter has just heard something."""
        self._language = language
        self._transcription = recogniser.transcribe()
        self._judge = WordJudge(language, recogniser.trust)
        self._powers: list[float] = []
        self._fed = 0
        for frame in segment.frames:
            if frame.at > segment.start:
                self._note(frame)

    def add(self, frame: Frame) -> None:
        """After a pause, the answer does not go on in a much fainter voice."""
        self._note(frame)
        faint = self.settled and _NEARER * self._powers[-1] < max(self._powers)
        self.segment.add(replace(frame, voice=False) if faint else frame)

    @property
    def settled(self) -> bool:
        return bool(self.readings) and self.readings[-1].last_voice == self.segment.last_voice

    @property
    def newest_phrase(self) -> list[Frame]:
        """What has been said since the last pause that was read."""
        return self.segment.spoken(self.readings[-1].last_voice if self.readings else 0)

    def glance(self, urgent: bool) -> Transcript | None:
        return self._transcription.feed(self._news(), urgent or self.suspicious)

    def settle(self) -> Transcript:
        return self._transcription.settle(self._news())

    def suspicion(self, words: Transcript) -> Suspicion:
        return self._judge.weigh(words, self.segment.voiced, self.segment.clipped)

    def drowned_out(self) -> SpeechSegment | None:
        """The speech of a much nearer voice, if one has just begun over a television, say."""
        earlier = self._powers[: -_SWELL // FRAME]
        if len(earlier) * FRAME < _BACKGROUND or self._powers[-1] < _NEARER * max(earlier):
            return None
        frames = self.segment.frames[-_SWELL // FRAME :]
        return SpeechSegment(frames, frames[-1].at - 3 * FRAME) if frames[-1].voice else None

    def content(self, words: Transcript) -> Content:
        """Recognisers invent words for noise, and write none for some speech."""
        vocabulary, text = self._language.vocabulary, text_of(words)
        written, certainty = set(split(text)), confidence(words)
        if written and written <= set(self._language.speech.laughter):
            return Content.NOISE
        read = bool(written - set(self._language.speech.phantoms))
        # Barking is read as one word over and over.
        if not self._is_speech(read and not len(words) > len(written) == 1, certainty):
            return Content.NOISE
        if read and (vocabulary.meaning(text) or vocabulary.is_hum(text)):
            return Content.WORDS
        return Content.FILLER if read and certainty >= SURE else Content.MUMBLE

    def _is_speech(self, read: bool, certainty: float) -> bool:
        chances = sorted(frame.spotting.speech for frame in self.segment.frames)
        spotted, sound = sum(chances[-_CLEAREST_FRAMES:]) / _CLEAREST_FRAMES, self.segment.sound
        if spotted >= (_SPEECH_WITH_WORDS if read and certainty >= UNDERSTOOD else _SPEECH_WITHOUT):
            return True
        # Clipping deafens every judge, and that is not the player's fault.
        needed = _SILERO_WITH_A_GUESS if read else _SILERO_WITHOUT
        return spotted >= _PERHAPS_SPEECH and (
            self.segment.clipped or second_opinion(sound) >= needed
        )

    def _note(self, frame: Frame) -> None:
        self.suspicious = self._judge.hear(frame.spotting)
        self._powers.append(speech_power(frame.sound))

    def _news(self) -> Samples:
        news, self._fed = self.segment.frames[self._fed :], len(self.segment.frames)
        return sound_of(news)


def confidence(words: Transcript) -> float:
    return math.pow(math.prod(word.confidence for word in words), 1 / len(words)) if words else 0
