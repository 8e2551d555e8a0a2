"""Rewordings of our truths, and believable lies, put to the matcher.

The bluffs are model-written, from the questions and truths alone. Of each pair, the first is for
tuning and the second is held out.
"""

import csv
from pathlib import Path

from voicegame.bench.corpus import Part
from voicegame.games.bluff.words import ballot_for
from workshop.box import bluff_cards

_BLUFFS = Path(__file__).with_name("written") / "bluffs"


def judged(lang: str, part: Part) -> tuple[list, list]:
    """The rewordings and the lies, each as (turned back, bluff, question)."""
    asked = {q.truth: q for card in bluff_cards(lang) if not card.picture for q in card.questions}
    rows = _rows(lang)
    is_the_truth, second = ballot_for(lang).matcher.is_the_truth, part is Part.HELD_OUT
    return tuple(
        [(is_the_truth(row[at], asked[row[0]]), row[at], asked[row[0]]) for row in rows]
        for at in (1 + second, 3 + second)
    )


def lies(lang: str, part: Part) -> list[str]:
    return [row[3 + (part is Part.HELD_OUT)] for row in _rows(lang)]


def _rows(lang: str) -> list[list[str]]:
    with (_BLUFFS / f"{lang}.tsv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return rows
