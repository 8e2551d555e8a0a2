"""Answer or wish? Replies after their questions, typed or spoken.

python -m benchmarks.talk.replies en
python -m benchmarks.talk.replies en --kokoro FOLDER --every 4
"""

from itertools import cycle
from pathlib import Path
from random import Random

import typer

from voicegame import engines
from voicegame.bench.corpus import Part
from voicegame.host import contexts
from voicegame.locales import language
from voicegame.rules.fouls import Verdict
from workshop.box import yes_no_cards
from workshop.pairs import honest_turns, pairs, shares
from workshop.voices import ESPEAK, KOKORO, as_a_reply
from workshop.wordings import WORDINGS, wordings

_ELSEWHERE = "borderline and still an answer"


def main(
    lang: str,
    part: Part = Part.HELD_OUT,
    kokoro: Path | None = None,
    with_espeak: bool = False,
    engine: str = "whisper",
    every: int = 1,
    misses: bool = False,
) -> None:
    """Spoken, the voices take the replies in turn."""
    spoken, rows = language.load(lang), pairs(lang, part)
    recogniser = engines.recogniser(engine, spoken) if kokoro or with_espeak else None
    voices = cycle((KOKORO if kokoro else ESPEAK)[part])

    def meant(row, topic):
        if recogniser:
            sound = as_a_reply(row["said"], lang, next(voices), kokoro)
            intent, heard = contexts.spoken(sound, topic, recogniser, spoken)
        else:
            intent, heard = contexts.typed(row["said"], topic, spoken), ""
        if misses and intent != row["intent"] and row["kind"] != _ELSEWHERE:
            print(f"{row['kind']} as {intent}: {row['question']} {row['said']} | {heard}")
        return intent

    for kind, share in shares(rows[::every], spoken, meant).items():
        print(f"{kind}: {share}")
    if not recogniser:
        for kind, share in shares(_after_any_card(lang, part), spoken, meant).items():
            print(f"{kind}, after any card's question: {share}")
        dodged = [turn for turn in honest_turns(rows, spoken) if turn.dodged]
        refused = sum(turn.ruling.verdict is Verdict.REFUSAL for turn in dodged)
        print(f"for dodging: {len(dodged) - refused} called out, {refused} refused")


def _after_any_card(lang: str, part: Part) -> list[dict[str, str]]:
    """Borderline replies, which shows what the question adds, and the short wishes of
    `talk.understanding`. A few of those happen to answer their question."""
    questions, chance = [q for card in yes_no_cards(lang) for q in card.questions], Random(0)
    alone = [r for r in wordings(WORDINGS / f"{part}.tsv", lang) if r["context"] == "answer"]
    rows = [row | {"kind": _ELSEWHERE} for row in pairs(lang, part) if row["kind"] == "borderline"]
    rows += (r | {"kind": "short wish"} for r in alone if r["intent"] not in ("answer", "nonsense"))
    return [row | {"question": chance.choice(questions)} for row in rows]


if __name__ == "__main__":
    typer.run(main)
