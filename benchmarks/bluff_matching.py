"""How many rewordings of our truths are turned back, and how many believable lies.

python -m benchmarks.bluff_matching

The bluffs are model-written, from the questions and truths alone. Of each pair, the first is for
tuning and the second is held out.
"""

import csv
from pathlib import Path

import typer

from benchmarks.box import bluff_cards
from voicegame.bench.corpus import Part
from voicegame.games.bluff.words import ballot_for
from voicegame.locales import language


def judged(lang: str, part: Part) -> tuple[list, list]:
    """The rewordings and the lies, each as (turned back, bluff, question)."""
    asked = {q.truth: q for card in bluff_cards(lang) if not card.picture for q in card.questions}
    with (Path(__file__).with_name("bluffs") / f"{lang}.tsv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    is_the_truth, second = ballot_for(lang).matcher.is_the_truth, part is Part.HELD_OUT
    return tuple(
        [(is_the_truth(row[at], asked[row[0]]), row[at], asked[row[0]]) for row in rows]
        for at in (1 + second, 3 + second)
    )


def main(part: Part = Part.HELD_OUT, misses: bool = False) -> None:
    for lang in language.codes():
        for name, rows in zip(("rewordings", "lies"), judged(lang, part), strict=True):
            back = sum(row[0] for row in rows)
            print(f"{lang} {name}: {back} of {len(rows)} turned back ({back / len(rows):.1%})")
            for turned, bluff, question in rows if misses else ():
                if turned == (name == "lies"):
                    print(f"   {bluff}  <>  {question.truth}")


if __name__ == "__main__":
    typer.run(main)
