"""Why it rang, or did not, as plain data for --trace."""

from collections.abc import Callable
from dataclasses import asdict

from voicegame.audio.samples import RATE
from voicegame.listening.decision import Decision
from voicegame.listening.ears import Trace
from voicegame.listening.evidence import Evidence, Stage
from voicegame.listening.segment import SpeechSegment


def to(write: Callable[[dict[str, object]], None]) -> Trace:
    """Tells of each phrase at its pause, and of an earlier look only if that found a foul."""

    def note(segment: SpeechSegment, evidence: Evidence, decision: Decision) -> None:
        if evidence.stage is not Stage.PAUSE and not decision.is_foul:
            return
        decided = {
            "speech": decision.is_speech,
            "foul": decision.is_foul,
            "word": evidence.word if decision.is_foul else None,
            "suspicion": decision.suspicion,
            "terms": asdict(decision),
        }
        span = {"began_s": segment.start / RATE, "ended_s": segment.last_voice / RATE}
        write(_rounded({**span, "evidence": asdict(evidence), "decision": decided}))

    return note


def _rounded(record: dict[str, object]) -> dict[str, object]:
    def short(value: object) -> object:
        if isinstance(value, dict):
            return _rounded(value)
        return round(value, 3) if isinstance(value, float) else value

    return {name: short(value) for name, value in record.items()}
