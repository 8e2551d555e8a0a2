"""Tells a question that a player puts from the answer that follows it, often within a breath."""

from voicegame.listening.events import Questioned
from voicegame.listening.expectation import Expectation
from voicegame.listening.parameters import PHRASES
from voicegame.rules.words import split


class OwnQuestion:
    def __init__(self, expected: Expectation) -> None:
        self._expected = expected
        self.is_over = expected.asker is None
        self.last: Questioned | None = None

    @property
    def is_awaited(self) -> bool:
        return not (self.is_over or self.last)

    def speech_begins(self, at: int) -> None:
        """After a shorter pause, only the answerer's own voice begins the answer."""
        self.is_over |= self.last is not None and at - self.last.at >= PHRASES.full_stop

    def is_answered_by(self, speaker: str | None) -> bool:
        """Asked for each phrase, before it is taken for a part of the question."""
        self.is_over |= self.last is not None and speaker == self._expected.speaker
        return self.is_over

    def may_be(self, text: str, speaker: str | None) -> bool:
        """Even if it reads like a wish: "Do you want to stop?"."""
        return speaker == self._expected.asker and len(split(text)) > PHRASES.few_words

    def hear(self, text: str, ended: int, speaker: str | None) -> Questioned | None:
        asks = len(split(text)) >= PHRASES.few_words
        if not (self.last or (asks and speaker in (None, self._expected.asker))):
            return None
        self.last = Questioned(ended, f"{self.last.text} {text}" if self.last else text)
        return self.last
