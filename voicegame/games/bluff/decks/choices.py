"""Multiple choice: the option that is ticked or named is the truth, and the others are lies."""

import re

from voicegame.decks.lines import BULLET, unlisted
from voicegame.decks.rows import Cell, Row
from voicegame.games.bluff.decks.labels import ANSWERING, TRUTHS, column_of
from voicegame.games.bluff.rules.wording import words_of

_TICK, _CROSS = re.compile(r"[✅✓✔☑☒]\ufe0f?|\[[xX]\]"), re.compile(r"[❌✗✘]")
_VERDICT = re.compile(r" (?:\(|[-–—←] |<- )([\w ]+)\)?$")
_NAME = re.compile(r"(?:\w{6,} )?\(?([A-Fa-f]|\d)(?:$|[).:](?!\d)| [-–—(])|.* \(([A-F])\)$")


def settle(row: Row) -> None:
    options = [unmarked(cell.text) for cell in row.cells["options"]]
    texts = [unlisted(text) for text, _ in options]
    true = {n for n, (_, ticked) in enumerate(options) if ticked}
    if row.cells["truth"]:
        said = unmarked(row.cells["truth"].pop(0).text)[0]
        name = "".join(found.groups("")).lower() if (found := _NAME.match(said)) else None
        marks = (BULLET.sub("", text).removesuffix(unlisted(text)) for text, _ in options)
        names = [mark.strip("(.:) ").lower() or "abcdef"[n % 6] for n, mark in enumerate(marks)]
        ways = words_of(said), words_of(unlisted(said))
        true |= {n for n, text in enumerate(texts) if words_of(text) in ways or names[n] == name}
    if len(true) != 1:
        advice = 'Name the right one in its own words: "Truth: …".'
        cause = f"has {'several options' if true else 'no option'} marked as its truth"
        raise Cell(row.place, row.text("question")).wrong(f"{cause}. {advice}")
    for n, cell in enumerate(row.cells.pop("options")):
        row.add("truth" if n in true else "lies", cell.place, texts[n])


def unmarked(text: str) -> tuple[str, bool]:
    """Without its tick, its cross, "(correct)" or "(lie)". Then whether it is marked as true."""
    bare = " ".join(_CROSS.sub("", _TICK.sub("", text)).split())
    said = (found := _VERDICT.search(bare)) and column_of(found[1])
    bare = bare[: found.start()] if found and said in ANSWERING else bare
    return bare, said in TRUTHS or bool(_TICK.search(text))
