"""Blocks of sound in, timed events out. A file, the demo and the microphone all come here."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from voicegame.audio.room import Block
from voicegame.audio.samples import Samples, level_db, silence
from voicegame.listening.crowd import CALM, Crowd
from voicegame.listening.ears import Ears, Trace
from voicegame.listening.echo import Echo
from voicegame.listening.events import Ending, Event, RunningOut, TimeUp, TooLoud
from voicegame.listening.expectation import Expectation
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.segment import Frame
from voicegame.listening.spotter import Spotter
from voicegame.listening.turn import Turn
from voicegame.listening.voice_detector import FRAME, VoiceDetector, centred, is_voice
from voicegame.listening.voices import Voices
from voicegame.locales.language import Language


class Listener:
    def __init__(
        self,
        recogniser: Recogniser,
        language: Language,
        round_trip: int = 0,
        voices: Voices | None = None,
        trace: Trace | None = None,
    ) -> None:
        self.voices = voices or Voices()
        self._spotter = Spotter()
        self._crowd: Crowd | None = None
        """Only while an answer is wanted, since it costs more than all else in a frame."""
        self._recogniser = recogniser
        self._language, self._trace = language, trace
        self._ears = Ears(recogniser, language, trace)
        self._echo = Echo(round_trip)
        self._detector = VoiceDetector()
        self._rest = Block(silence(0), silence(0))
        self._last_frame = silence(FRAME)
        self._turn: Turn | None = None
        self._last: Turn | None = None
        self.now = 0
        self.level_db = level_db(silence(0))

    @property
    def seconds_left(self) -> float | None:
        """On the hesitation clock, while it runs."""
        return self._turn.seconds_left(self.now) if self._turn else None

    @property
    def is_racing(self) -> bool:
        return self._turn is not None and self._turn.is_racing

    @property
    def is_answering(self) -> bool:
        return self._turn is not None and self._turn.is_answering

    def expect(self, question: range, expected: Expectation) -> None:
        """Opens a turn. `question` is the span of the clock in which it leaves the mixer."""
        self._turn = Turn(self._ears, question, expected, self.voices, self._last)
        self._crowd = (self._crowd or Crowd()) if expected.wants_answer else None
        self._last = self._last if expected.carries_on else None

    def afresh(self, now: int, round_trip: int, recogniser: Recogniser | None) -> "Listener":
        """One that goes on from `now`, after a gap in which the room may have changed."""
        listener = Listener(
            recogniser or self._recogniser, self._language, round_trip, self.voices, self._trace
        )
        listener.now = now
        return listener

    def close_turn(self) -> None:
        self._turn, self._last = None, self._turn

    def typed(self, answer: Ending) -> list[Event]:
        """An answer that came another way. In a race, the rings may still be spoken."""
        return self._until_the_end(self._turn.typed(answer, self.now)) if self._turn else []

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
        heard, self._last_frame = centred(self._last_frame, heard), heard
        self.level_db = level_db(heard)
        turn, sent = self._turn, self.now - self._echo.delay
        silent = not (turn and turn.expects_a_voice(sent))
        cleaned = self._echo.remove(
            heard, played, silent, speaking=bool(turn and turn.hears_a_voice)
        )
        self._detector.measure(cleaned.sound)
        hubbub = self._crowd.hear(cleaned.for_recognition) if self._crowd else CALM
        spotting = hubbub.over(self._spotter.hear(cleaned.for_recognition))
        turn = turn if turn and turn.has_begun(sent) else None
        if not (turn or self._last):
            return []
        if turn and cleaned.disturbed:
            turn.forget_speech()
        detected = self._detector.detects(cleaned.for_recognition)
        voice = is_voice(spotting.speech, detected and hubbub.wordless < 0.5)
        if cleaned.may_be_echo:
            if turn and voice and cleaned.doubtful:
                turn.may_have_missed_a_voice(sent)
            voice, spotting, hubbub = False, replace(spotting, speech=0), CALM
        frame = Frame(cleaned.for_recognition, self.now, voice, spotting, detected, hubbub)
        if not turn:
            assert self._last
            self._last.follow(frame)
            return []
        self._last = None
        return [
            TooLoud(e.at) if isinstance(e, TimeUp) and self._detector.too_loud() else e
            for e in self._until_the_end(turn.hear(frame, sent))
            # Knocks that cannot be subtracted could hide an answer, and so excuse any silence.
            if not (isinstance(e, RunningOut) and self._echo.is_lost)
        ]

    def _until_the_end(self, events: Iterable[Event]) -> list[Event]:
        kept = []
        for event in events:
            kept.append(event)
            if isinstance(event, Ending):
                self.close_turn()
                break
        return kept
