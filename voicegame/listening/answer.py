"""Follows an answer: its words so far, a forbidden word, its end, and whose voice it is."""

from collections import deque
from dataclasses import dataclass

from voicegame.audio.samples import ticks
from voicegame.listening.ears import Ears
from voicegame.listening.events import Questioned, Speaking, Spotted, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.own_question import OwnQuestion
from voicegame.listening.parameters import CERTAINTY, CLOCK, PHRASES
from voicegame.listening.segment import Frame, Onsets, SpeechSegment, sound_of
from voicegame.listening.speech import Content, Reading, Speech
from voicegame.listening.transcript import confidence
from voicegame.listening.voice_detector import FRAME
from voicegame.listening.voices import Attribution, Voices


@dataclass(frozen=True)
class Laughter:
    ended: int


@dataclass(frozen=True)
class Interjection:
    """Someone else's words, before any answer."""

    ended: int
    text: str
    attribution: Attribution


News = Questioned | Speaking | Spotted | Utterance | Laughter | Interjection | None


class AnswerWatch:
    def __init__(self, ears: Ears, expected: Expectation, voices: Voices) -> None:
        self._ears, self._vocabulary = ears, ears.language.vocabulary
        self._expected = expected
        self._voices = voices
        self._onsets = Onsets()
        self._speech: Speech | None = None
        self._unheard: deque[Frame] = deque(maxlen=CLOCK.debate // FRAME)
        """The frames that were part of no speech."""
        self._perhaps: tuple[Speech, Reading] | None = None
        """What passes as the answer if no other comes."""
        self._held: tuple[Speech, Reading, Attribution] | None = None
        """A foul in a doubtful voice. It rings unless the answerer's own voice follows."""
        self.question = OwnQuestion(expected)
        self.fillers: list[str] = []
        self.rung_for: SpeechSegment | None = None
        self.last_voice = 0
        """Of the answer, once it has ended."""

    @property
    def in_progress(self) -> bool:
        return bool(self._speech or self._held)

    def hear(self, frame: Frame, over_the_host: bool) -> News:
        if not (speech := self._speech):
            self._unheard.append(frame)
            if segment := self._onsets.hear(frame):
                while self._unheard and self._unheard[-1].at > segment.start - PHRASES.lead / 2:
                    self._unheard.pop()
                self._speech = Speech(segment, self._ears)
                self.question.speech_begins(segment.start)
            elif self._held and not frame.voice:
                waited = frame.at - self._held[1].last_voice >= CLOCK.doubt
                return self._spotted(*self._held, frame.at) if waited else None
            return None
        speech.add(frame)
        if nearer := speech.drowned_out():
            speech = self._speech = Speech(nearer, self._ears)
        now, segment, expected = frame.at, speech.segment, self._expected
        quiet = now - segment.last_voice
        over = quiet >= ticks(expected.pause_s) or now - segment.start >= ticks(expected.longest_s)
        if speech.settled:
            news = self._look_back(speech, now)
        elif quiet >= PHRASES.onset and (unread := self._early(speech, speech.unread(), now)):
            return unread
        elif quiet >= PHRASES.pause or over:
            news = self._settle(speech, now)
        else:
            news = self._glance(speech, now, over_the_host and segment.voiced >= PHRASES.syllable)
        if over and self._speech and not isinstance(news, Spotted):
            if self._held:
                return self._spotted(*self._held, now)
            return self._ended(speech, speech.readings[-1], now)
        return news

    def listen_again(self, now: int) -> Spotted | Utterance | None:
        """Before a hesitation is called: has the recogniser words for what was nearly a voice?"""
        if self._perhaps and self.question.is_over:
            return self._ended(*self._perhaps, now)
        likeliest = max(self._unheard, key=lambda frame: frame.spotting.speech, default=None)
        if self._expected.asker or not likeliest or likeliest.spotting.speech < CERTAINTY.hint / 2:
            return None
        around = [f for f in self._unheard if abs(f.at - likeliest.at) < PHRASES.long_word]
        self._unheard.clear()
        speech = Speech(SpeechSegment(around, around[0].at), self._ears)
        reading = speech.settle()
        said = reading.content is Content.WORDS or reading.decision.is_foul
        if not said or self._attribute(speech.segment.spoken()).someone_else:
            return None
        return self._ended(speech, reading, now)

    def leave_out(self, since: int, now: int) -> Utterance | None:
        """What began `since` was somebody's ring. Gives the answer before it, if there was one."""
        speech, self._speech = self._speech, None
        earlier = [r for r in speech.readings if r.last_voice <= since] if speech else []
        return self._ended(speech, earlier[-1], now) if speech and earlier else None

    def _early(self, speech: Speech, reading: Reading, now: int) -> Spotted | None:
        """Before the pause, the bell also waits for a voice that may yet be another's."""
        if not self._rings(reading):
            return None
        who = self._attribute(speech.newest_phrase)
        return None if who.someone_else or who.close else self._spotted(speech, reading, who, now)

    def _glance(self, speech: Speech, now: int, blurting: bool) -> News:
        if not (reading := speech.glance(blurting)):
            return None
        if spotted := self._early(speech, reading, now):
            return spotted
        if reading.content is not Content.WORDS:
            return None
        theirs = not self._attribute(speech.newest_phrase).someone_else
        return self._speaking(reading, now) if theirs else None

    def _settle(self, speech: Speech, now: int) -> News:
        segment, who = speech.segment, self._attribute(speech.newest_phrase)
        if who.someone_else and speech.readings:
            return self._ended(speech, speech.readings[-1], now)
        reading = speech.settle()
        text, content = reading.text, reading.content
        if self._expected.makes_sense and self._expected.makes_sense(text):
            content = Content.WORDS  # The letter A is written down as "ah".
        doubtful = not (
            speech.readings or reading.decision.is_plainly_speech or self._is_clear(reading)
        )
        if (content is Content.NOISE or doubtful) and not reading.decision.is_foul:
            self._speech = None
            if content in (Content.WORDS, Content.MUMBLE) and not who.someone_else:
                self._perhaps = speech, reading
                return None
            return Laughter(segment.last_voice) if segment.voiced >= PHRASES.short_word else None
        if not self.question.is_answered_by(who.speaker) and (
            self.question.may_be(text, who.speaker) or not self._is_command(reading, who)
        ):
            self._speech = None
            return self.question.hear(text, segment.last_voice, who.speaker)
        return self._take(speech, reading, content, who, now)

    def _take(
        self, speech: Speech, reading: Reading, content: Content, who: Attribution, now: int
    ) -> News:
        """A phrase of speech: is it part of the answer, and does it ring?"""
        rings = self._rings(reading)
        if rings and self._expected.asked_again and who.someone_else and not who.sure:
            who = Attribution(close=True)  # Twice running, it is more likely theirs and misjudged.
        if who.someone_else and not self._is_command(reading, who):
            self._speech = None
            return Interjection(reading.last_voice, reading.text, who)
        if rings and who.close and not (speech.readings or self._held):
            self._speech, self._held = None, (speech, reading, who)
            return None
        speech.readings.append(reading)
        if rings and not who.someone_else:
            return self._spotted(speech, reading, who, now)
        if content is Content.WORDS and not (who.someone_else or who.close):
            self._held = None
        if content is Content.FILLER and not reading.decision.is_foul:
            self._speech = None
            self.fillers.append(reading.text)
        return self._speaking(reading, now, paused=True) if content is Content.WORDS else None

    def _look_back(self, speech: Speech, now: int) -> News:
        before, reading = speech.readings[-1], speech.look_back()
        if not self._rings(reading) or self._rings(before):
            return None
        who = self._attribute(speech.segment.spoken())
        return None if who.someone_else else self._spotted(speech, reading, who, now)

    def _rings(self, reading: Reading) -> bool:
        judged = self._expected.type is TurnType.ANSWER and self.question.is_over
        return judged and reading.decision.is_foul

    def _attribute(self, frames: list[Frame]) -> Attribution:
        asked = self._expected
        return self._voices.attribute(sound_of(frames), asked.speaker, asked.bystanders)

    def _speaking(self, reading: Reading, now: int, paused: bool = False) -> Speaking | None:
        """The host falls silent for it, so it must be more than a guess."""
        understood = confidence(reading.words) >= CERTAINTY.understood
        return Speaking(now, reading.text, paused) if understood else None

    def _spotted(self, speech: Speech, reading: Reading, who: Attribution, now: int) -> Spotted:
        self._learn(speech.segment.spoken())
        self.rung_for = speech.segment
        return Spotted(
            now,
            self._with_the_word(reading),
            suspicion=reading.decision.suspicion,
            sound=speech.segment.sound,
            speaker=who.speaker,
        )

    def _ended(self, speech: Speech, reading: Reading, now: int) -> Utterance:
        self._speech, self.last_voice = None, reading.last_voice
        spoken = speech.segment.spoken(until=reading.last_voice)
        who = self._attribute(spoken)
        if not (who.someone_else or self._is_command(reading, who)):
            self._learn(spoken)
        if self._expected.makes_sense:
            text, certainty = self._made_sense_of(speech, reading)
        elif reading.decision.is_foul and not who.someone_else:
            text, certainty = self._with_the_word(reading), 1
        else:
            text, certainty = reading.text, self._certainty(reading)
        return Utterance(
            now,
            text,
            understood=certainty >= CERTAINTY.understood,
            sure=certainty >= CERTAINTY.sure,
            began=speech.segment.start,
            suspicion=reading.decision.suspicion,
            sound=speech.segment.sound,
            speaker=who.speaker,
        )

    def _is_command(self, reading: Reading, who: Attribution) -> bool:
        """Anyone may give one, but a television's everyday talk is none."""
        if self._vocabulary.command(reading.text):
            return True
        stranger = who.sure and not who.speaker
        understood = confidence(reading.words) >= CERTAINTY.understood
        return not stranger and understood and bool(self._expected.call_for(reading.text))

    def _is_clear(self, reading: Reading) -> bool:
        sense = self._expected.makes_sense
        return bool(sense and sense(reading.text)) or self._certainty(reading) >= CERTAINTY.sure

    def _certainty(self, reading: Reading) -> float:
        """Words that would be a foul count as not made out, unless they are sure."""
        vocabulary, text, certainty = self._vocabulary, reading.text, confidence(reading.words)
        if self._expected.call_for(text):
            return certainty
        if vocabulary.slip(text) or reading.content is not Content.WORDS:
            return 0
        if (vocabulary.is_hum(text) or vocabulary.is_refusal(text)) and certainty < CERTAINTY.sure:
            return 0
        return min(certainty, 1 - reading.decision.suspicion)

    def _made_sense_of(self, speech: Speech, reading: Reading) -> tuple[str, float]:
        """A lone letter has no context to be read by, but can be picked from a few."""
        assert self._expected.makes_sense
        if self._expected.makes_sense(reading.text):
            return reading.text, 1
        guess = self._ears.recogniser.choose(speech.segment.sound, self._expected.guesses)
        return (guess, 1) if guess else (reading.text, confidence(reading.words))

    def _with_the_word(self, reading: Reading) -> str:
        written = self._vocabulary.slip(reading.text)
        return reading.text if written else reading.evidence.word.capitalize()

    def _learn(self, frames: list[Frame]) -> None:
        if self._expected.speaker:
            self._voices.learn(self._expected.speaker, sound_of(frames))
