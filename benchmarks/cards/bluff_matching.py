"""How many rewordings of our truths are turned back, and how many believable lies.

python -m benchmarks.cards.bluff_matching
"""

import typer

from voicegame.bench.corpus import Part
from voicegame.locales import language
from workshop.bluffs import judged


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
