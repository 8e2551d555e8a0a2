"""Follows an answer: its words so far, a forbidden word, its end."""

import math
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples, ticks
from voicegame.listening.events import Speaking, Spotted, Utterance
from voicegame.listening.expectation import Expectation, Kind
from voicegame.listening.recogniser import Recogniser, Transcript, Word, text_of
from voicegame.listening.spotter import Spotter
from voicegame.listening.stretch import Onsets, Stretch
from voicegame.locales.language import Language
from voicegame.rules.words import split

_PAUSE = ticks(0.19)
"""Quiet after which the words so far are read with care. Detection itself lags by about 0.1 s."""
_LAUGH = ticks(0.4)
"""This much voice without words is laughter. Less is a clink or a cough."""
_UNDERSTOOD = 0.35
_SURE = 0.6
"""Geometric means of the words' confidences."""


@dataclass(frozen=True)
class Laughter:
    ended: int


@dataclass(frozen=True)
class _Reading:
    words: Transcript
    last_voice: int


class _Speech:
    def __init__(self, stretch: Stretch, recogniser: Recogniser, language: Language) -> None:
        self.stretch = stretch
        self.transcription = recogniser.transcribe()
        self.spotter = Spotter(language.vocabulary, recogniser.settling)
        self.readings: list[_Reading] = []
        """One for each pause."""
        self._fed = 0

    @property
    def settled(self) -> bool:
        return bool(self.readings) and self.readings[-1].last_voice == self.stretch.last_voice

    def catch_up(self) -> Transcript | None:
        news, self._fed = self.stretch.frames[self._fed :], len(self.stretch.frames)
        return self.transcription.feed(np.concatenate(news))


class AnswerWatch:
    def __init__(self, recogniser: Recogniser, language: Language, expected: Expectation) -> None:
        self._recogniser = recogniser
        self._language = language
        self._expected = expected
        self._spotting = expected.kind is Kind.ANSWER
        self._onsets = Onsets()
        self._speech: _Speech | None = None
        self.fillers: list[str] = []
        self.last_voice = 0
        """Of the answer, once it has ended."""

    @property
    def in_progress(self) -> bool:
        return self._speech is not None

    def hear(
        self, frame: Samples, voice: bool, now: int
    ) -> Speaking | Spotted | Utterance | Laughter | None:
        if not (speech := self._speech):
            if stretch := self._onsets.hear(frame, voice, now):
                self._speech = _Speech(stretch, self._recogniser, self._language)
            return None
        speech.stretch.add(frame, voice, now)
        quiet, length = now - speech.stretch.last_voice, now - speech.stretch.start
        over = quiet >= ticks(self._expected.pause_s) or length >= ticks(self._expected.longest_s)
        news: Speaking | Spotted | Laughter | None = None
        if not speech.settled:
            news = (
                self._settle(speech, now) if quiet >= _PAUSE or over else self._glance(speech, now)
            )
        if over and self._speech and not isinstance(news, Spotted):
            return self._ended(speech, speech.readings[-1], now)
        return news

    def leave_out(self, since: int, now: int) -> Utterance | None:
        """What began `since` was somebody's ring. Gives the answer before it, if there was one."""
        speech, self._speech = self._speech, None
        earlier = [r for r in speech.readings if r.last_voice <= since] if speech else []
        return self._ended(speech, earlier[-1], now) if speech and earlier else None

    def _glance(self, speech: _Speech, now: int) -> Speaking | Spotted | None:
        if (partial := speech.catch_up()) is None:
            return None
        if self._spotting and speech.spotter.early(partial, now):
            return self._spotted(speech, partial, now)
        return self._speaking(partial, now) if self._has_words(partial) else None

    def _settle(self, speech: _Speech, now: int) -> Speaking | Spotted | Laughter | None:
        speech.catch_up()
        words = speech.transcription.settle()
        speech.readings.append(_Reading(words, speech.stretch.last_voice))
        if self._spotting and speech.spotter.at_a_pause(words):
            return self._spotted(speech, words, now)
        if self._has_words(words):
            return self._speaking(words, now)
        if self._is_noise(words):
            self._speech = None
            return Laughter(speech.stretch.last_voice) if speech.stretch.voiced >= _LAUGH else None
        if _confidence(words) >= _UNDERSTOOD:  # Otherwise it is an answer that was not made out.
            self._speech = None
            self.fillers.append(text_of(words))
        return None

    def _speaking(self, words: Transcript, now: int) -> Speaking | None:
        """The host falls silent for it, so it must be more than a guess."""
        return Speaking(now, text_of(words)) if _confidence(words) >= _UNDERSTOOD else None

    def _spotted(self, speech: _Speech, words: Transcript, now: int) -> Spotted:
        suspicion = speech.spotter.suspicion(words)
        return Spotted(now, text_of(words), suspicion=suspicion, sound=speech.stretch.sound)

    def _ended(self, speech: _Speech, reading: _Reading, now: int) -> Utterance:
        self._speech, self.last_voice = None, reading.last_voice
        words = reading.words
        suspicion = speech.spotter.suspicion(words)
        confidence = 0 if suspicion else _confidence(words)
        fouled = speech.spotter.at_a_pause(words)
        if self._expected.makes_sense:
            words, confidence, fouled = *self._made_sense_of(speech, words, confidence), False
        return Utterance(
            now,
            text_of(words),
            understood=fouled or confidence >= _UNDERSTOOD,
            sure=fouled or confidence >= _SURE,
            began=speech.stretch.start,
            suspicion=suspicion,
            sound=speech.stretch.sound,
        )

    def _made_sense_of(
        self, speech: _Speech, words: Transcript, confidence: float
    ) -> tuple[Transcript, float]:
        """A lone letter has no context to be read by, but can be picked from a few."""
        assert self._expected.makes_sense
        if self._expected.makes_sense(text_of(words)):
            return words, 1
        guess = self._recogniser.choose(speech.stretch.sound, self._expected.guesses)
        return ((Word(guess),), 1) if guess else (words, confidence)

    def _has_words(self, words: Transcript) -> bool:
        vocabulary, text = self._language.vocabulary, text_of(words)
        if self._expected.makes_sense and self._expected.makes_sense(text):
            return True  # The letter A is written down as "ah".
        return not self._is_noise(words) and bool(
            vocabulary.meaning(text) or vocabulary.is_hum(text)
        )

    def _is_noise(self, words: Transcript) -> bool:
        phantoms = set(self._language.speech.phantoms)
        return all(word.text and set(split(word.text)) <= phantoms for word in words)


def _confidence(words: Transcript) -> float:
    return math.pow(math.prod(word.confidence for word in words), 1 / len(words))
