"""The judges of one table, and whoever wants to know why they decided as they did."""

from collections.abc import Callable

from voicegame.listening.chat import Chat
from voicegame.listening.decision import Decision, decide
from voicegame.listening.evidence import Evidence
from voicegame.listening.recogniser import Guarded, Recogniser
from voicegame.listening.segment import SpeechSegment
from voicegame.listening.witness import Witness
from voicegame.locales.language import Language

Trace = Callable[[SpeechSegment, Evidence, Decision], None]
"""Is told of each decision."""


class Ears:
    def __init__(self, recogniser: Recogniser, language: Language, trace: Trace | None) -> None:
        self.recogniser: Recogniser = Guarded(recogniser)
        self.language = language
        self.witness = Witness(language)
        self.chat = Chat()
        self._trace = trace

    def decide(self, segment: SpeechSegment, evidence: Evidence) -> Decision:
        decision = decide(evidence, self.recogniser.weights)
        if self._trace:
            self._trace(segment, evidence, decision)
        return decision
