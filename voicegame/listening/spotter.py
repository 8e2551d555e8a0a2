"""Decides whether a forbidden word in a transcript is sure enough to ring for."""

from voicegame.listening.recogniser import Transcript
from voicegame.rules.words import Vocabulary, split

# Chosen on the tuning part: voicegame bench DIR --part tune
SURE_EARLY = 0.9
SURE_AT_A_PAUSE = 0.5


class Spotter:
    """For one utterance."""

    def __init__(self, vocabulary: Vocabulary, settling: int) -> None:
        self._vocabulary = vocabulary
        self._settling = settling
        self._since: dict[str, int] = {}

    def early(self, partial: Transcript, now: int) -> bool:
        """A word counts once it has stood in every partial result for the settling time."""
        sure = [word for word, chance in self._suspects(partial) if chance >= SURE_EARLY]
        self._since = {word: self._since.get(word, now) for word in sure}
        return any(now - since >= self._settling for since in self._since.values())

    def at_a_pause(self, settled: Transcript) -> bool:
        return self.suspicion(settled) >= SURE_AT_A_PAUSE

    def suspicion(self, transcript: Transcript) -> float:
        return max((chance for _, chance in self._suspects(transcript)), default=0)

    def _suspects(self, transcript: Transcript) -> list[tuple[str, float]]:
        return [
            (forbidden, word.confidence)
            for word in transcript
            for part in split(word.text)
            if (forbidden := self._vocabulary.forbidden_word(part))
        ]
