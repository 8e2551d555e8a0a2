"""One turn to speak, and its clock: from a question to an answer, a call or the time limit."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from voicegame.audio.samples import RATE, Samples, ticks
from voicegame.listening.answer import AnswerWatch, Laughter
from voicegame.listening.calls import CallWatch
from voicegame.listening.events import Ending, Event, Listening, RunningOut, TimeUp, Utterance
from voicegame.listening.expectation import RACE_S, Expectation, Kind
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.voice_detector import FRAME
from voicegame.locales.language import Language

_BLURTING = ticks(1.2)
"""How long before a question's end an answer may begin. Earlier talk is not an answer."""
_ECHO_TAIL = ticks(0.2)
_FRAMES_OF_DOUBT = 2
"""With so many of what may have been a voice, no hesitation is called."""
_LAST_WARNING_S = 1
_SECOND_TRY = ticks(3)
_LONGEST_DEBATE = ticks(15)
_KEPT_OF_A_SILENCE = ticks(4) // FRAME


class Turn:
    def __init__(
        self, recogniser: Recogniser, language: Language, question: range, expected: Expectation
    ) -> None:
        """`question` is the span of the clock in which it leaves the mixer."""
        self._question = question
        self._expected = expected
        self._answer = AnswerWatch(recogniser, language, expected)
        self._calls = CallWatch(recogniser, expected.calls, expected.kind is Kind.MENU)
        self._deadline = math.inf
        self._warned = self._restarted = False
        self._frames_in_doubt = 0
        self._waiting: deque[Samples] = deque(maxlen=_KEPT_OF_A_SILENCE)
        self._held: Ending | None = None
        """In a race, the answer while the bell may still be rung."""

    def has_begun(self, sent: int) -> bool:
        """`sent` is the moment at which what the microphone now hears left the mixer."""
        return sent > self._question.start

    def invites_speech(self, sent: int) -> bool:
        asking = self._expected.kind is not Kind.ASIDE and self.has_begun(sent)
        return asking and sent > self._question.stop - _BLURTING

    def seconds_left(self, now: int) -> float | None:
        expected = self._expected
        waiting = expected.wants_answer and not (self._answer.in_progress or self._held)
        if not (waiting and expected.timed and self._deadline < math.inf):
            return None
        return max(0, self._deadline - now) / RATE

    def hear(self, frame: Samples, voice: bool, now: int, sent: int) -> Iterator[Event]:
        expected, arrival = self._expected, self._question.stop + now - sent
        if now >= arrival and self._deadline == math.inf:
            self._deadline = arrival + ticks(expected.seconds)
            if expected.kind is not Kind.ASIDE:
                yield Listening(arrival)
        self._waiting.append(frame)
        answering = expected.wants_answer and self.invites_speech(sent) and not expected.typed
        # Under the device's own bell, a command within the time to answer is read as any answer is.
        only_answer = answering and expected.kind is not Kind.RACE
        if not only_answer or self._calls.began_before(math.inf):
            yield from self._hear_calls(frame, voice, now)
        if answering and not self._held:
            yield from self._hear_answer(frame, voice, now, arrival)
        if not (self._answer.in_progress or (voice and answering and not self._held)):
            yield from self._watch_the_clock(now)

    def may_have_missed_a_voice(self, sent: int) -> None:
        self._frames_in_doubt += sent > self._question.stop + _ECHO_TAIL

    def forget_speech(self, now: int) -> None:
        self._answer.leave_out(0, now)

    def answered(self, ending: Ending, last_voice: int) -> Iterator[Event]:
        if self._expected.kind is not Kind.RACE:
            yield ending
        elif not self._held:
            self.forget_speech(ending.at)
            self._held, self._deadline = ending, last_voice + ticks(RACE_S)

    def _hear_calls(self, frame: Samples, voice: bool, now: int) -> Iterator[Event]:
        if called := self._calls.hear(frame, voice, now):
            yield called
            if answer := self._answer.leave_out(called.at, now):
                yield from self.answered(answer, self._answer.last_voice)

    def _hear_answer(self, frame: Samples, voice: bool, now: int, arrival: int) -> Iterator[Event]:
        echo_ends = arrival + _ECHO_TAIL if self._question else 0
        match self._answer.hear(frame, voice, now):
            case Laughter(ended):
                if not self._restarted and self._deadline < math.inf:
                    self._restarted, self._warned = True, False
                    self._deadline = max(self._deadline, ended + ticks(self._expected.seconds))
            case Utterance(understood=False) if self._answer.last_voice < echo_ends:
                pass  # A mumble under the host's voice is more likely the host's own echo.
            case Ending() as ending:
                yield from self.answered(ending, self._answer.last_voice)
            case news if news:
                yield news

    def _watch_the_clock(self, now: int) -> Iterator[Event]:
        deadline = self._deadline
        if self._expected.kind is Kind.MENU:  # Whoever was not understood may say it again.
            deadline = max(
                deadline, min(self._calls.last_talk + _SECOND_TRY, deadline + _LONGEST_DEBATE)
            )
        left = self.seconds_left(now)
        if left is not None and left <= _LAST_WARNING_S and not self._warned:
            self._warned = True
            yield RunningOut(now)
        if now < deadline or self._calls.began_before(deadline):
            return
        if self._held:
            yield replace(self._held, at=now)
        elif self._expected.wants_answer and self._frames_in_doubt >= _FRAMES_OF_DOUBT:
            yield from self.answered(Utterance(now, understood=False, sure=False), now)
        else:
            silence = TimeUp(
                now, " ".join(self._answer.fillers), sound=np.concatenate(self._waiting)
            )
            yield from self.answered(silence, now)
