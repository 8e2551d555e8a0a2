"""One turn to speak: it gives the cues that move its state, and tells the host what comes of it."""

from collections.abc import Iterator
from dataclasses import replace

from voicegame.audio.samples import RATE, ticks
from voicegame.listening import states
from voicegame.listening.answer import AnswerWatch, Interjection, Laughter, News, Perhaps
from voicegame.listening.clock import Clock
from voicegame.listening.ears import Ears
from voicegame.listening.endings import Answer, Endings
from voicegame.listening.events import (
    Called,
    Ending,
    Event,
    Listening,
    Questioned,
    RunningOut,
    Speaking,
    TimeUp,
    Utterance,
)
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.fallback import Fallback
from voicegame.listening.menu_calls import watch_for_calls
from voicegame.listening.parameters import CLOCK, ECHOES, PHRASES
from voicegame.listening.rings import RingWatch
from voicegame.listening.segment import Frame, is_laughter, sound_of
from voicegame.listening.states import Cue, State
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
        self._question, self._expected, self._voices = question, expected, voices
        self._race = expected.type is TurnType.RACE
        self._state = State.FOLLOWING if expected.follows_an_answer else State.ASKING
        self._endings = Endings(ears, expected, voices)
        self._answer = AnswerWatch(ears, expected, self._endings)
        self._fallback = Fallback(expected, self._endings, voices)
        self._rings = RingWatch(expected.rings)
        rung_for = last._endings.rung_for if last and expected.carries_on else None
        self._calls = watch_for_calls(ears, question, expected, voices, rung_for)
        self._clock: Clock | None = None
        """From the beep on."""
        self._echo_ends = 0
        self._raced_for: Ending | None = None

    def has_begun(self, sent: int) -> bool:
        """`sent` is the moment at which what the microphone now hears left the mixer."""
        return sent > self._question.start or self._expected.follows_an_answer

    def expects_a_voice(self, sent: int) -> bool:
        invited = self._expected.type is not TurnType.ASIDE and self._is_nearly_asked(sent)
        return invited or self._state in (State.ADDING, State.BUTTING_IN)

    @property
    def hears_a_voice(self) -> bool:
        return self._answer.in_progress and not self._answer.is_pausing

    def seconds_left(self, now: int) -> float | None:
        expected, waiting = self._expected, self._state is State.WAITING
        timed = expected.timed and expected.wants_answer and not self._answer.question.is_awaited
        if not (waiting and timed and self._clock) or self._fallback.has_a_foul:
            return None
        return max(0, self._clock.limit - now) / RATE

    @property
    def is_answering(self) -> bool:
        busy = (State.ADDING, State.ANSWERING, State.RINGING)
        return self._state in busy or self._fallback.has_a_foul

    @property
    def is_racing(self) -> bool:
        """An answer has begun, and the rings for it are not settled."""
        return self._race and self.is_answering

    def hear(self, frame: Frame, sent: int) -> Iterator[Event]:
        now, expected, question = frame.at, self._expected, self._question
        arrival = question.stop + now - sent
        self._echo_ends = arrival + ECHOES.tail if question else 0
        self._fallback.frames.append(frame)
        if sent >= min(question.start + CLOCK.afterthought + PHRASES.noticed, question.stop):
            self._move(Cue.UNDER_WAY)
        if self._is_nearly_asked(sent):
            if self._state is State.BUTTING_IN and self._answer.is_pausing:
                yield from self._take(self._answer.finish(), now)
            self._move(Cue.NEARLY_ASKED)
        if now >= arrival and not self._clock:
            awaited = self._answer.question.is_awaited
            self._clock = Clock(arrival, CLOCK.thinking if awaited else ticks(expected.seconds))
            yield from [Listening(arrival)] * (expected.type is not TurnType.ASIDE)
        spoken = expected.wants_answer and not expected.typed
        # Under the device's own bell, a command within the time to answer is read as any answer is.
        calls = self._race or not spoken or now < arrival or self._calls.began_before(now + 1)
        if calls and (now >= arrival or expected.type is not TurnType.WHISPER):
            yield from self._hear_calls(frame)
        if spoken and self._state is not State.OVER:
            bell = not self._race and self._state is not State.BUTTING_IN
            yield from self._take(self._answer.hear(frame, now < arrival, bell), now)
        if self._clock and self._state in (State.WAITING, State.RINGING):
            yield from self._watch(self._clock, now, voice=spoken and frame.voice)

    def typed(self, ending: Ending, now: int) -> Iterator[Event]:
        if self._state is not State.RINGING:
            self._answer.finish()
            yield from self._end(Cue.TYPED, ending, now)

    def follow(self, frame: Frame) -> None:
        """After its end, and until the next turn begins."""
        speech = self._endings.rung_for
        if speech and speech.frames[-1].at - speech.last_voice < PHRASES.full_stop:
            speech.add(frame)

    def may_have_missed_a_voice(self, sent: int) -> None:
        self._fallback.frames_in_doubt += sent > self._question.stop + ECHOES.tail

    def forget_speech(self) -> None:
        self._answer.finish()

    def _move(self, cue: Cue) -> None:
        self._state = states.after(self._state, cue, self._race)

    def _is_nearly_asked(self, sent: int) -> bool:
        return sent > max(self._question.start, self._question.stop - CLOCK.blurting)

    def _hear_calls(self, frame: Frame) -> Iterator[Event]:
        for ring in self._rings.hear(frame):
            yield from self._called(ring, frame.at)
        if not (called := self._calls.hear(frame)):
            return
        name, call = self._expected.speaker, self._calls.last_call
        if name and call and self._expected.type is TurnType.MENU:
            self._voices.forget(name)  # They are joining, perhaps under a name that was used.
            self._voices.learn(name, sound_of(call.spoken()))
        if called.phrase not in self._expected.rings or self._rings.is_news(called):
            yield from self._called(called, frame.at)

    def _called(self, called: Called, now: int) -> Iterator[Event]:
        answer = self._answer.leave_out(called.at)
        if not answer and called.phrase in self._expected.rings and self._state is State.ANSWERING:
            answer = self._fallback.answer
        yield from self._take(answer if self._race else None, now)
        yield replace(called, late=self.is_racing)

    def _take(self, news: News, now: int) -> Iterator[Event]:
        state, said = self._state, self._raced_for or self._fallback.has_a_foul
        clock = None if said else self._clock  # Nothing puts off the ruling on what was said.
        match news:
            case Answer() as answer if state is State.RINGING:
                self._add_to_the_race(answer, now)
            case Answer() as answer if self._counts_at_once(answer):
                answer = self._fallback.unless(answer)
                ending = replace(self._endings.of(answer, now), afterthought=state is State.ADDING)
                yield from self._end(Cue.ANSWER, ending, answer.last_voice)
            case (Answer() as answer) | Perhaps(answer):
                self._fallback.keep(answer, under_the_host=answer.last_voice < self._echo_ends)
                if clock and answer.foul and answer.foul.doubtful:
                    self._clock = Clock(answer.last_voice, CLOCK.doubt)
            case Interjection(ended, _, who) if who.speaker or ended > self._echo_ends:
                self._fallback.interjections.append(news)
                if clock:
                    clock.interrupted(ended)
            case Laughter(ended) if clock:
                clock.laughter(ended)
            case Questioned(ended):
                self._clock = Clock(ended, ticks(self._expected.seconds))
                yield news
            case Speaking() if state in (State.ADDING, State.ANSWERING):
                yield news
        self._move(Cue.VOICE if self._answer.in_progress else Cue.NO_ANSWER)

    def _counts_at_once(self, answer: Answer) -> bool:
        if self._state is State.ANSWERING and answer.last_voice >= self._echo_ends:
            return True
        return self._state is not State.BUTTING_IN and self._endings.is_made_out(answer)

    def _add_to_the_race(self, answer: Answer, now: int) -> None:
        """While the others may ring, the answerer may still slip."""
        ending, who = self._raced_for, answer.foul.who if answer.foul else None
        theirs = who and who.speaker == self._expected.speaker and not who.close
        if isinstance(ending, Utterance) and theirs and not ending.written:
            text = f"{ending.text} {self._endings.of(answer, now).text}".strip()
            self._raced_for = replace(ending, text=text, understood=True, sure=True)
            self._clock = Clock(answer.last_voice, ticks(CLOCK.race_s))

    def _end(self, cue: Cue, ending: Ending, last_voice: int) -> Iterator[Event]:
        self._move(cue)
        if self._state is State.RINGING:
            self._calls.expect_rings(last_voice)
            self._raced_for, self._clock = ending, Clock(last_voice, ticks(CLOCK.race_s))
        else:
            yield ending

    def _watch(self, clock: Clock, now: int, voice: bool) -> Iterator[Event]:
        expected, limit, menu = self._expected, clock.limit, self._expected.type is TurnType.MENU
        if expected.wants_answer and not self.is_answering and is_laughter(self._fallback.frames):
            clock.laughter(now)
        if self.seconds_left(now) is not None and clock.knocks(now):
            yield RunningOut(now)
        if menu:  # Whoever was not understood may say it again.
            limit = max(limit, min(self._calls.last_talk + CLOCK.second_try, limit + CLOCK.debate))
        speaking = (voice or self._answer.in_progress) and not self._rings.anyone_rang
        calling = self._calls.began_before(limit) or self._rings.began_before(limit, now)
        if now < limit or calling or (speaking and clock.may_be_put_back(now)):
            return
        if self._raced_for:
            yield from filter(None, [self._rings.unclear()])
            ending = replace(self._raced_for, at=now)
        elif menu:
            ending = TimeUp(now, self._calls.last_words, amid_chat=self._calls.amid_chat)
        else:
            ending = self._fallback.ending(self._answer, now)
        yield from self._end(Cue.TIME_UP, ending, now)
