"""One turn to speak, and its clock: from a question to an answer, a call or the time limit."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from voicegame.audio.samples import RATE, ticks
from voicegame.listening.answer import AnswerWatch, Interjection, Laughter
from voicegame.listening.calls import CallWatch
from voicegame.listening.ears import Ears
from voicegame.listening.events import (
    Ending,
    Event,
    Listening,
    OtherVoice,
    Questioned,
    RunningOut,
    TimeUp,
    Utterance,
)
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parameters import CLOCK, ECHOES, PHRASES
from voicegame.listening.segment import Frame, sound_of
from voicegame.listening.voice_detector import FRAME
from voicegame.listening.voices import Voices


class Turn:
    def __init__(
        self,
        ears: Ears,
        question: range,
        expected: Expectation,
        voices: Voices,
        last: "Turn | None" = None,
    ) -> None:
        """`question` is the span of the clock in which it leaves the mixer."""
        self._question = question
        self._expected = expected
        self._answer = AnswerWatch(ears, expected, voices)
        self._voices = voices
        self._interjections: list[Interjection] = []
        rung_for = last._answer.rung_for if last and expected.carries_on else None
        self._calls = CallWatch(ears.recogniser, expected, voices, rung_for)
        self._deadline = self._last_deadline = math.inf
        self._warned = self._restarted = False
        self._frames_in_doubt = 0
        self._waiting: deque[Frame] = deque(maxlen=PHRASES.longest_call // FRAME)
        self._held: Ending | None = None
        """In a race, the answer while the bell may still be rung."""

    def has_begun(self, sent: int) -> bool:
        """`sent` is the moment at which what the microphone now hears left the mixer."""
        return sent > self._question.start

    def invites_speech(self, sent: int) -> bool:
        asking = self._expected.type is not TurnType.ASIDE and self.has_begun(sent)
        return asking and sent > self._question.stop - CLOCK.blurting

    def seconds_left(self, now: int) -> float | None:
        expected = self._expected
        waiting = expected.wants_answer and not (self._answer.in_progress or self._held)
        timed = expected.timed and not self._answer.question.is_awaited
        if not (waiting and timed and self._deadline < math.inf):
            return None
        return max(0, self._deadline - now) / RATE

    def hear(self, frame: Frame, sent: int) -> Iterator[Event]:
        now = frame.at
        expected, arrival = self._expected, self._question.stop + now - sent
        if now >= arrival and self._deadline == math.inf:
            awaited = self._answer.question.is_awaited
            self._deadline = arrival + (CLOCK.thinking if awaited else ticks(expected.seconds))
            self._last_deadline = self._deadline + CLOCK.interruption
            if expected.type is not TurnType.ASIDE:
                yield Listening(arrival)
        self._waiting.append(frame)
        answering = expected.wants_answer and self.invites_speech(sent) and not expected.typed
        # Under the device's own bell, a command within the time to answer is read as any answer is.
        only_answer = answering and expected.type is not TurnType.RACE and now >= arrival
        if not only_answer or self._calls.began_before(math.inf):
            yield from self._hear_calls(frame)
        if answering and not self._held:
            yield from self._hear_answer(frame, arrival)
        beginning = frame.voice and answering and not self._held and now < self._last_deadline
        if not (self._answer.in_progress or beginning):
            yield from self._watch_the_clock(now)

    @property
    def is_racing(self) -> bool:
        """An answer has begun, and the rings for it are not settled."""
        return self._is_a_race and self.is_answering

    @property
    def is_answering(self) -> bool:
        return bool(self._held or self._answer.in_progress)

    @property
    def _is_a_race(self) -> bool:
        return self._expected.type is TurnType.RACE

    def follow(self, frame: Frame) -> None:
        """After its end, and until the next turn begins."""
        speech = self._answer.rung_for
        if speech and speech.frames[-1].at - speech.last_voice < PHRASES.full_stop:
            speech.add(frame)

    def may_have_missed_a_voice(self, sent: int) -> None:
        self._frames_in_doubt += sent > self._question.stop + ECHOES.tail

    def forget_speech(self, now: int) -> None:
        self._answer.leave_out(0, now)

    def answered(self, ending: Ending, last_voice: int) -> Iterator[Event]:
        if self._expected.type is not TurnType.RACE:
            yield ending
        elif not self._held:
            self.forget_speech(ending.at)
            self._calls.expect_rings(last_voice)
            self._held, self._deadline = ending, last_voice + ticks(CLOCK.race_s)

    def _hear_calls(self, frame: Frame) -> Iterator[Event]:
        if called := self._calls.hear(frame):
            name, call = self._expected.speaker, self._calls.last_call
            if name and call and self._expected.type is TurnType.MENU:
                self._voices.forget(name)  # They are joining, perhaps under a name that was used.
                self._voices.learn(name, sound_of(call.spoken()))
            answer = self._answer.leave_out(called.at, frame.at)
            yield replace(called, late=self.is_racing or (bool(answer) and self._is_a_race))
            if answer:
                yield from self.answered(answer, self._answer.last_voice)

    def _hear_answer(self, frame: Frame, arrival: int) -> Iterator[Event]:
        echo_ends = arrival + ECHOES.tail if self._question else 0
        match self._answer.hear(frame, over_the_host=frame.at < arrival):
            case Interjection(ended) as interjection if ended > echo_ends:
                self._interjections.append(interjection)
                self._restart(ended, self._last_deadline)
            case Questioned(ended) as question:
                self._deadline = ended + ticks(self._expected.seconds)
                self._last_deadline = self._deadline + CLOCK.interruption
                yield question
            case Interjection():
                pass
            case Laughter(ended):
                if not self._restarted and self._deadline < math.inf:
                    self._restarted = True
                    self._restart(ended)
            case Utterance(understood=False) if self._answer.last_voice < echo_ends:
                pass  # A mumble under the host's voice is more likely the host's own echo.
            case Ending() as ending:
                yield from self.answered(ending, self._answer.last_voice)
            case news if news:
                yield news

    def _restart(self, since: int, latest: float = math.inf) -> None:
        self._warned = False
        self._deadline = max(self._deadline, min(since + ticks(self._expected.seconds), latest))

    def _watch_the_clock(self, now: int) -> Iterator[Event]:
        deadline = self._deadline
        if self._expected.type is TurnType.MENU:  # Whoever was not understood may say it again.
            deadline = max(
                deadline, min(self._calls.last_talk + CLOCK.second_try, deadline + CLOCK.debate)
            )
        left = self.seconds_left(now)
        if left is not None and ticks(left) <= CLOCK.last_warning and not self._warned:
            self._warned = True
            yield RunningOut(now)
        if now < deadline or self._calls.began_before(deadline):
            return
        if self._held:
            yield replace(self._held, at=now)
        else:
            yield from self.answered(self._without_an_answer(now), now)

    def _without_an_answer(self, now: int) -> Ending:
        """Nobody who answered is to be called too slow, so any doubt counts for them."""
        expected, others = self._expected, self._interjections
        sound, unheard = sound_of(self._waiting), Utterance(now, understood=False, sure=False)
        if expected.wants_answer and (answer := self._answer.listen_again(now)):
            return answer
        if expected.wants_answer and self._frames_in_doubt * FRAME >= PHRASES.onset:
            return unheard
        if others and not expected.asked_again:
            return OtherVoice(
                now, others[-1].text, sound=sound, speaker=others[-1].attribution.speaker
            )
        if expected.speaker and not all(other.attribution.sure for other in others):
            self._voices.forget(expected.speaker)  # Twice running, so we may have learnt it wrong.
            return replace(unheard, sound=sound)
        talk = self._calls.last_words if expected.type is TurnType.MENU else ""
        return TimeUp(now, talk or " ".join(self._answer.fillers), sound=sound)
