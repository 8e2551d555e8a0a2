"""Opens a deck. Its content tells the format and the game, because endings are often wrong."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from voicegame.decks import flash_cards, folder, markdown, own_format, sheets
from voicegame.decks.card_format import CardFormat, Fit
from voicegame.decks.columns import Columns, heading_row
from voicegame.decks.rows import Draft, Seen, Spoken
from voicegame.decks.sheets import MOST_LINES, Grid, Sheet
from voicegame.problem import Problem
from voicegame.text_files import decode, read_bytes

Formats = Mapping[str, CardFormat[Any]]
EXAMPLE = "For an example, run: voicegame deck new --game"

_MOST_CARDS = 20_000
_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|[\[{]\s*[\"{])", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\ufffd]")


class Deck:
    def __init__(self, path: Path, formats: Formats, asked: str | None = None) -> None:
        """The game that is `asked` for settles only what the deck itself leaves open."""
        self._path, self._formats, self.passed_over = path, formats, list[str]()
        content, self.lang = self._opened(read_bytes(path)), folder.language_of(path)
        if isinstance(content, own_format.Document):
            self.game, self.lang = content.game(formats), self.lang or content.lang
            self._drafts = content.drafts(formats[self.game])
            return
        fitted = {name: [_fitted(sheet, formats[name]) for sheet in content] for name in formats}
        fits = {name: max((f for *_, f in fitted[name]), default=Fit.NONE) for name in formats}
        self.game = max(fits, key=fits.__getitem__)
        if asked and fits[self.game] < Fit.CERTAIN and (fits[asked] or not fits[self.game]):
            self.game = asked
        self.passed_over = [formats[n].if_passed_over for n in fits if fits[n] is Fit.POSSIBLE]
        for sheet in content if fits[self.game] < Fit.LIKELY else ():
            flash_cards.insist_on_no_pairs(sheet)
        if content and not fits[self.game]:
            raise Problem(f"{content[0].place} 1: {formats[self.game].no_headings}")
        self._drafts = (draft for some in fitted[self.game] for draft in self._of_a_sheet(*some))

    def cards(self, game: str | None = None) -> list[Any]:
        if game not in (None, self.game):
            advice = f"To play them, run: voicegame play {self.game} --deck FILE. {EXAMPLE} {game}"
            raise Problem(f"{self._path} holds {self.game} cards. {advice}")
        return [card for _, card in self._cards]

    def warnings(self, spoken: Spoken, seen: Seen) -> Iterator[str]:
        for draft, card in self._cards:
            yield from self._formats[self.game].warnings(draft, card, spoken, seen)

    @cached_property
    def _cards(self) -> list[tuple[Draft, Any]]:
        if not (drafts := list(islice(self._drafts, _MOST_CARDS + 1))):
            raise Problem(f"{self._path} holds no questions. {EXAMPLE} {self.game}")
        for row, *_ in drafts[_MOST_CARDS:]:
            raise row.wrong(f"there are more than {_MOST_CARDS:,} cards. Split them.")
        return [(draft, self._formats[self.game].card(draft, self._path)) for draft in drafts]

    def _of_a_sheet(self, sheet: Sheet, columns: Columns | None, fit: Fit) -> Iterator[Draft]:
        asking = [n for n, cells in sheet.grid for cell in cells if cell.rstrip().endswith("?")]
        if fit:
            yield from self._formats[self.game].drafts(sheet, columns)
        elif len(asking) > 1 or (asking and any(self._headed(sheet.grid))):  # Or it is notes.
            raise Problem(f"{sheet.place} {asking[0]}: {self._formats[self.game].no_headings}")

    def _opened(self, data: bytes) -> own_format.Document | list[Sheet]:
        path, way_out = self._path, "Open it, and save it as xlsx, CSV or plain text."
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Problem(f"{path} is an old Office file, or has a password. {way_out}")
        if is_a_zip := data.startswith(b"PK\x03\x04"):
            from voicegame.decks import workbook  # Most games start without one.

            if (found := workbook.sheets(path, data)) is not None:
                return found
        start = (text := decode(data))[:2000]
        is_binary = is_a_zip or len(_NOT_TEXT.findall(start)) > 2 + len(start) // 50
        if is_binary or _DOCUMENT.match(start):
            raise Problem(f"{path} is in a format that voicegame cannot read. {way_out}")
        if text.count("\n") > MOST_LINES:
            raise Problem(f"{path} has more than {MOST_LINES:,} lines. Split it into several.")
        if anki := flash_cards.ANKI.match(text):
            return [flash_cards.of_anki(path, anki[0], text[anki.end() :])]
        for part in markdown.code_then_all(text):
            if own_format.SIGN.search(part):
                return own_format.Document(path, part)
            if table := sheets.of_csv(path, part, self._headed):
                return [table]
        return list(sheets.of_text(path, part, self._headed))

    def _headed(self, grid: Grid) -> tuple[int, int]:
        found = filter(None, (heading_row(grid, f.needs, f.words) for f in self._formats.values()))
        return max(((named, len(grid[top][1])) for named, top in found), default=(0, 0))


def _fitted(sheet: Sheet, form: CardFormat[Any]) -> tuple[Sheet, Columns | None, Fit]:
    found = heading_row(sheet.grid, form.needs, form.words)
    columns = Columns(sheet, found[1], form.words) if found else None
    return sheet, columns, form.fit(sheet, columns)
