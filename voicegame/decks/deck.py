"""Opens a deck. Its content tells the format and the game, because endings are often wrong."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from voicegame.decks import flash_cards, folder, own_format, sheets
from voicegame.decks.card_format import CardFormat, Fit, Seen
from voicegame.decks.columns import Columns, heading_row
from voicegame.decks.rows import Draft
from voicegame.decks.sheets import MOST_LINES, Grid, Sheet
from voicegame.locales.language import Language
from voicegame.problem import Problem
from voicegame.text_files import decode, read_bytes

_MOST_CARDS = 20_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|[\[{]\s*[\"{])", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\ufffd]")
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


class Deck:
    def __init__(
        self, path: Path, formats: Mapping[str, CardFormat[Any]], asked: str | None = None
    ) -> None:
        """The game that is `asked` for settles only what the deck itself leaves open."""
        self._path, self._formats = path, formats
        self._content = content = self._opened()
        self.passed_over: list[str] = []
        if isinstance(content, own_format.Document):
            self.game, self.lang = content.game(formats), folder.language_of(path) or content.lang
            return
        fits = {
            name: max((form.fit(s, _columns(s, form)) for s in content), default=Fit.NONE)
            for name, form in formats.items()
        }
        self.game, self.lang = max(fits, key=fits.__getitem__), folder.language_of(path)
        if asked and fits[self.game] < Fit.CERTAIN and (fits[asked] or not fits[self.game]):
            self.game = asked
        self.passed_over = [formats[n].if_passed_over for n in fits if fits[n] is Fit.POSSIBLE]
        for sheet in content if fits[self.game] < Fit.LIKELY else ():
            flash_cards.insist_on_no_pairs(sheet)
        if content and not fits[self.game]:
            raise Problem(f"{content[0].place} 1: {formats[self.game].no_headings}")

    def cards(self, game: str | None = None) -> list[Any]:
        if game not in (None, self.game):
            raise Problem(
                f"{self._path} holds {self.game} cards. To play them, run: voicegame play "
                f"{self.game} --deck FILE. For an example, run: voicegame deck new --game {game}"
            )
        return [card for _, card in self._cards]

    def warnings(self, spoken: Sequence[Language], seen: Seen) -> Iterator[str]:
        for draft, card in self._cards:
            yield from self._formats[self.game].warnings(draft, card, spoken, seen)

    @cached_property
    def _cards(self) -> list[tuple[Draft, Any]]:
        form = self._formats[self.game]
        if not (drafts := list(self._drafts(form))):
            example = f"For an example, run: voicegame deck new --game {self.game}"
            raise Problem(f"{self._path} holds no questions. {example}")
        for draft in drafts[_MOST_CARDS:]:
            raise Problem(
                f"{draft[0].place}: there are more than {_MOST_CARDS:,} cards. Split them."
            )
        return [(draft, form.card(draft, self._path)) for draft in drafts]

    def _drafts(self, form: CardFormat[Any]) -> Iterator[Draft]:
        if isinstance(self._content, own_format.Document):
            yield from self._content.drafts(form)
            return
        for sheet in self._content:
            asking = [n for n, cells in sheet.grid for cell in cells if cell.rstrip().endswith("?")]
            if form.fit(sheet, columns := _columns(sheet, form)):
                yield from form.drafts(sheet, columns)
            elif len(asking) > 1 or (asking and any(self._headed(sheet.grid))):  # Or it is notes.
                raise Problem(f"{sheet.place} {asking[0]}: {form.no_headings}")

    def _opened(self) -> own_format.Document | list[Sheet]:
        path, data = self._path, read_bytes(self._path)
        way_out = "Open it, and save it as xlsx, CSV or plain text."
        foreign = Problem(f"{path} is in a format that voicegame cannot read. {way_out}")
        if data.startswith(_OLD_OFFICE):
            raise Problem(f"{path} is an old Office file, or has a password. {way_out}")
        if data.startswith(_ZIP):
            from voicegame.decks import workbook  # Most games start without one.

            if (found := workbook.sheets(path, data)) is None:
                raise foreign
            return found
        start = (text := decode(data))[:2000]
        if _DOCUMENT.match(start) or len(_NOT_TEXT.findall(start)) > 2 + len(start) // 50:
            raise foreign
        if text.count("\n") > MOST_LINES:
            raise Problem(
                f"{path} has more than {MOST_LINES:,} lines. Split it into several files."
            )
        if flash_cards.ANKI.match(text):
            return [flash_cards.of_anki(path, text)]
        if own_format.SIGN.search(text := _CODE_FENCE.sub("", text)):
            return own_format.Document(path, text)
        return [sheets.of_text(path, text, self._headed)]

    def _headed(self, grid: Grid) -> tuple[int, int]:
        found = filter(None, (heading_row(grid, f.needs, f.words) for f in self._formats.values()))
        return max(((named, len(grid[top][1])) for named, top in found), default=(0, 0))


def _columns(sheet: Sheet, form: CardFormat[Any]) -> Columns | None:
    found = heading_row(sheet.grid, form.needs, form.words)
    return Columns(sheet, found[1], form.words) if found else None
