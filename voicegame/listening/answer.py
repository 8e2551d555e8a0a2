"""Follows an answer, phrase by phrase: its words so far, a forbidden word, and its end."""

from collections import deque
from dataclasses import dataclass, replace

from voicegame.audio.samples import ticks
from voicegame.listening.ears import Ears
from voicegame.listening.endings import Answer, Endings, Foul
from voicegame.listening.events import Questioned, Speaking
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.own_question import OwnQuestion
from voicegame.listening.parameters import CERTAINTY, CLOCK, PHRASES
from voicegame.listening.segment import Frame, Onsets, SpeechSegment, is_crowded
from voicegame.listening.speech import Content, Reading, Speech
from voicegame.listening.transcript import confidence
from voicegame.listening.voice_detector import FRAME
from voicegame.listening.voices import Attribution


@dataclass(frozen=True)
class Laughter:
    ended: int


@dataclass(frozen=True)
class Interjection:
    """Someone else's words, before any answer."""

    ended: int
    text: str
    attribution: Attribution


@dataclass(frozen=True)
class Perhaps:
    """A sound that may be no speech, or a foul that may be another's."""

    answer: Answer


News = Questioned | Speaking | Answer | Perhaps | Laughter | Interjection | None


class AnswerWatch:
    def __init__(self, ears: Ears, expected: Expectation, endings: Endings) -> None:
        self._ears, self._expected, self._endings = ears, expected, endings
        self._onsets = Onsets()
        self._speech: Speech | None = None
        self._parts: list[tuple[SpeechSegment, Reading]] = []
        """Those before the present speech, which are not read again."""
        self._foul: Foul | None = None
        self._unheard: deque[Frame] = deque(maxlen=CLOCK.debate // FRAME)
        """The frames that were part of no speech, nor of the question."""
        self.question = OwnQuestion(expected)
        self.fillers: list[str] = []

    @property
    def in_progress(self) -> bool:
        return bool(self._speech or self._parts)

    @property
    def is_pausing(self) -> bool:
        return self._speech.settled if self._speech else bool(self._parts)

    def hear(self, frame: Frame, over_the_host: bool, bell: bool) -> News:
        """With the `bell`, a foul ends the answer."""
        if over_the_host:  # What is left of its voice is no rival.
            frame = replace(frame, hubbub=replace(frame.hubbub, rivals=0))
        if self._speech:
            news = self._follow(self._speech, frame, over_the_host, bell)
        else:
            news = self._wait(frame, over_the_host)
        if bell and self._foul and not self._foul.disputed:
            return self.finish()
        if self._speech and self._speech.is_closed(frame.at):
            self._parts, self._speech = list(self._so_far()), None
        finished = self.is_pausing and self._is_finished(frame.at)
        return self.finish() if finished else news

    def finish(self) -> Answer | None:
        """All that has been read. What is heard next begins anew."""
        speech, foul, parts = self._speech, self._foul, self._so_far()
        if speech and foul and foul.reading.last_voice > (parts[-1][1].last_voice if parts else 0):
            parts = (*self._parts, (speech.segment, foul.reading))
        self._speech, self._parts, self._foul = None, [], None
        return Answer(parts, foul) if parts else None

    def listen_again(self) -> Answer | None:
        """Before a hesitation is called: has the recogniser words for what was nearly a voice?"""
        likeliest = max(self._unheard, key=lambda frame: frame.spotting.speech, default=None)
        if self._expected.asker or not likeliest or likeliest.spotting.speech < CERTAINTY.hint / 2:
            return None
        around = [f for f in self._unheard if abs(f.at - likeliest.at) < PHRASES.long_word]
        self._unheard.clear()
        reading = Speech(segment := SpeechSegment(around, around[0].at), self._ears).settle()
        said = reading.content is Content.WORDS or reading.decision.is_foul
        if not said or self._endings.whose(segment.spoken()).someone_else:
            return None
        return Answer(((segment, reading),))

    def leave_out(self, since: int) -> Answer | None:
        """What began `since` was somebody's call. Gives the answer before it, or under it."""
        if speech := self._speech:
            earlier = [r for r in speech.readings if r.last_voice <= since + PHRASES.onset]
            unread = range(earlier[-1].last_voice + 1 if earlier else speech.segment.start, since)
            voiced = sum(f.voice and f.at in unread for f in speech.segment.frames) * FRAME
            if voiced >= PHRASES.syllable:
                return self._drowned(speech, since)
            speech.readings = earlier
        self._parts = [part for part in self._parts if part[0].start < since - PHRASES.syllable]
        if self._foul and self._foul.reading.last_voice > since + PHRASES.onset:
            self._foul = None
        return self.finish()

    def _drowned(self, speech: Speech, since: int) -> Answer | None:
        """Its foul may be plain in the sound before the ring, or only in all of it."""
        if not speech.settled:
            speech.readings.append(speech.settle())
        self._note(speech.readings[-1], Attribution(), speech)
        if not self._foul:
            self._before(speech, since)
        answer = self.finish()
        return answer and replace(answer, drowned=True)

    def _before(self, speech: Speech, moment: int) -> list[tuple[SpeechSegment, Reading]]:
        """Reads it up to another voice. It is a part of the answer, or nothing."""
        frames = [frame for frame in speech.segment.frames if frame.at <= moment + PHRASES.onset]
        head = Speech(SpeechSegment(frames, speech.segment.start), self._ears)
        reading, who = head.settle(), self._endings.whose(head.newest_phrase)
        self._note(reading, who, head)
        return [(head.segment, reading)] * (reading.decision.is_speech and not who.someone_else)

    def _wait(self, frame: Frame, over_the_host: bool) -> News:
        if not over_the_host:
            self._unheard.append(frame)
        if segment := self._onsets.hear(frame):
            while self._unheard and self._unheard[-1].at > segment.start - PHRASES.lead / 2:
                self._unheard.pop()
            self._speech = Speech(segment, self._ears)
            self.question.speech_begins(segment.start)
        return None

    def _follow(self, speech: Speech, frame: Frame, over_the_host: bool, bell: bool) -> News:
        speech.add(frame)
        if nearer := speech.drowned_out():
            if self._expected.type is TurnType.RACE:  # It may be a ring, shouted over the answer.
                self._parts += self._before(speech, nearer.start)
            speech = self._speech = Speech(nearer, self._ears)
        now, segment = frame.at, speech.segment
        quiet, length = now - segment.last_voice, segment.last_voice - segment.start
        if speech.settled:
            self._look_back(speech)
            return None
        if quiet >= PHRASES.onset and self._early(speech, speech.unread()) and bell:
            return None
        enough = PHRASES.pause if length < 2 * PHRASES.read_at_once else PHRASES.onset
        if quiet >= enough or self._is_too_long(now):
            return self._settle(speech, now, over_the_host, bell)
        reading = speech.glance(over_the_host and segment.voiced >= PHRASES.syllable)
        if not reading or self._early(speech, reading) or reading.content is not Content.WORDS:
            return None
        theirs = not self._endings.whose(speech.newest_phrase).someone_else
        return self._speaking(reading, now) if theirs else None

    def _early(self, speech: Speech, reading: Reading) -> bool:
        """Before the pause, the bell also waits for a voice that may yet be another's."""
        if self._foul or not self._is_foul(reading):
            return False
        who = self._endings.whose(speech.newest_phrase)
        return not who.close and self._note(reading, who, speech)

    def _settle(self, speech: Speech, now: int, over_the_host: bool, bell: bool) -> News:
        who, begun = self._endings.whose(speech.newest_phrase), bool(self._so_far() or self._foul)
        if who.someone_else and begun:
            return self.finish()
        reading = speech.settle()
        if self._expected.makes_sense and self._expected.makes_sense(reading.text):
            reading = replace(reading, content=Content.WORDS)  # The letter A is written "ah".
        sure = begun or reading.decision.is_plainly_speech or self._is_clear(reading)
        crowded = bool(self._expected.bystanders) and is_crowded(speech.newest_phrase)
        if crowded and not begun:  # It may be the others' shouting, or an answer under it.
            theirs = who.speaker == self._expected.speaker and not who.close
            sure = who.someone_else or (theirs and self._is_clear(reading))
        if (reading.content is Content.NOISE or not sure) and not reading.decision.is_foul:
            return self._pass_over(speech, reading, who)
        if not self.question.is_answered_by(who.speaker) and (
            self.question.may_be(reading.text, who.speaker)
            or not self._endings.is_command(reading, who)
        ):
            self._speech = None
            return self.question.hear(reading.text, reading.last_voice, who.speaker)
        # A voice is misjudged under laughter or the host's echo. Twice running, it likely was.
        shaky = crowded or over_the_host or self._expected.asked_again
        if shaky and self._is_foul(reading) and who.someone_else and not who.sure:
            who = Attribution(close=True)
        if who.someone_else and not self._endings.is_command(reading, who):
            self._speech = None
            return Interjection(reading.last_voice, reading.text, who)
        if reading.content is Content.FILLER and not (begun or reading.decision.is_foul):
            self._speech = None
            self.fillers.append(reading.text)
            return None
        speech.readings.append(reading)
        noted = self._note(reading, who, speech) and self._foul
        if noted and bell and who.close and not (begun or noted.disputed):
            self._speech = self._foul = None
            return Perhaps(Answer(((speech.segment, reading),), replace(noted, doubtful=True)))
        return (
            self._speaking(reading, now, paused=True) if reading.content is Content.WORDS else None
        )

    def _pass_over(self, speech: Speech, reading: Reading, who: Attribution) -> News:
        if self._so_far() or self._foul:  # It must not take the words before it away.
            self._parts = list(self._so_far() or [(speech.segment, reading)])
        self._speech = None
        spoken, worded = speech.segment.spoken(), reading.content in (Content.WORDS, Content.MUMBLE)
        covered = is_crowded(spoken) and speech.segment.voiced >= PHRASES.syllable
        if (worded and not who.someone_else) or (covered and self._endings.may_ask_again):
            return Perhaps(Answer(((speech.segment, reading),)))
        return Laughter(reading.last_voice) if speech.segment.voiced >= PHRASES.short_word else None

    def _look_back(self, speech: Speech) -> None:
        before, reading = speech.readings[-1], speech.look_back()
        if self._is_foul(reading) and not self._is_foul(before):
            self._note(reading, self._endings.whose(speech.segment.spoken()), speech)

    def _note(self, reading: Reading, who: Attribution, speech: Speech) -> bool:
        """Keeps the answerer's first foul. True if this is it."""
        if self._foul or who.someone_else or not self._is_foul(reading):
            return False
        disputed = self._endings.is_disputed(speech.segment.spoken())
        self._foul = Foul(reading, who, disputed)
        return True

    def _so_far(self) -> tuple[tuple[SpeechSegment, Reading], ...]:
        speech = self._speech
        newest = [(speech.segment, speech.readings[-1])] if speech and speech.readings else []
        return (*self._parts, *newest)

    def _is_finished(self, now: int) -> bool:
        _, last = (parts := self._so_far())[-1]
        pauses = (now - last.last_voice) / ticks(self._expected.pause_s)
        if self._is_too_long(now) or pauses >= 2:
            return True
        return pauses >= 1 and not self._sounds_unfinished(Answer(parts).reading, last)

    def _is_too_long(self, now: int) -> bool:
        first = self._parts[0][0] if self._parts else self._speech and self._speech.segment
        return bool(first and now - first.start >= ticks(self._expected.longest_s))

    def _sounds_unfinished(self, whole: Reading, last: Reading) -> bool:
        """A syllable that is hard to make out is more often a "hmm" or a laugh than an answer."""
        vocabulary, evidence = self._ears.language.vocabulary, last.evidence
        sense = self._expected.makes_sense
        if self._foul or (sense and sense(whole.text)):
            return False
        if any(map(vocabulary.is_unfinished, (last.text, evidence.recogniser.text))):
            return True
        lone = evidence.brief and len(vocabulary.meaning(whole.text)) <= 1
        return lone and self._endings.certainty(whole) < CERTAINTY.sure

    def _is_foul(self, reading: Reading) -> bool:
        judged = self._expected.type is not TurnType.VOTE and self.question.is_over
        return judged and reading.decision.is_foul

    def _is_clear(self, reading: Reading) -> bool:
        sense = self._expected.makes_sense
        return (
            bool(sense and sense(reading.text))
            or self._endings.certainty(reading) >= CERTAINTY.sure
        )

    def _speaking(self, reading: Reading, now: int, paused: bool = False) -> Speaking | None:
        """The host falls silent for it, so it must be more than a guess."""
        text = " ".join([*(earlier.text for _, earlier in self._parts), reading.text]).strip()
        understood = confidence(reading.words) >= CERTAINTY.understood
        return Speaking(now, text, paused) if understood else None
