"""Decides whether a forbidden word in a transcript is sure enough to ring for."""

from voicegame.listening.recogniser import Transcript
from voicegame.rules.words import Vocabulary, split

# The confidence needed, for a transcript of one word, of two, and of more. A sentence offers
# more chances to mishear, and its context makes a real foul plainer.
# Chosen with: voicegame bench DIR --part tune
_SURE_EARLY = (0.9, 0.97, 0.985)
_SURE_AT_A_PAUSE = (0.5, 0.6, 0.9)
_SURE_AS_FIRST_WORD = 0.8
"""At a pause. That is where a question begs for it."""


class Spotter:
    """For one utterance."""

    def __init__(self, vocabulary: Vocabulary, settling: int) -> None:
        self._vocabulary = vocabulary
        self._settling = settling
        self._since: dict[str, int] = {}

    def early(self, partial: Transcript, now: int) -> bool:
        """A word counts once it has stood in every partial result for the settling time."""
        needed = _needed(_SURE_EARLY, partial)
        sure = [word for word, chance in self._suspects(partial) if chance >= needed]
        self._since = {word: self._since.get(word, now) for word in sure}
        return any(now - since >= self._settling for since in self._since.values())

    def at_a_pause(self, settled: Transcript) -> bool:
        first = self.suspicion(settled[:1]) >= _SURE_AS_FIRST_WORD
        return first or self.suspicion(settled) >= _needed(_SURE_AT_A_PAUSE, settled)

    def suspicion(self, transcript: Transcript) -> float:
        return max((chance for _, chance in self._suspects(transcript)), default=0)

    def _suspects(self, transcript: Transcript) -> list[tuple[str, float]]:
        return [
            (forbidden, word.confidence)
            for word in transcript
            for part in split(word.text)
            if (forbidden := self._vocabulary.forbidden_word(part))
        ]


def _needed(confidences: tuple[float, ...], transcript: Transcript) -> float:
    return confidences[min(len(transcript), len(confidences)) - 1]
