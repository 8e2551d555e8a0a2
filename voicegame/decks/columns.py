"""Finds a sheet's row of headings, and reads the rows below it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import islice, pairwise
from pathlib import Path

from voicegame.decks import ticks
from voicegame.decks.headings import meaning
from voicegame.decks.rows import Cell, Draft, Row, level_of, quoted, tidy
from voicegame.decks.sheets import Grid, Sheet
from voicegame.problem import Problem

Layout = dict[int, str]
"""What each column holds."""
Split = Callable[[str, Cell], list[str]]
"""Gives the items in a cell of that column."""
IGNORED, UNHEADED = "ignored", "unheaded"
"""Stand for the columns of a row that are not read."""

_ROWS_ABOVE = 30
_ERROR = re.compile(r"#[A-ZÄÖÜ/0]{2,12}[!?]|#N/?[AV]|(?i:n/a)|NaN|Err:\d+")
_CARD_NUMBER = re.compile(r"(?:(\w+\.?) |#)?(\d{1,9}(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})?)[.):]?")
_NOTHING = " -–—"


def heading_row(grid: Grid, needs: Sequence[Set[str]], words: Path) -> tuple[int, int] | None:
    """How many columns the best row names, among them one of each of the `needs`, and its index."""
    best, written = None, ((index, cells) for index, (_, cells) in enumerate(grid) if any(cells))
    for index, cells in islice(written, _ROWS_ABOVE + 1):
        named = [column for cell in cells if (column := meaning("column", tidy(cell), words))]
        if needs and all(need & {*named} for need in needs) and len(named) > (best or (0,))[0]:
            best = len(named), index
    if best and best[0] == 1:
        # "Questions" alone above a wide table is its title, and the headings are missing.
        top, *below = (sum(map(bool, cells)) for _, cells in grid[best[1] :][: _ROWS_ABOVE + 1])
        if top == 1 and sum(count > 1 for count in below) > below.count(1):
            return None
    return best


class Columns:
    def __init__(self, sheet: Sheet, top: int, words: Path) -> None:
        self._sheet, self._top, self._words = sheet, top, words
        self.place = f"{sheet.place} {sheet.grid[top][0]}"
        self.names = [tidy(cell) for cell in sheet.grid[top][1]]
        self.held: dict[str | None, list[int]] = defaultdict(list)
        for index, name in enumerate(self.names):
            column = meaning("column", name, words)
            # "Kind" is a level in German, and something else in English.
            if column and meaning("level", name) and self._holds_levels(index):
                column = "level"
            elif column and meaning("level", name) and ticks.are_marks(self._below(index)):
                column = None
            self.held[column].append(index)

    def one(self, *alike: str) -> Layout:
        if len(indices := sorted(i for column in alike for i in self.held[column])) > 1:
            raise self.twice(indices, alike[0])
        return dict.fromkeys(indices, alike[0])

    def twice(self, indices: list[int], column: str) -> Problem:
        both = " and ".join(quoted(self.names[index]) for index in indices[:2])
        return Problem(f"{self.place}: both {both} may be the {column} column. Rename the other.")

    def rows(
        self, layout: Layout, sections: Sequence[str], head: str, split: Split
    ) -> Iterator[Row]:
        """With the card and the level besides the `layout`. A row that only names a level, or
        another of the `sections`, holds for those below it. That may stand in the `head` column."""
        layout = self._card_and_level() | layout
        self._spread_merged_cells([i for i in layout if layout[i] in ("card", *sections)])
        section, gap = section_of(self._sheet.name, sections, self._words), True
        ticked = [self._ticks(name) for name in sections if name not in layout.values()]
        first = next(index for index, name in enumerate(self.names) if name)
        for number, texts in self._sheet.grid[self._top + 1 :]:
            row = Row(f"{self._sheet.place} {number}", section, gap)
            cells = {i: Cell(row.place, t) for i, t in enumerate(texts) if t.strip(_NOTHING)}
            read = {index: cells[index] for index in layout if index in cells}
            alone = len(read) == 1 and layout[min(read)] in ("card", head, *sections)
            named = section_of(tidy(texts[min(read)]), sections, self._words) if alone else {}
            if named or self._repeats_the_headings(read, layout):
                section, gap = section | named if named else section, True
                continue
            for index, cell in read.items():
                if _ERROR.fullmatch(tidy(cell.text)):
                    raise Problem(
                        f"{row.place}: a cell holds {tidy(cell.text)}, or a formula that has no "
                        "result. Type its value in, or mend the formula and save the file again."
                    )
                for item in split(layout[index], cell):
                    row.add(layout[index], row.place, item)
            for marks in ticked if read else ():
                marks.note(row, texts)
            for index in cells.keys() - read:
                headed = index < first or any(self.names[index : index + 1])
                row.cells[IGNORED if headed else UNHEADED] += [Cell(row.place, tidy(texts[index]))]
            gap = not read
            yield row

    def _card_and_level(self) -> Layout:
        """A "No." may count cards or questions, and any column may hold levels."""
        cards = ({index: "card"} for index in self.held["number"] if self._counts_cards(index))
        levels = ({index: "level"} for index in self.held[None] if self._holds_levels(index))
        return (self.one("card") or next(cards, {})) | (self.one("level") or next(levels, {}))

    def _ticks(self, section: str) -> ticks.Ticks:
        named = {index: self.names[index] for index in self.held[None]}
        return ticks.Ticks(section, named, self._below, self._words)

    def _spread_merged_cells(self, columns: list[int]) -> None:
        grid = self._sheet.grid
        for top, bottom, column in self._sheet.merged:
            if self._top < top < len(grid) and column in columns:
                for cells in (cells for _, cells in grid[top + 1 : bottom + 1] if any(cells)):
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = "".join(grid[top][1][column : column + 1])

    def _repeats_the_headings(self, read: dict[int, Cell], layout: Layout) -> bool:
        """Also true of a row that explains them: "(text)"."""
        main = {i: tidy(read[i].text) for i in read if layout[i] not in ("card", "level", "title")}
        repeats = [
            index in self.held[meaning("column", text, self._words) or ""]
            or (text[:1] + text[-1:] in ("()", "[]") and "?" not in text)
            for index, text in main.items()
        ]
        return bool(repeats) and all(repeats[:2])

    def _below(self, column: int) -> list[str]:
        rows = (cells for _, cells in self._sheet.grid[self._top + 1 :] if any(cells))
        return ["".join(cells[column : column + 1]).strip() for cells in rows]

    def _counts_cards(self, column: int) -> bool:
        return any(above and below in ("", above) for above, below in pairwise(self._below(column)))

    def _holds_levels(self, column: int) -> bool:
        texts = list(filter(None, self._below(column)))
        return 2 * sum(bool(meaning("level", text)) for text in texts) > len(texts)


def section_of(heading: str, sections: Sequence[str], words: Path) -> dict[str, str]:
    return {name: value for name in sections if (value := meaning(name, heading, words))}


def card_name(text: str) -> float | str:
    """The number in "1", "1.0" and "Karte 1", or else the card's name."""
    number = _CARD_NUMBER.fullmatch(unicodedata.normalize("NFKC", text))
    if number and (not number[1] or meaning("column", number[1]) in ("card", "number")):
        return float(number[2].replace(",", "."))
    return text


def insist_on_no_slip(rows: Sequence[Row]) -> None:
    """Where each row repeats its card's number, a lone "1?" or "l" would split a card."""
    names = [card_name(row.text("card")) for row in rows]
    counts = Counter(names)
    if "" not in counts and any(isinstance(a, float) and a == b for a, b in pairwise(names)):
        for row, name in zip(rows, names, strict=True):
            if isinstance(name, str) and counts[name] == 1:
                raise row.cells["card"][0].wrong("stands among the numbers of cards. Correct it.")


def insist_on_new_names(drafts: Sequence[Draft], apart: str) -> None:
    """Each level, and each value of the column that sets cards `apart`, may count from one."""
    seen: dict[object, str] = {}
    for draft in drafts:
        row, name = draft[0], draft[0].text("card") or draft[0].text("title")
        key = card_name(name), level_of(draft), row.text(apart), *row.section.items()
        earlier = seen.setdefault(key, row.place)
        if name and earlier != row.place:
            raise Problem(
                f"{row.place}: card {name} came before, in {earlier.rpartition(', ')[2]}. "
                "Move its rows together, or give this card a number of its own."
            )
