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
        self._pause = PHRASES.between_rings if expected.type is TurnType.RACE else PHRASES.full_stop
        self._onsets = Onsets()
        self._rings_expected = False
        self._speech = self._rung_for = rung_for
        self._before: tuple[SpeechSegment, str] | None = None
        self.last_call: SpeechSegment | None = None
        self.last_talk = 0
        """When something that was no call last ended."""

    @property
    def last_words(self) -> str:
        return self._before[1] if self._before else ""

    def began_before(self, moment: float) -> bool:
        """Whether a phrase that may yet turn out to be a call did."""
        return self._speech is not None and self._speech.start < moment

    def expect_rings(self, since: int) -> None:
        """The answer ended then. What has run into it is a phrase of its own."""
        self._rings_expected, self._before = True, None
        if (speech := self._speech) and speech.start < since:
            frames = [frame for frame in speech.frames if frame.at > since]
            start = next((frame.at - FRAME for frame in frames if frame.voice), None)
            self._speech = None if start is None else SpeechSegment(frames, start)

    def hear(self, frame: Frame) -> Called | None:
        now, expected = frame.at, self._expected
        if not (speech := self._speech):
            listening = expected.calls or expected.understands
            self._speech = self._onsets.hear(frame) if listening else None
            return None
        if speech.frames[-1].at - speech.last_voice < self._pause:
            speech.add(frame)
        too_long = speech.last_voice - speech.start > PHRASES.longest_call
        if now - speech.last_voice < self._pause and not too_long:
            return None
        self._speech = None
        if speech.voiced < PHRASES.syllable:
            return None
        if too_long or not (found := self._call_in(speech)):
            self.last_talk = now
            return None
        self.last_call, (began, phrase) = speech, found
        speaker = self._voices.identify(sound_of(speech.spoken()), expected.everyone)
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
