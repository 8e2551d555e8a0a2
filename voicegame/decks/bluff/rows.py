"""A table with a bluff question in each row, be it CSV or a sheet of a workbook."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from voicegame.decks import columns, headings, tables
from voicegame.decks.bluff import lists
from voicegame.decks.columns import HeadingRow, Table
from voicegame.decks.drafts import Deck, Place, Riddle, quoted, tidy
from voicegame.decks.headings import Column
from voicegame.problem import Problem
from voicegame.rules.bluff.cards import Kind
from voicegame.rules.cards import Level
from voicegame.rules.games import GameName

_ONE_EACH = (Column.QUESTION, Column.REVEAL, Column.SOURCE, Column.PICTURE, Column.DESCRIPTION)
_OF_THE_CARD = (Column.CARD, Column.LEVEL, Column.KIND)

_Layout = list[tuple[int, Column]]


class _Entry(NamedTuple):
    card: float | str
    riddle: Riddle
    after_a_gap: bool


def recognises(table: Table, asked: GameName | None) -> bool:
    if not (found := columns.bluff_heading_row(table.rows)):
        return False
    named = {headings.bluff_column(tidy(cell)) for cell in table.rows[found[0]][1]}
    plainly = named & columns.ANSWERING != {Column.ANSWER}
    return plainly or asked is GameName.BLUFF or not columns.heading_row(table.rows)


def heading_place(table: Table) -> Place | None:
    found = columns.bluff_heading_row(table.rows)
    return table.place(table.rows[found[0]][0]) if found else None


def read(deck: Deck, table: Table, level: Level | None = None, kind: Kind | None = None) -> None:
    entries = list(_entries(table, level, kind))
    lists.unmark_questions([entry.riddle for entry in entries])
    tables.insist_on_no_slip_among_numbers([(entry.riddle.place, entry.card) for entry in entries])
    # Where a card's number is written in each of its rows, a blank cannot mean "as above".
    repeated = any(above.card == below.card != "" for above, below in pairwise(entries))
    seen: dict[object, Place] = {}
    card: float | str = ""
    section = level, kind
    for entry in entries:
        if section != (section := (entry.riddle.level, entry.riddle.kind)):
            card = ""
        apart = repeated or entry.after_a_gap or entry.riddle.all(Column.PICTURE)
        joins = card != "" and (entry.card == card or (entry.card == "" and not apart))
        if not joins and (card := entry.card) != "":
            _insist_on_a_new_name(seen, entry)
        deck.add(entry.riddle, on_the_last_card=joins)


def _insist_on_a_new_name(seen: dict[object, Place], entry: _Entry) -> None:
    card, riddle, _ = entry
    # Each level and each kind may count its cards from one.
    stated = [text for column in _OF_THE_CARD for _, text in riddle.all(column)]
    name = (card, riddle.level, riddle.kind, *stated)
    if (earlier := seen.setdefault(name, riddle.place)) != riddle.place:
        raise tables.came_before(riddle.place, card, earlier)


def _layout(row: HeadingRow) -> _Layout:
    if (truth := row.only(Column.TRUTH, Column.ANSWER)) is None:
        raise Problem(f'{row.place}: no column is headed "Truth" or "Wahrheit". Add one.')
    # In German, "Kind" is a level.
    for index in list(row.held[Column.KIND]):
        if headings.level(row.names[index]) and columns.holds_levels(row.cells(index)):
            row.held[Column.KIND].remove(index)
            row.held[Column.LEVEL].append(index)
    found = [(row.only(column), column) for column in (*_ONE_EACH, Column.KIND)]
    found += [(truth, Column.TRUTH), (row.card(), Column.CARD), (row.level(), Column.LEVEL)]
    lies = sorted(row.held[Column.LIE] + row.held[Column.LIES], key=lambda i: (row.names[i], i))
    found += [(index, Column.LIE if len(lies) > 1 else Column.LIES) for index in lies]
    found += [(index, Column.ALSO) for index in row.held[Column.ALSO]]
    return [(index, column) for index, column in found if index is not None]


def _entries(table: Table, level: Level | None, kind: Kind | None) -> Iterator[_Entry]:
    top, _ = columns.bluff_heading_row(table.rows) or (0, 0)
    row = HeadingRow(table, top, headings.bluff_column)
    layout = _layout(row)
    table.spread_merged_cells(top, [i for i, column in layout if column in _OF_THE_CARD])
    known = row.headed | {index for index, _ in layout} | set(range(min(row.headed)))
    above: Riddle | None = None
    for number, cells in table.rows[top + 1 :]:
        place = table.place(number)
        written = [(c, cells[i]) for i, c in layout if i < len(cells) and cells[i].strip(" -–—")]
        if not written or _repeats_the_headings(written):
            above = None
            continue
        _insist_on_no_stray_cell(place, cells, known)
        name = tidy(written[0][1])
        if _heads_a_section(written) and (headings.level(name) or headings.kind(name)):
            above, level, kind = None, headings.level(name) or level, headings.kind(name) or kind
            continue
        held = {column for column, _ in written}.difference(_OF_THE_CARD)
        if above and held and held <= {Column.LIE, Column.LIES, Column.ALSO}:
            _note(above, place, [(column, cell) for column, cell in written if column in held])
        elif held:  # People number rows ahead, and fill them in later.
            riddle = Riddle(place, level, kind)
            _note(riddle, place, written)
            named = riddle.parts.pop(Column.CARD, None)
            yield _Entry(tables.card_name(named[0].text) if named else "", riddle, not above)
            above = riddle


def _heads_a_section(written: list[tuple[Column, str]]) -> bool:
    return len(written) == 1 and written[0][0] in (*_OF_THE_CARD, Column.QUESTION)


def _note(riddle: Riddle, place: Place, written: list[tuple[Column, str]]) -> None:
    for column, cell in written:
        text = tables.value(place, cell)
        several = column in (Column.LIES, Column.ALSO)
        for item in lists.items(place, cell) if several else [text]:
            riddle.note(place, Column.LIE if column is Column.LIES else column, item)


def _repeats_the_headings(written: list[tuple[Column, str]]) -> bool:
    """Also true of a row that explains them: "(text)"."""
    texts = [tidy(cell) for column, cell in written if column in (Column.QUESTION, Column.TRUTH)]
    return len(written) > 1 < len(texts) and all(
        headings.bluff_column(text) or (text[:1] + text[-1:] in ("()", "[]") and "?" not in text)
        for text in texts
    )


def _insist_on_no_stray_cell(place: Place, cells: list[str], known: set[int]) -> None:
    for index, cell in enumerate(cells):
        if index not in known and (text := tidy(cell).strip("-–—")):
            raise Problem(
                f"{place}: {quoted(text)} stands in a column without a heading. Move it, or give "
                "its column one. In CSV, put a text that holds the separator in double quotes."
            )
