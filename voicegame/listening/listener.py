"""Blocks of sound in, timed events out. A file, the demo and the microphone all come here."""

from dataclasses import dataclass

import numpy as np

from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, Samples, level_db, silence, ticks
from voicegame.listening.echo import Echo
from voicegame.listening.events import Ending, Event, Listening, TimeUp, TooLoud
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.turn import Expectation, Turn
from voicegame.listening.voice_detector import FRAME, VoiceDetector
from voicegame.locales.language import Language

_BLURTING = ticks(1.2)
"""How long before a question's end an answer may begin. Earlier talk is not an answer."""


@dataclass
class _Open:
    turn: Turn
    question: range
    announced: bool = False


class Listener:
    def __init__(self, recogniser: Recogniser, language: Language, round_trip: int = 0) -> None:
        self._recogniser = recogniser
        self._language = language
        self._echo = Echo(round_trip)
        self._detector = VoiceDetector()
        self._rest = Block(silence(0), silence(0))
        self._open: _Open | None = None
        self.now = 0
        self.level_db = level_db(silence(0))

    @property
    def seconds_left(self) -> float | None:
        """On the hesitation clock, while it runs."""
        if not self._open or self._open.turn.answering or self._open.turn.deadline == np.inf:
            return None
        return max(0, self._open.turn.deadline - self.now) / RATE

    def expect(self, question: range, expected: Expectation) -> None:
        """Opens a turn. `question` is the span of the clock in which it leaves the mixer."""
        self._detector.reset()
        self._open = _Open(Turn(self._recogniser, self._language, expected), question)

    def feed(self, block: Block) -> list[Event]:
        heard = np.concatenate([self._rest.heard, block.heard])
        played = np.concatenate([self._rest.played, block.played])
        whole = len(heard) - len(heard) % FRAME
        self._rest = Block(heard[whole:], played[whole:])
        events = []
        for start in range(0, whole, FRAME):
            events += self._frame(heard[start : start + FRAME], played[start : start + FRAME])
        return events

    def _frame(self, heard: Samples, played: Samples) -> list[Event]:
        self.now += FRAME
        self.level_db = level_db(heard)
        opened, sent = self._open, self.now - self._echo.delay
        if opened and sent <= max(opened.question.start, opened.question.stop - _BLURTING):
            opened = None
        cleaned = self._echo.remove(heard, played, players_silent=not opened)
        self._detector.measure(cleaned.sound)
        if not opened:
            return []
        events: list[Event] = []
        if sent >= opened.question.stop and not opened.announced:
            opened.announced = True
            arrival = opened.question.stop + self._echo.delay
            opened.turn.start_clock(arrival)
            events.append(Listening(arrival))
        voice = self._detector.is_voice(cleaned.for_recognition) and not cleaned.may_be_echo
        for event in opened.turn.hear(cleaned.for_recognition, voice, self.now):
            deafened = isinstance(event, TimeUp) and self._detector.too_loud()
            events.append(TooLoud(event.at) if deafened else event)
            if isinstance(event, Ending):
                self._open = None
                break
        return events
