"""The five fouls."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from voicegame.rules.players import Level
from voicegame.rules.words import Vocabulary

SECONDS_TO_ANSWER = {Level.ADULT: 3.0, Level.CHILD: 5.0}


class Verdict(StrEnum):
    CLEAN = "clean"
    WORD = "word"
    HESITATION = "hesitation"
    NOD = "nod"
    REFUSAL = "refusal"
    REPEAT = "repeat"


@dataclass(frozen=True)
class Answer:
    text: str
    understood: bool = True
    in_time: bool = True


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    word: str = ""
    """The forbidden word, for a word foul."""


def judge(
    answer: Answer, earlier: Sequence[Answer], vocabulary: Vocabulary, allowed: int = 2
) -> Ruling:
    """Rules on an answer, which is `allowed` so many times among the `earlier` of its card."""
    if not answer.in_time:
        return Ruling(Verdict.HESITATION)
    if not answer.understood:
        return Ruling(Verdict.CLEAN)
    if forbidden := vocabulary.slip(answer.text):
        return Ruling(Verdict.WORD, forbidden)
    if vocabulary.is_hum(answer.text):
        return Ruling(Verdict.NOD)
    meaning = vocabulary.meaning(answer.text)
    if not meaning:
        return Ruling(Verdict.HESITATION)
    if vocabulary.is_refusal(answer.text):
        return Ruling(Verdict.REFUSAL)
    same = sum(old.understood and vocabulary.meaning(old.text) == meaning for old in earlier)
    return Ruling(Verdict.REPEAT if same >= allowed else Verdict.CLEAN)
