"""A column for each level or kind, with a tick in the rows that have it."""

from collections.abc import Iterable, Mapping, Sequence

from voicegame.decks.headings import meaning
from voicegame.decks.rows import Cell, Row, quoted, tidy
from voicegame.rules.players import Level

_SIGNS = {
    "yes": {*"✓✔✅☑🗸√☒⊠+*•●■👍1", "1.0", "(x)", "[x]", "xx"},
    "cross": {*"x×✗✘✕✖❌❎"},  # A tick, but beside real ticks its opposite.
    "no": {*"-–—☐□⬜0", "0.0", "()", "[]"},
}
_OPPOSITE = {"child": Level.ADULT, "adult": Level.CHILD}


def are_marks(texts: Sequence[str]) -> bool:
    """Most of them. A column "Child" may also hold children's names."""
    marks = [len(text) <= 2 or bool(_mark(text)) for text in texts if text]
    return 2 * sum(marks) > len(marks)


def note(row: Row, section: str, cells: Mapping[str, str], beside: Iterable[str]) -> None:
    """`cells` are the row's by their headings. A lone column's crosses count by those `beside`."""
    marks = {name: _mark(text) for name, text in cells.items()}
    for name in (name for name in marks if marks[name] is None):
        cell = Cell(row.place, tidy(cells[name]))
        raise cell.wrong(f"is not a tick for {quoted(name)}. Write x, or leave it empty.")
    tick = "yes" if "yes" in (*marks.values(), *map(_mark, beside)) else "cross"
    ticked = [name for name in marks if marks[name] == tick]
    if section == "level" and len(marks) == 1 and not ticked:
        ((name, mark),) = marks.items()  # Alone, "no" is the other level, and nothing is unclear.
        if not (mark and (other := _OPPOSITE.get(meaning("level", name) or ""))):
            advice = 'Head the column "Level", and write child, adult or any in it.'
            raise row.wrong(f"{quoted(name)} is not ticked here, and is the only level. {advice}")
        ticked = [other]
    levels = {meaning("level", name) for name in ticked}
    row.add(section, row.place, *([Level.ANY] if len(levels) > 1 and all(levels) else ticked))


def _mark(text: str) -> str | None:
    sign = "".join(text.split()).replace("\N{VARIATION SELECTOR-16}", "").casefold()
    return next((name for name in _SIGNS if sign in _SIGNS[name]), sign and meaning("tick", sign))
