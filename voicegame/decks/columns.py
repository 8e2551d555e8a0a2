"""Finds a sheet's row of headings, and reads the rows below it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import islice, pairwise
from pathlib import Path

from voicegame.decks import markdown, ticks
from voicegame.decks.headings import meaning
from voicegame.decks.rows import Cell, Row, level_of, quoted, section_of, tidy
from voicegame.decks.sheets import NOT_AS_STORED, Grid, Sheet

Layout = dict[int, str]
"""What each column holds."""
Split = Callable[[Cell, str], list[str]]
"""Gives the items in a cell of that column."""
IGNORED, UNHEADED = "ignored", "unheaded"
"""Stand for the columns of a row that are not read."""

_ROWS_ABOVE = 30
_CARD_NUMBER = re.compile(r"(?:(\w+\.?) |#)?(\d{1,9}(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})?)[.):]?")
_ERROR = re.compile(r"#[A-ZÄÖÜ/0]{2,12}[!?]|#N/?[AV]|(?i:n/a)|NaN|Err:\d+")


def heading_row(grid: Grid, needs: Sequence[Set[str]], words: Path) -> tuple[int, int] | None:
    """How many columns the best row names, among them one of each of the `needs`, and its index."""
    best, written = None, ((index, cells) for index, (_, cells) in enumerate(grid) if any(cells))
    for index, cells in islice(written, _ROWS_ABOVE + 1):
        named = [column for cell in cells if (column := meaning("column", tidy(cell), words))]
        # "Questions" alone above a wide table is its title, and the headings are missing.
        top, *below = (sum(map(bool, row)) for _, row in grid[index : index + _ROWS_ABOVE + 1])
        is_a_title = top == 1 and sum(count > 1 for count in below) > below.count(1)
        fits = needs and all(need & {*named} for need in needs) and not is_a_title
        best = (len(named), index) if fits and len(named) > (best or (0,))[0] else best
    return best


class Columns:
    def __init__(self, sheet: Sheet, top: int, words: Path) -> None:
        self._sheet, self._body, self._words = sheet, sheet.grid[top + 1 :], words
        self.row = Row(f"{sheet.place} {sheet.grid[top][0]}")
        self.names = [tidy(cell) for cell in sheet.grid[top][1]]
        self.held: dict[str | None, list[int]] = defaultdict(list)
        for index, name in enumerate(self.names):
            column = "number" if name == "#" else meaning("column", name, words)
            if column and meaning("level", name):  # "Kind" is a level in German.
                ticked = ticks.are_marks(self._below(index))
                column = "level" if self._holds_levels(index) else None if ticked else column
            self.held[column].append(index)

    def one(self, *alike: str) -> Layout:
        if len(indices := sorted(i for column in alike for i in self.held[column])) > 1:
            both = " and ".join(quoted(self.names[index]) for index in indices[:2])
            raise self.row.wrong(f"both {both} may be the {alike[0]} column. Rename the other.")
        return dict.fromkeys(indices, alike[0])

    def rows(self, own: Layout, sections: Sequence[str], head: str, split: Split) -> Iterator[Row]:
        """With the card and the level besides a game's `own` columns. A row that only names a
        level, or another of the `sections`, holds for those below. It may stand under `head`."""
        layout = self._card_and_level() | own
        section, gap = section_of(self._sheet.names, sections, self._words), True
        ticked = {name: self._ticked(name) for name in sections if name not in layout.values()}
        lone = {name: {*self._below(*some)} for name, some in ticked.items() if len(some) == 1}
        first = next(index for index, name in enumerate(self.names) if name)
        for number, texts in self._body:
            row = Row(f"{self._sheet.place} {number}", section, gap)
            cells = {index: text for index, text in enumerate(texts) if text.strip(" -–—")}
            read = {index: cells.pop(index) for index in layout if index in cells}
            alone = len(read) == 1 and layout[min(read)] in ("card", head, *sections)
            named = section_of(map(tidy, read.values()), sections, self._words) if alone else {}
            if gap := bool(named) or self._repeats_the_headings(read, layout):
                section = section | named if named else section
                continue
            for index, text in read.items():
                row.add(layout[index], row.place, *split(_checked(row, text), layout[index]))
            for name, some in ticked.items() if read else ():
                marks = {self.names[index]: "".join(texts[index : index + 1]) for index in some}
                ticks.note(row, name, marks, lone.get(name, ()))
            for index, text in cells.items():
                headed = index < first or any(self.names[index : index + 1])
                row.cells[IGNORED if headed else UNHEADED].append(Cell(row.place, tidy(text)))
            gap = not read
            yield row

    def _card_and_level(self) -> Layout:
        """A "No." may count cards or questions, and any column may hold levels."""
        counts = ((index, pairwise(self._below(index))) for index in self.held["number"])
        cards = ({i: "card"} for i, pairs in counts if any(a and b in ("", a) for a, b in pairs))
        levels = ({index: "level"} for index in self.held[None] if self._holds_levels(index))
        return (self.one("card") or next(cards, {})) | (self.one("level") or next(levels, {}))

    def _ticked(self, section: str) -> list[int]:
        """Teens are no level, so that a tick for them is refused, and not overlooked."""
        names = ((i, s) for i in self.held[None] for s in (section, f"near_{section}"))
        below = {i: self._below(i) for i, s in names if meaning(s, self.names[i], self._words)}
        ticked = [index for index in below if ticks.are_marks(below[index])]
        return [index for index in below if index in ticked or (ticked and not any(below[index]))]

    def _repeats_the_headings(self, read: dict[int, str], layout: Layout) -> bool:
        """Also true of a row that explains them: "(text)"."""
        main = [(i, tidy(read[i])) for i in read if layout[i] not in ("card", "level", "title")]
        named = (i in self.held[meaning("column", text, self._words) or ""] for i, text in main)
        explained = (re.fullmatch(r"\([^?]*\)|\[[^?]*\]", text) for _, text in main[:2])
        return bool(main) and all(map(any, zip(explained, named, strict=False)))

    def _below(self, column: int) -> list[str]:
        return ["".join(row[column : column + 1]).strip() for _, row in self._body if any(row)]

    def _holds_levels(self, column: int) -> bool:
        levels = [bool(meaning("level", text)) for text in self._below(column) if text]
        return 2 * sum(levels) > len(levels)


def _checked(row: Row, text: str) -> Cell:
    if text == NOT_AS_STORED:
        cause = "a cell holds a date, a time or a fraction, which each program shows its own way"
        raise row.wrong(f"{cause}. Format the cell as text, and type its value in again.")
    if _ERROR.fullmatch(tidy(text)):
        cause = f"a cell holds {tidy(text)}, or a formula that has no result"
        raise row.wrong(f"{cause}. Type its value in, or mend the formula and save the file again.")
    return Cell(row.place, markdown.words(text)[0] if "**" in text else text)


def card_name(row: Row) -> float | str:
    """The number in "1", "1.0" and "Karte 1", or else the card's name."""
    number = _CARD_NUMBER.fullmatch(unicodedata.normalize("NFKC", row.text("card")))
    counts = number and (not number[1] or meaning("column", number[1]) in ("card", "number"))
    return float(number[2].replace(",", ".")) if number and counts else row.text("card")


def insist_on_sound_names(rows: Sequence[Row], firsts: Sequence[Row]) -> None:
    """Where each row repeats its card's number, a lone "1?" or "l" would split a card. And no
    card may come twice, though each level, kind or title may count from one."""
    counts = Counter(names := [*map(card_name, rows)])
    if "" not in counts and any(isinstance(a, float) and a == b for a, b in pairwise(names)):
        for row in (r for r in rows if isinstance(n := card_name(r), str) and counts[n] == 1):
            raise row.cells["card"][0].wrong("stands among the numbers of cards. Correct it.")
    seen: dict[object, str] = {}
    for row in (row for row in firsts if row.text("card") or row.text("title")):
        stack = level_of([row]), row.text("kind"), row.text("title"), *row.section.items()
        if (earlier := seen.setdefault((card_name(row), stack), row.place)) != row.place:
            name, line = row.text("card") or row.text("title"), earlier.rpartition(", ")[2]
            advice = "Move its rows together, or give this card a number of its own."
            raise row.wrong(f"card {name} came before, in {line}. {advice}")
