"""Is it speech, and is it a foul? Each is a weighted sum over the evidence, and nothing else."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from voicegame import folders
from voicegame.listening.evidence import Evidence, Heard, Read
from voicegame.listening.parameters import CERTAINTY

Terms = Mapping[str, float]
Weights = Mapping[str, Mapping[str, Terms]]
"""For each stage, those of "speech" and of "foul". A stage that has none answers no."""


class SetUp(StrEnum):
    """Who judges beside the spotter. Each has its own weights, since confidences are not alike."""

    NOBODY = "spotter"
    PLAIN = "plain"
    """Vosk, or a Whisper without our adapter."""
    WHISPER = "whisper"
    PARAKEET = "parakeet"


@dataclass(frozen=True)
class Decision:
    """Each question's terms, weighted. They add up to log odds, and from 0 on the answer is yes."""

    speech: Terms
    foul: Terms

    @property
    def is_speech(self) -> bool:
        """An answer must never be called too slow, so this says yes when in doubt."""
        return _chance(self.speech) >= 0.5

    @property
    def is_plainly_speech(self) -> bool:
        return _chance(self.speech) >= CERTAINTY.plain

    @property
    def is_foul(self) -> bool:
        return self.is_speech and self.suspicion >= 0.5

    @property
    def suspicion(self) -> float:
        return _chance(self.foul)


def decide(evidence: Evidence, weights: Weights) -> Decision:
    def weighted(question: str, terms: Terms) -> Terms:
        own = weights.get(evidence.stage, {}).get(question, {})
        return {name: weight * terms[name] for name, weight in own.items()}

    return Decision(
        weighted("speech", speech_terms(evidence)), weighted("foul", foul_terms(evidence))
    )


@cache
def weights_for(set_up: SetUp) -> Weights:
    """`training.decision.fit` has fitted them."""
    fitted: dict[str, Weights] = json.loads(
        (folders.shipped("models") / "weights.json").read_bytes()
    )
    return fitted[set_up]


def speech_terms(evidence: Evidence) -> Terms:
    terms = {"offset": 1, "detected": evidence.detected}
    terms |= {"spotter": _odds(evidence.spotter.speech), "head": _odds(evidence.head.speech)}
    for name, read in _readings(evidence).items():
        terms[f"{name} wrote"] = float(bool(read.words))
        terms[f"{name} is sure"] = read.confidence if read.words else 0
    return terms


def foul_terms(evidence: Evidence) -> Terms:
    """No term knows a word or a language. A lone word and a sentence have their own weights. So
    have a judge's for and against, since one that is often deaf may be right when it does hear."""
    readings = _readings(evidence)
    best = evidence.reader if evidence.reader.words else evidence.recogniser
    judges: dict[str, Heard | Read] = {"spotter": evidence.spotter, "head": evidence.head}
    if not best.taught:  # Our networks have no opinion on such a word, so the reading stands in.
        judges = {name: best if best.foul > own.foul else own for name, own in judges.items()}
    terms: dict[str, float] = {"offset": 1}
    for name, judge in (judges | readings).items():
        terms[f"{name} for"] = max(_odds(judge.foul), 0)
        terms[f"{name} against"] = min(_odds(judge.foul), 0)
        terms[f"{name} has the same word"] = judge.foul * best.foul * (judge.word == best.word)
    for name, read in readings.items():
        terms[f"{name} wrote it"] = read.written * read.confidence
        terms[f"{name} wrote other words"] = 0 if read.written else -read.confidence
    alone = best.words == 1 if best.words else evidence.brief
    both = {f"{name}, alone": value * alone for name, value in terms.items()}
    both |= {f"{name}, in a sentence": value * (not alone) for name, value in terms.items()}
    return both | {"it is the first word": best.written * best.opens * (not alone)}


def _readings(evidence: Evidence) -> dict[str, Read]:
    return {"recogniser": evidence.recogniser, "reader": evidence.reader}


def _odds(chance: float) -> float:
    chance = min(max(chance, CERTAINTY.negligible), 1 - CERTAINTY.negligible)
    return math.log(chance / (1 - chance))


def _chance(terms: Terms) -> float:
    return (1 + math.tanh(sum(terms.values()) / 2)) / 2 if terms else 0
