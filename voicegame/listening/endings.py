"""What the host is told of an answer: its words, how sure they are, and whose they were."""

from dataclasses import dataclass, replace

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.listening.ears import Ears
from voicegame.listening.events import Ending, Spotted, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parameters import CERTAINTY
from voicegame.listening.segment import Frame, SpeechSegment, has_rivals, is_crowded, sound_of
from voicegame.listening.speech import Content, Reading
from voicegame.listening.transcript import confidence
from voicegame.listening.voices import Attribution, Voices


@dataclass(frozen=True)
class Foul:
    reading: Reading
    who: Attribution
    disputed: bool = False
    """Two spoke at once, so the word could be either's."""
    doubtful: bool = False
    """Its voice may be another's, which what follows could show."""


@dataclass(frozen=True)
class Answer:
    parts: tuple[tuple[SpeechSegment, Reading], ...]
    """A long or halting one is read in several."""
    foul: Foul | None = None
    drowned: bool = False
    """A ring has covered some of it."""

    @property
    def began(self) -> int:
        return self.parts[0][0].start

    @property
    def last_voice(self) -> int:
        return self.parts[-1][1].last_voice

    @property
    def sound(self) -> Samples:
        return np.concatenate([segment.sound for segment, _ in self.parts])

    @property
    def spoken(self) -> list[Frame]:
        return [f for segment, read in self.parts for f in segment.spoken(until=read.last_voice)]

    @property
    def reading(self) -> Reading:
        """Of all its words, with the decision on the most suspicious."""
        readings = [reading for _, reading in self.parts]
        worded = [r for r in readings if r.content is Content.WORDS] or readings[-1:]
        worst = max(readings, key=lambda reading: reading.decision.suspicion)
        words = tuple(word for reading in worded for word in reading.words)
        return replace(worst, words=words, content=worded[0].content)


class Endings:
    def __init__(self, ears: Ears, expected: Expectation, voices: Voices) -> None:
        self._ears, self._vocabulary = ears, ears.language.vocabulary
        self._expected = expected
        self._voices = voices
        self.rung_for: SpeechSegment | None = None
        """The speech that a foul has cut short."""

    def of(self, answer: Answer, now: int) -> Ending:
        foul = answer.foul
        if not foul or foul.disputed or self._expected.type is TurnType.RACE:
            return self._utterance(answer, now)
        self._learn(answer)
        self.rung_for = answer.parts[-1][0]
        return Spotted(
            now,
            self._with_the_word(answer.reading, foul.reading),
            suspicion=foul.reading.decision.suspicion,
            sound=answer.sound,
            speaker=foul.who.speaker,
        )

    def is_made_out(self, answer: Answer) -> bool:
        return bool(answer.foul) or self.certainty(answer.reading) >= CERTAINTY.understood

    def whose(self, frames: list[Frame]) -> Attribution:
        asked = self._expected
        return self._voices.attribute(sound_of(frames), asked.speaker, asked.bystanders)

    @property
    def may_ask_again(self) -> bool:
        return bool(self._expected.bystanders) and not self._expected.asked_again

    def is_disputed(self, frames: list[Frame]) -> bool:
        """Whether two spoke at once, and it is not plainly the answerer who is heard."""
        if not (self.may_ask_again and has_rivals(frames)):
            return False
        asked = self._expected
        return self._voices.identify(sound_of(frames), asked.everyone) != asked.speaker

    def _utterance(self, answer: Answer, now: int) -> Utterance:
        reading = answer.reading
        who = answer.foul.who if answer.foul else self.whose(answer.spoken)
        if not (who.someone_else or self.is_command(reading, who)):
            self._learn(answer)
        foul = answer.foul.reading if answer.foul else reading
        if self._expected.makes_sense:
            text, certainty = self._made_sense_of(answer)
        elif foul.decision.is_foul and not who.someone_else:
            text, certainty = self._with_the_word(reading, foul), 1
        else:
            text, certainty = reading.text, 0 if answer.drowned else self.certainty(reading)
        covered = certainty < CERTAINTY.sure and is_crowded(answer.spoken)
        return Utterance(
            now,
            text,
            understood=certainty >= CERTAINTY.understood,
            sure=certainty >= CERTAINTY.sure,
            began=answer.began,
            disputed=answer.foul.disputed if answer.foul else covered and self.may_ask_again,
            suspicion=foul.decision.suspicion,
            sound=answer.sound,
            speaker=who.speaker,
        )

    def is_command(self, reading: Reading, who: Attribution) -> bool:
        """Anyone may give one, but a television's everyday talk is none."""
        if self._vocabulary.command(reading.text):
            return True
        stranger = who.sure and not who.speaker
        understood = confidence(reading.words) >= CERTAINTY.understood
        return not stranger and understood and bool(self._expected.call_for(reading.text))

    def certainty(self, reading: Reading) -> float:
        """Words that would be a foul count as not made out, unless they are sure."""
        vocabulary, text, certainty = self._vocabulary, reading.text, confidence(reading.words)
        if self._expected.call_for(text):
            return certainty
        if vocabulary.slip(text) or reading.content is not Content.WORDS:
            return 0
        if (vocabulary.is_hum(text) or vocabulary.is_refusal(text)) and certainty < CERTAINTY.sure:
            return 0
        return min(certainty, 1 - reading.decision.suspicion)

    def _made_sense_of(self, answer: Answer) -> tuple[str, float]:
        """A lone letter has no context to be read by, but can be picked from a few."""
        assert self._expected.makes_sense
        reading = answer.reading
        if self._expected.makes_sense(reading.text):
            return reading.text, 1
        guess = self._ears.recogniser.choose(answer.parts[-1][0].sound, self._expected.guesses)
        return (guess, 1) if guess else (reading.text, confidence(reading.words))

    def _with_the_word(self, whole: Reading, foul: Reading) -> str:
        written = (each.text for each in (whole, foul) if self._vocabulary.slip(each.text))
        return next(written, foul.evidence.word.capitalize())

    def _learn(self, answer: Answer) -> None:
        if self._expected.speaker and not is_crowded(spoken := answer.spoken):
            self._voices.learn(self._expected.speaker, sound_of(spoken))
