"""Opens a deck. Its content tells the format, because endings are often wrong."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voicegame.decks import columns, headings, limits, own_format, plain_text, separated, tables
from voicegame.decks.columns import Table
from voicegame.decks.drafts import Deck
from voicegame.problem import Problem
from voicegame.rules.cards import Level
from voicegame.text_files import decode, read_bytes

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|[\[{]\s*[\"{])", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a\ufffd]")
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Rows hold no cycles, and looking for some took a third of a large deck's time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_without_collecting()
def read(path: Path) -> Deck:
    deck, data = Deck(path), read_bytes(path)
    if data.startswith(_ZIP):
        _read_workbook(deck, data)
    elif data.startswith(_OLD_OFFICE):
        raise _foreign(path, "an old Office file, or has a password")
    else:
        _read_text(deck, decode(data))
    # People number rows ahead, and fill them in later.
    deck.drafts = [draft for draft in deck.drafts if draft.questions]
    if not deck.drafts:
        raise Problem(f"{path} holds no questions. For an example, run: voicegame deck new")
    return deck


def _foreign(path: Path, what: str = "in a format that voicegame cannot read") -> Problem:
    return Problem(f"{path} is {what}. Open it, and save it as xlsx, CSV or plain text.")


def _read_text(deck: Deck, text: str) -> None:
    path, start = deck.path, text[:2000]
    if _DOCUMENT.match(start) or len(_NOT_TEXT.findall(start)) > 2 + len(start) // 50:
        raise _foreign(path)
    if text.count("\n") > limits.LINES:
        raise Problem(f"{path} has more than {limits.LINES:,} lines. Split it into several files.")
    text = _CODE_FENCE.sub("", text) if "```" in text else text
    if own_format.recognises(text):
        own_format.read(deck, text)
        return
    is_csv = path.suffix.lower() in (".csv", ".tsv")
    if table := separated.table(path, text, expected=is_csv):
        if not (found := columns.find(table)):
            raise tables.no_headings(table.place(1))
        tables.read(deck, table, found)
    else:
        lines = map(separated.unquoted, text.split("\n")) if is_csv else text.split("\n")
        plain_text.read(deck, ((f"{path}, line {n}", line) for n, line in enumerate(lines, 1)))
    _drop_list_marks(deck)


def _read_workbook(deck: Deck, data: bytes) -> None:
    from voicegame.decks import workbook  # Most games start without one.

    if (sheets := workbook.sheets(deck.path, data)) is None:
        raise _foreign(deck.path)
    for name, table in sheets:
        if found := columns.find(table):
            tables.read(deck, table, found, headings.level(name))
        else:
            _read_sheet_without_headings(deck, table, headings.level(name))
    if not deck.drafts and sheets and not any(columns.find(table) for _, table in sheets):
        raise tables.no_headings(sheets[0][1].place(1))
    _drop_list_marks(deck)


def _read_sheet_without_headings(deck: Deck, table: Table, level: Level | None) -> None:
    """One column of questions is plain text. A sheet that asks next to nothing holds notes."""
    written = [(n, i, cell) for n, cells in table.rows for i, cell in enumerate(cells) if cell]
    asking = [number for number, _, cell in written if cell.rstrip().endswith("?")]
    if len({column for _, column, _ in written}) == 1 and 2 * len(asking) >= len(written):
        lines = [
            (table.place(number), line)
            for number, cells in table.rows
            for line in "".join(cells).split("\n")
        ]
        plain_text.read(deck, lines, level)
    elif len(asking) > 1:
        raise tables.no_headings(table.place(asking[0]))


def _drop_list_marks(deck: Deck) -> None:
    for draft in deck.drafts:
        draft.drop_list_marks()
