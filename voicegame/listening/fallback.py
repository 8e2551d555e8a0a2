"""What counts if the time runs out. Nobody who answered is to be called too slow."""

from collections import deque

from voicegame.listening.answer import AnswerWatch, Interjection
from voicegame.listening.endings import Answer, Endings
from voicegame.listening.events import Ending, OtherVoice, TimeUp, Utterance
from voicegame.listening.expectation import Expectation
from voicegame.listening.parameters import PHRASES
from voicegame.listening.segment import Frame, sound_of
from voicegame.listening.voice_detector import FRAME
from voicegame.listening.voices import Voices


class Fallback:
    def __init__(self, expected: Expectation, endings: Endings, voices: Voices) -> None:
        self._expected, self._endings, self._voices = expected, endings, voices
        self.answer: Answer | None = None
        """One over the question, a sound that may have been one, or a foul in a doubtful voice."""
        self.interjections: list[Interjection] = []
        self.frames: deque[Frame] = deque(maxlen=PHRASES.longest_call // FRAME)
        self.frames_in_doubt = 0
        """In which the host's echo may have hidden a voice."""

    @property
    def has_a_foul(self) -> bool:
        return bool(self.answer and self.answer.foul)

    def keep(self, answer: Answer, under_the_host: bool) -> None:
        """A mumble under the host's voice is more likely its echo, unless it sounds like them."""
        asked, made_out = self._expected.speaker, self._endings.is_made_out(answer)
        theirs = asked and self._endings.whose(answer.spoken).speaker == asked
        better = answer.foul or not (self.answer and self._endings.is_made_out(self.answer))
        if better and (made_out or theirs or not under_the_host):
            self.answer = answer

    def unless(self, answer: Answer) -> Answer:
        """A foul in a doubtful voice gives way only to words that are plainly the answerer's."""
        kept, endings = self.answer, self._endings
        if not (kept and kept.foul and kept.foul.doubtful) or answer.foul:
            return answer
        theirs = endings.is_made_out(answer) and not endings.whose(answer.spoken).close
        return answer if theirs else kept

    def ending(self, watch: AnswerWatch, now: int) -> Ending:
        expected, others = self._expected, self.interjections
        sound, unheard = sound_of(self.frames), Utterance(now, understood=False, sure=False)
        if expected.wants_answer and (answer := self.answer or watch.listen_again()):
            return self._endings.of(answer, now)
        if expected.wants_answer and self.frames_in_doubt * FRAME >= PHRASES.onset:
            return unheard
        if others and not expected.asked_again:
            last = others[-1]
            return OtherVoice(now, last.text, sound=sound, speaker=last.attribution.speaker)
        if expected.speaker and not all(other.attribution.sure for other in others):
            self._voices.forget(expected.speaker)  # Twice running, so we may have learnt it wrong.
            return Utterance(now, understood=False, sure=False, sound=sound)
        return TimeUp(now, " ".join(watch.fillers), sound=sound)
