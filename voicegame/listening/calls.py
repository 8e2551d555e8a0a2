"""Listens for what is said to the host: a menu's choice, a command, a ring."""

from voicegame.audio.samples import Samples
from voicegame.listening.events import Called
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parameters import CERTAINTY, PHRASES
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.segment import Frame, Onsets, SpeechSegment, sound_of
from voicegame.listening.transcript import confidence, likeness, text_of
from voicegame.listening.voice_detector import FRAME
from voicegame.listening.voices import Voices
from voicegame.rules.words import split


def is_too_long(speech: SpeechSegment, longest: int = PHRASES.longest_call) -> bool:
    return speech.last_voice - speech.start > longest


class PhraseCutter:
    """Cuts the voice at every `pause`, and where it has become too long for a call."""

    def __init__(self, pause: int, speech: SpeechSegment | None = None) -> None:
        self._pause = pause
        self._onsets = Onsets()
        self.speech = speech
        """The phrase that is under way."""

    def began_before(self, moment: float) -> bool:
        return self.speech is not None and self.speech.start < moment

    def hear(self, frame: Frame) -> SpeechSegment | None:
        """The phrase that ends with this frame."""
        if not (speech := self.speech):
            self.speech = self._onsets.hear(frame)
            return None
        if speech.frames[-1].at - speech.last_voice < self._pause:
            speech.add(frame)
        if frame.at - speech.last_voice < self._pause and not is_too_long(speech):
            return None
        self.speech = None
        return speech if speech.voiced >= PHRASES.syllable else None


class CallWatch:
    def __init__(
        self,
        recogniser: Recogniser,
        expected: Expectation,
        voices: Voices,
        rung_for: SpeechSegment | None = None,
    ) -> None:
        """The speech that the bell has just been `rung_for` is heard out."""
        self._recogniser = recogniser
        self._expected = expected
        self._voices = voices
        pause = PHRASES.between_rings if expected.type is TurnType.RACE else PHRASES.full_stop
        self._phrases = PhraseCutter(pause, rung_for)
        self._rings_expected = False
        self._rung_for = rung_for
        self._before: tuple[SpeechSegment, str] | None = None
        self.last_call: SpeechSegment | None = None
        self.last_talk = 0
        """When something that was no call last ended."""

    @property
    def last_words(self) -> str:
        return self._before[1] if self._before else ""

    @property
    def amid_chat(self) -> bool:
        """Only a menu follows the chat."""
        return False

    def began_before(self, moment: float) -> bool:
        """Whether a phrase that may yet turn out to be a call did."""
        return self._phrases.began_before(moment)

    def expect_rings(self, since: int) -> None:
        """The answer ended then. What has run into it is a phrase of its own."""
        self._rings_expected, self._before = True, None
        if (speech := self._phrases.speech) and speech.start < since:
            frames = [frame for frame in speech.frames if frame.at > since]
            start = next((frame.at - FRAME for frame in frames if frame.voice), None)
            self._phrases.speech = None if start is None else SpeechSegment(frames, start)

    def hear(self, frame: Frame) -> Called | None:
        listening = self._phrases.speech or self._expected.calls or self._expected.understands
        if not (listening and (speech := self._phrases.hear(frame))):
            return None
        if is_too_long(speech) or not (found := self._call_in(speech)):
            self.last_talk = frame.at
            return None
        return self._called(speech, *found)

    def _called(self, speech: SpeechSegment, began: int, phrase: str) -> Called:
        self.last_call = speech
        speaker = self._voices.identify(sound_of(speech.spoken()), self._expected.everyone)
        return Called(began, phrase, speaker, carried_on=speech is self._rung_for)

    def _call_in(self, speech: SpeechSegment) -> tuple[int, str] | None:
        """Among a few phrases a recogniser finds one too readily, so it first reads freely."""
        expected, sound, before = self._expected, speech.sound, self._before
        words = self._recogniser.read_whole(sound)
        text, certainty = text_of(words), confidence(words)
        self._before = speech, text
        if before and speech.start - before[0].last_voice < PHRASES.long_word:
            halves = {expected.call_for(before[1]), expected.call_for(text)}
            if (whole := expected.call_for(f"{before[1]} {text}")) in {*expected.rings} - halves:
                return before[0].start, whole
        call = expected.call_for(text)
        if call and (certainty >= CERTAINTY.understood or call in expected.rings):
            return speech.start, call
        if self._rings_expected and words and (ring := self._garbled_ring(text, sound)):
            return speech.start, ring
        nearly = any(likeness(text, phrase) >= CERTAINTY.alike for phrase in expected.calls)
        asked = expected.type is TurnType.MENU
        said = text or (asked and words)  # A mumble over the host is more likely its own echo.
        if said and (nearly or certainty < CERTAINTY.clearly_read) and speech is not self._rung_for:
            call = self._recogniser.choose(sound, expected.calls, asked) or (asked and call) or None
            return (speech.start, call) if call else None
        return None

    def _garbled_ring(self, text: str, sound: Samples) -> str | None:
        """Right after an answer, little else is called. A ring's first word is one by itself."""
        rings, words = self._expected.rings, split(text)
        if not 0 < len(words) <= PHRASES.few_words:
            return None
        named = [ring for ring in rings if " " in ring]
        if chosen := self._recogniser.choose(sound, named, asked=True):
            return chosen
        *_, (second, _), (first, ring) = sorted((likeness(text, ring), ring) for ring in rings)
        if first >= max(CERTAINTY.loosely_alike, second + CERTAINTY.hint) and ring in named:
            return ring
        alone = self._expected.call_for(words[0])
        return alone if alone in rings else None
