"""Opens a deck. Its content tells the format, because endings are often wrong."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voicegame.decks import columns, headings, limits, own_format, plain_text, separated, tables
from voicegame.decks.bluff import labelled_text, labels, rows
from voicegame.decks.columns import Table
from voicegame.decks.drafts import Deck
from voicegame.problem import Problem
from voicegame.rules.cards import Level
from voicegame.rules.games import GameName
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
def read(path: Path, asked: GameName | None = None) -> Deck:
    """The game that is `asked` for settles only what the deck itself leaves open."""
    deck = Deck(path)
    _fill(deck, asked)
    # People number rows ahead, and fill them in later.
    deck.drafts = [draft for draft in deck.drafts if draft.questions]
    if not deck.drafts and not deck.riddles:
        game = " --game bluff" if GameName.BLUFF in (asked, deck.game) else ""
        raise Problem(f"{path} holds no questions. For an example, run: voicegame deck new{game}")
    return deck


def game_of(path: Path) -> GameName | None:
    """Also of a deck with a mistake, if it can be read far enough to tell."""
    deck = Deck(path)
    with suppress(Problem):
        _fill(deck, None)
    return deck.game


def _fill(deck: Deck, asked: GameName | None) -> None:
    data = read_bytes(deck.path)
    if data.startswith(_ZIP):
        _read_workbook(deck, data, asked)
    elif data.startswith(_OLD_OFFICE):
        raise _foreign(deck.path, "an old Office file, or has a password")
    else:
        _read_text(deck, decode(data), asked)


def _foreign(path: Path, what: str = "in a format that voicegame cannot read") -> Problem:
    return Problem(f"{path} is {what}. Open it, and save it as xlsx, CSV or plain text.")


def _read_text(deck: Deck, text: str, asked: GameName | None) -> None:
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
        _read_table(deck, table, asked)
        return
    raw = map(separated.unquoted, text.split("\n")) if is_csv else text.split("\n")
    lines = [(f"{path}, line {number}", line) for number, line in enumerate(raw, 1)]
    if labels.recognises(lines, asked):
        deck.game = GameName.BLUFF
        labelled_text.read(deck, lines)
        return
    separated.insist_on_no_rows(path, text, expected=is_csv)
    deck.game = GameName.YES_NO
    plain_text.read(deck, lines)
    _drop_list_marks(deck)


def _read_table(deck: Deck, table: Table, asked: GameName | None) -> None:
    if rows.recognises(table, asked):
        deck.game = GameName.BLUFF
        rows.read(deck, table)
        return
    if not (found := columns.find(table)):
        raise tables.no_headings(table.place(1))
    deck.game, deck.ignored_answers = GameName.YES_NO, rows.heading_place(table)
    tables.read(deck, table, found)
    _drop_list_marks(deck)


def _read_workbook(deck: Deck, data: bytes, asked: GameName | None) -> None:
    from voicegame.decks import workbook  # Most games start without one.

    if (sheets := workbook.sheets(deck.path, data)) is None:
        raise _foreign(deck.path)
    if any(
        rows.recognises(table, asked) or labels.recognises(_as_text(table), asked)
        for _, table in sheets
    ):
        deck.game = GameName.BLUFF
        for name, table in sheets:
            _read_bluff_sheet(deck, name, table)
        return
    for name, table in sheets:
        if found := columns.find(table):
            deck.game = GameName.YES_NO
            deck.ignored_answers = deck.ignored_answers or rows.heading_place(table)
            tables.read(deck, table, found, headings.level(name))
        else:
            _read_sheet_without_headings(deck, table, headings.level(name))
    if not deck.drafts and sheets and not any(columns.find(table) for _, table in sheets):
        raise tables.no_headings(sheets[0][1].place(1))
    _drop_list_marks(deck)


def _read_bluff_sheet(deck: Deck, name: str, table: Table) -> None:
    level, kind = headings.level(name), headings.kind(name)
    if rows.recognises(table, GameName.BLUFF):
        rows.read(deck, table, level, kind)
    elif labels.recognises(lines := _as_text(table), GameName.BLUFF):
        labelled_text.read(deck, lines, level, kind)
    elif len(asking := _asking(table)) > 1 or (asking and columns.heading_row(table.rows)):
        raise Problem(
            f"{table.place(asking[0])}: these questions have no truths, and those of another "
            'sheet do. Head their columns "Question" and "Truth", or give them a file of their own.'
        )


def _read_sheet_without_headings(deck: Deck, table: Table, level: Level | None) -> None:
    """One column of questions is plain text. A sheet that asks next to nothing holds notes."""
    asking, lines = _asking(table), _as_text(table)
    if lines and 2 * len(asking) >= sum(any(cells) for _, cells in table.rows):
        deck.game = GameName.YES_NO
        plain_text.read(deck, lines, level)
    elif len(asking) > 1:
        raise tables.no_headings(table.place(asking[0]))


def _asking(table: Table) -> list[int]:
    return [n for n, cells in table.rows for cell in cells if cell.rstrip().endswith("?")]


def _as_text(table: Table) -> list[plain_text.Line]:
    """The lines of a sheet that uses one column only."""
    if len({i for _, cells in table.rows for i, cell in enumerate(cells) if cell}) != 1:
        return []
    return [
        (table.place(number), line)
        for number, cells in table.rows
        for line in "".join(cells).split("\n")
    ]


def _drop_list_marks(deck: Deck) -> None:
    for draft in deck.drafts:
        draft.drop_list_marks()
