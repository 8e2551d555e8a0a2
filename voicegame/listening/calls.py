"""Listens for a few known phrases: a menu's choices, a command, a ring."""

from voicegame.audio.samples import ticks
from voicegame.listening.events import Called
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.segment import Frame, Onsets, SpeechSegment

_PAUSE = ticks(0.28)
_SHORTEST = ticks(0.15)
_LONGEST = ticks(2.5)


class CallWatch:
    def __init__(self, recogniser: Recogniser, phrases: tuple[str, ...], asked: bool) -> None:
        self._recogniser = recogniser
        self._phrases = phrases
        self._asked = asked
        self._onsets = Onsets()
        self._speech: SpeechSegment | None = None
        self.last_call: SpeechSegment | None = None
        self.last_talk = 0
        """When something that was no call last ended."""

    def began_before(self, moment: float) -> bool:
        """Whether a phrase that may yet turn out to be a call did."""
        return self._speech is not None and self._speech.start < moment

    def hear(self, frame: Frame) -> Called | None:
        now = frame.at
        if not (speech := self._speech):
            self._speech = self._onsets.hear(frame) if self._phrases else None
            return None
        speech.add(frame)
        too_long = speech.last_voice - speech.start > _LONGEST
        if now - speech.last_voice < _PAUSE and not too_long:
            return None
        self._speech = None
        if speech.voiced < _SHORTEST:
            return None
        choose = self._recogniser.choose
        if not too_long and (phrase := choose(speech.sound, self._phrases, self._asked)):
            self.last_call = speech
            return Called(speech.start, phrase)
        self.last_talk = now
        return None
