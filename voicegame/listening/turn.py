"""One turn to speak: from a question's end to an answer, a forbidden word or the time limit."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples, ticks
from voicegame.listening.events import Event, Speaking, Spotted, TimeUp, Utterance
from voicegame.listening.recogniser import Recogniser, Transcript, text_of
from voicegame.listening.spotter import Spotter
from voicegame.listening.voice_detector import FRAME
from voicegame.locales.language import Language
from voicegame.rules.words import split

END_OF_ANSWER = ticks(0.8)
LONGEST_ANSWER = ticks(8)
_KEPT_BEFORE = ticks(0.4) // FRAME
_FRAMES_TO_BEGIN = 2
_PAUSE = ticks(0.19)
"""Quiet after which the words so far are read with care. Detection itself lags by about 0.1 s."""
_LAUGH = ticks(0.4)
"""This much voice without words restarts the clock. Less is a clink or a cough."""
_UNDERSTOOD = 0.35
"""The geometric mean of the words' confidences."""


@dataclass(frozen=True)
class Expectation:
    seconds: float | None
    """The time to begin in, or None for no clock."""
    choices: tuple[str, ...] = ()
    """For a menu: the phrases to choose among. All other talk is ignored."""


class _Speech:
    """An utterance in progress."""

    def __init__(self, recogniser: Recogniser, language: Language, start: int) -> None:
        self.transcription = recogniser.transcribe()
        self.spotter = Spotter(language.vocabulary, recogniser.settling)
        self.start = self.last_voice = start
        self.voiced = 0
        self.sound: list[Samples] = []
        self.fed = 0
        self.settled: Transcript | None = None

    def catch_up(self) -> Transcript | None:
        news, self.fed = np.concatenate(self.sound[self.fed :]), len(self.sound)
        return self.transcription.feed(news)


class Turn:
    def __init__(self, recogniser: Recogniser, language: Language, expected: Expectation) -> None:
        self._recogniser = recogniser
        self._language = language
        self._expected = expected
        self.deadline = math.inf
        self._restarted = False
        self._before: deque[Samples] = deque(maxlen=_KEPT_BEFORE)
        self._voiced_frames = 0
        self._speech: _Speech | None = None
        self._fillers: list[str] = []

    @property
    def answering(self) -> bool:
        return self._speech is not None

    def start_clock(self, now: int) -> None:
        if self._expected.seconds is not None:
            self.deadline = now + ticks(self._expected.seconds)

    def hear(self, frame: Samples, voice: bool, now: int) -> Iterator[Event]:
        self._before.append(frame)
        self._voiced_frames = self._voiced_frames + 1 if voice else 0
        if self._speech:
            self._speech.sound.append(frame)
        elif self._voiced_frames >= _FRAMES_TO_BEGIN:
            self._speech = _Speech(self._recogniser, self._language, now)
            self._speech.sound.extend(self._before)
        if self._speech:
            yield from self._follow(self._speech, voice, now)
        if not self._speech and not voice and now >= self.deadline:
            yield TimeUp(now, " ".join(self._fillers))

    def _follow(self, speech: _Speech, voice: bool, now: int) -> Iterator[Event]:
        if voice:
            speech.last_voice, speech.voiced, speech.settled = now, speech.voiced + FRAME, None
        quiet = now - speech.last_voice
        over = quiet >= END_OF_ANSWER or now - speech.start >= LONGEST_ANSWER
        if self._expected.choices:
            if over:
                yield from self._choose(speech, now)
            return
        if speech.settled is None:
            if quiet >= _PAUSE or over:
                yield from self._settle(speech, now)
            elif (partial := speech.catch_up()) is not None:
                if speech.spotter.early(partial, now):
                    yield Spotted(now, text_of(partial), speech.spotter.suspicion(partial))
                elif self._is_answer(partial) and text_of(partial):
                    yield Speaking(now, text_of(partial))
        if over and self._speech and speech.settled is not None:
            suspicion = speech.spotter.suspicion(speech.settled)
            understood = _is_understood(speech.settled) and not suspicion
            yield Utterance(now, text_of(speech.settled), understood, suspicion)

    def _settle(self, speech: _Speech, now: int) -> Iterator[Event]:
        speech.catch_up()
        speech.settled = words = speech.transcription.settle()
        if speech.spotter.at_a_pause(words):
            yield Spotted(now, text_of(words), speech.spotter.suspicion(words))
        elif self._is_answer(words):
            if text_of(words):
                yield Speaking(now, text_of(words))
        else:
            self._speech = None
            self._before.clear()
            if not self._is_noise(words):
                self._fillers.append(text_of(words))
            elif speech.voiced >= _LAUGH and not self._restarted and self.deadline < math.inf:
                self._restarted = True
                self.start_clock(speech.last_voice)

    def _choose(self, speech: _Speech, now: int) -> Iterator[Event]:
        self._speech = None
        if choice := self._recogniser.choose(np.concatenate(speech.sound), self._expected.choices):
            yield Utterance(now, choice)

    def _is_answer(self, words: Transcript) -> bool:
        if self._is_noise(words):
            return False
        vocabulary, text = self._language.vocabulary, text_of(words)
        return bool(
            vocabulary.meaning(text) or vocabulary.is_hum(text) or not _is_understood(words)
        )

    def _is_noise(self, words: Transcript) -> bool:
        phantoms = set(self._language.speech.phantoms)
        return all(word.text and set(split(word.text)) <= phantoms for word in words)


def _is_understood(words: Transcript) -> bool:
    return bool(math.prod(word.confidence for word in words) >= _UNDERSTOOD ** len(words))
