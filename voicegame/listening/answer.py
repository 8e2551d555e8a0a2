"""Follows an answer: its words so far, a forbidden word, its end, and whose voice it is."""

from collections import deque
from dataclasses import dataclass, replace

from voicegame.audio.samples import ticks
from voicegame.listening import word_judge
from voicegame.listening.events import Questioned, Speaking, Spotted, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.own_question import OwnQuestion
from voicegame.listening.recogniser import Recogniser, Transcript, text_of
from voicegame.listening.segment import KEPT_BEFORE, Frame, Onsets, SpeechSegment, sound_of
from voicegame.listening.speech import SURE, UNDERSTOOD, Content, Reading, Speech, confidence
from voicegame.listening.voice_detector import FRAME
from voicegame.listening.voices import Attribution, Voices
from voicegame.listening.word_judge import Suspicion
from voicegame.locales.language import Language

_PAUSE = ticks(0.19)
"""Quiet after which the words so far are read with care. Detection itself lags a little."""
_WORD_ENDED = ticks(0.06)
"""Longer than the quiet in the middle of "yesterday"."""
_BLURT = ticks(0.2)
"""So much voice over the question is read at once, so that the host can fall silent."""
_LAUGH = ticks(0.4)
"""This much voice without words is laughter. Less is a clink or a cough."""
_WORTH_HEARING_AGAIN = 0.07
"""The spotter's chance of speech, in a frame that began no answer."""
_HEARD_AGAIN = ticks(0.7)
_KEPT_UNHEARD = ticks(30) // FRAME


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
    def __init__(
        self, recogniser: Recogniser, language: Language, expected: Expectation, voices: Voices
    ) -> None:
        self._recogniser = recogniser
        self._language = language
        self._expected = expected
        self._voices = voices
        self._onsets = Onsets()
        self._speech: Speech | None = None
        self._unheard: deque[Frame] = deque(maxlen=_KEPT_UNHEARD)
        """The frames that were part of no speech."""
        self.question = OwnQuestion(expected)
        self.fillers: list[str] = []
        self.rung_for: SpeechSegment | None = None
        self.last_voice = 0
        """Of the answer, once it has ended."""

    @property
    def in_progress(self) -> bool:
        return self._speech is not None

    def hear(self, frame: Frame, over_the_host: bool) -> News:
        if not (speech := self._speech):
            self._unheard.append(frame)
            if segment := self._onsets.hear(frame):
                while self._unheard and self._unheard[-1].at > segment.start - KEPT_BEFORE / 2:
                    self._unheard.pop()
                self._speech = Speech(segment, self._recogniser, self._language)
                self.question.speech_begins(segment.start)
            return None
        speech.add(frame)
        if nearer := speech.drowned_out():
            speech = self._speech = Speech(nearer, self._recogniser, self._language)
        now, segment, expected = frame.at, speech.segment, self._expected
        quiet = now - segment.last_voice
        over = quiet >= ticks(expected.pause_s) or now - segment.start >= ticks(expected.longest_s)
        if not speech.settled and quiet >= _WORD_ENDED and (unread := self._unread(speech, now)):
            return unread
        if speech.settled:
            news = self._look_back(speech, now)
        elif quiet >= _PAUSE or over:
            news = self._settle(speech, now)
        else:
            news = self._glance(speech, now, over_the_host and segment.voiced >= _BLURT)
        if over and self._speech and not isinstance(news, Spotted):
            return self._ended(speech, speech.readings[-1], now)
        return news

    def listen_again(self, now: int) -> Spotted | Utterance | None:
        """Before a hesitation is called: has the recogniser words for what was nearly a voice?"""
        likeliest = max(self._unheard, key=lambda frame: frame.spotting.speech, default=None)
        if self._expected.asker or not likeliest:
            return None
        if likeliest.spotting.speech < _WORTH_HEARING_AGAIN:
            return None
        around = [frame for frame in self._unheard if abs(frame.at - likeliest.at) < _HEARD_AGAIN]
        self._unheard.clear()
        speech = Speech(SpeechSegment(around, around[0].at), self._recogniser, self._language)
        words = speech.settle()
        said = speech.content(words) is Content.WORDS
        if not said or self._attribute(speech.segment.spoken()).someone_else:
            return None
        return self._ended(speech, Reading(words, around[-1].at, speech.suspicion(words)), now)

    def leave_out(self, since: int, now: int) -> Utterance | None:
        """What began `since` was somebody's ring. Gives the answer before it, if there was one."""
        speech, self._speech = self._speech, None
        earlier = [r for r in speech.readings if r.last_voice <= since] if speech else []
        return self._ended(speech, earlier[-1], now) if speech and earlier else None

    def _unread(self, speech: Speech, now: int) -> Spotted | None:
        """The spotter may be so sure that no reading could save the answer."""
        if not self._rings(suspicion := speech.suspicion(())):
            return None
        who = self._attribute(speech.newest_phrase)
        return (
            None
            if who.someone_else or who.close
            else self._spotted(speech, (), suspicion, who, now)
        )

    def _glance(self, speech: Speech, now: int, blurting: bool) -> News:
        if (words := speech.glance(blurting)) is None or speech.content(words) is not Content.WORDS:
            return None
        if (who := self._attribute(speech.newest_phrase)).someone_else:
            return None
        suspicion, slipped = speech.suspicion(words), self._language.vocabulary.slip(text_of(words))
        if slipped and self._rings(suspicion, early=True) and not who.close:
            return self._spotted(speech, words, suspicion, who, now)
        return self._speaking(words, now)

    def _settle(self, speech: Speech, now: int) -> News:
        segment, who = speech.segment, self._attribute(speech.newest_phrase)
        if who.someone_else and speech.readings:
            return self._ended(speech, speech.readings[-1], now)
        words = speech.settle()
        text, suspicion, content = text_of(words), speech.suspicion(words), speech.content(words)
        if self._expected.makes_sense and self._expected.makes_sense(text):
            content = Content.WORDS  # The letter A is written down as "ah".
        if content is Content.NOISE:
            self._speech = None
            return Laughter(segment.last_voice) if segment.voiced >= _LAUGH else None
        if not self.question.is_answered_by(who.speaker) and (
            self.question.may_be(text, who.speaker) or not self._is_command(words, who)
        ):
            self._speech = None
            return self.question.hear(text, segment.last_voice, who.speaker)
        if who.someone_else and not self._is_command(words, who):
            self._speech = None
            return Interjection(segment.last_voice, text, who)
        speech.readings.append(Reading(words, segment.last_voice, suspicion))
        if self._rings(suspicion) and not who.someone_else:
            return self._spotted(speech, words, suspicion, who, now)
        if content is Content.FILLER and suspicion.log_odds < word_judge.AT_A_PAUSE:
            self._speech = None
            self.fillers.append(text)
        return self._speaking(words, now, paused=True) if content is Content.WORDS else None

    def _look_back(self, speech: Speech, now: int) -> News:
        """In a ringing room the spotter may make up its mind after the pause has been read."""
        last = speech.readings[-1]
        suspicion = speech.suspicion(last.words)
        speech.readings[-1] = replace(last, suspicion=suspicion)
        if not self._rings(suspicion) or self._rings(last.suspicion):
            return None
        who = self._attribute(speech.segment.spoken())
        return None if who.someone_else else self._spotted(speech, last.words, suspicion, who, now)

    def _rings(self, suspicion: Suspicion, early: bool = False) -> bool:
        needed = word_judge.EARLY if early else word_judge.AT_A_PAUSE
        judged = self._expected.type is TurnType.ANSWER and self.question.is_over
        return judged and suspicion.log_odds >= needed

    def _attribute(self, frames: list[Frame]) -> Attribution:
        asked = self._expected
        return self._voices.attribute(sound_of(frames), asked.speaker, asked.bystanders)

    def _speaking(self, words: Transcript, now: int, paused: bool = False) -> Speaking | None:
        """The host falls silent for it, so it must be more than a guess."""
        return Speaking(now, text_of(words), paused) if confidence(words) >= UNDERSTOOD else None

    def _spotted(
        self, speech: Speech, words: Transcript, suspicion: Suspicion, who: Attribution, now: int
    ) -> Spotted:
        self._learn(speech.segment.spoken())
        self.rung_for = speech.segment
        text, sound = self._with_the_word(words, suspicion), speech.segment.sound
        return Spotted(now, text, suspicion=suspicion.chance, sound=sound, speaker=who.speaker)

    def _ended(self, speech: Speech, reading: Reading, now: int) -> Utterance:
        self._speech, self.last_voice = None, reading.last_voice
        spoken, words = speech.segment.spoken(until=reading.last_voice), reading.words
        who = self._attribute(spoken)
        if not (who.someone_else or self._is_command(words, who)):
            self._learn(spoken)
        if self._expected.makes_sense:
            text, certainty = self._made_sense_of(speech, words)
        elif reading.suspicion.log_odds >= word_judge.AT_A_PAUSE and not who.someone_else:
            text, certainty = self._with_the_word(words, reading.suspicion), 1
        else:
            text, certainty = text_of(words), self._certainty(speech, reading)
        return Utterance(
            now,
            text,
            understood=certainty >= UNDERSTOOD,
            sure=certainty >= SURE,
            began=speech.segment.start,
            suspicion=reading.suspicion.chance,
            sound=speech.segment.sound,
            speaker=who.speaker,
        )

    def _is_command(self, words: Transcript, who: Attribution) -> bool:
        """Anyone may give one, but a television's everyday talk is none."""
        text, stranger = text_of(words), who.sure and not who.speaker
        if self._language.vocabulary.command(text):
            return True
        return (
            not stranger and confidence(words) >= UNDERSTOOD and bool(self._expected.call_for(text))
        )

    def _certainty(self, speech: Speech, reading: Reading) -> float:
        """Words that would be a foul count as not made out, unless they are sure."""
        vocabulary, text = self._language.vocabulary, text_of(reading.words)
        certainty = confidence(reading.words)
        if self._expected.call_for(text):
            return certainty
        if vocabulary.slip(text) or speech.content(reading.words) is not Content.WORDS:
            return 0
        if (vocabulary.is_hum(text) or vocabulary.is_refusal(text)) and certainty < SURE:
            return 0
        return min(certainty, 1 - reading.suspicion.chance)

    def _made_sense_of(self, speech: Speech, words: Transcript) -> tuple[str, float]:
        """A lone letter has no context to be read by, but can be picked from a few."""
        assert self._expected.makes_sense
        if self._expected.makes_sense(text := text_of(words)):
            return text, 1
        guess = self._recogniser.choose(speech.segment.sound, self._expected.guesses)
        return (guess, 1) if guess else (text, confidence(words))

    def _with_the_word(self, words: Transcript, suspicion: Suspicion) -> str:
        written = self._language.vocabulary.slip(text := text_of(words))
        return text if written else suspicion.word.capitalize()

    def _learn(self, frames: list[Frame]) -> None:
        if self._expected.speaker:
            self._voices.learn(self._expected.speaker, sound_of(frames))
