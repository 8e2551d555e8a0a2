"""A column for each level or kind, with a tick in the rows that have it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from voicegame.decks.headings import meaning
from voicegame.decks.rows import Cell, Row, quoted, tidy
from voicegame.locales.language import FOLDER, codes, words_in
from voicegame.rules.players import Level

_TICKS = {*"✓✔✅☑🗸√☒⊠+*•●■👍1jy", "1.0", "(x)", "[x]", "xx", "ok", "true", "wahr"}
_CROSSES = {*"x×✗✘✕✖❌❎"}
"""A tick, but beside real ticks its opposite."""
_BLANKS = {*"-–—☐□⬜0n", "0.0", "()", "[]", "false", "falsch"}
_LONGEST_MARK = 2
_OPPOSITE = {"child": Level.ADULT, "adult": Level.CHILD}


def are_marks(texts: Iterable[str]) -> bool:
    """Most of them. A column "Child" may also hold children's names."""
    marks = [*filter(None, map(_mark, texts))]
    known = _ticks() | _blanks()
    return 2 * sum(len(mark) <= _LONGEST_MARK or mark in known for mark in marks) > len(marks)


class Ticks:
    def __init__(
        self, section: str, names: Mapping[int, str], below: Callable[[int], list[str]], words: Path
    ) -> None:
        """`names` head the columns that are not read otherwise."""
        self._section, self._words = section, words
        headed = {i: below(i) for i, name in names.items() if self._heads_ticks(name)}
        ticked = [i for i, texts in headed.items() if are_marks(texts)]
        self._names = {
            i: names[i] for i in headed if i in ticked or (ticked and not any(headed[i]))
        }
        rows = [{*map(_mark, r)} for r in zip(*(headed[i] for i in self._names), strict=True)]
        together = [set().union(*rows)] if len(self._names) == 1 else rows
        opposed = any(marks & _CROSSES and marks & _ticks() for marks in together)
        self._yes = _ticks() if opposed else _ticks() | _CROSSES

    def note(self, row: Row, texts: Sequence[str]) -> None:
        cells = {i: Cell(row.place, tidy("".join(texts[i : i + 1]))) for i in self._names}
        for index, cell in cells.items():
            if _mark(cell.text) not in ("", *self._yes, *_CROSSES, *_blanks()):
                name = quoted(self._names[index])
                raise cell.wrong(f"is not a tick for {name}. Write x, or leave it empty.")
        ticked = [self._names[i] for i, cell in cells.items() if _mark(cell.text) in self._yes]
        if self._section == "level":
            levels = {meaning("level", name) for name in ticked}
            if len(cells) == 1 and not ticked:
                ticked = [self._unticked(self._names[i], cell) for i, cell in cells.items()]
            elif len(levels) > 1 and None not in levels:
                ticked = [Level.ANY]
        for name in ticked:
            row.add(self._section, row.place, name)

    def _heads_ticks(self, name: str) -> bool:
        """Teens are no level, so that a tick for them is refused, and not overlooked."""
        teens = self._section == "level" and name.casefold().removesuffix("s") in _said("teen")
        return teens or bool(meaning(self._section, name, self._words))

    def _unticked(self, name: str, cell: Cell) -> str:
        """In the only column of ticks, "no" is the other level, and nothing is unclear."""
        if cell.text and (other := _OPPOSITE.get(meaning("level", name) or "")):
            return other
        raise Cell(cell.place, name).wrong(
            "is not ticked here, and no other level has a column. "
            'Head the column "Level", and write child, adult or any in it.'
        )


def _mark(text: str) -> str:
    return "".join(text.split()).replace("\N{VARIATION SELECTOR-16}", "").casefold()


@cache
def _ticks() -> set[str]:
    return _TICKS | _said("yes")


@cache
def _blanks() -> set[str]:
    return _BLANKS | _said("no")


@cache
def _said(choice: str) -> set[str]:
    return {way.casefold() for code in codes() for way in words_in(FOLDER, code)["choices"][choice]}
