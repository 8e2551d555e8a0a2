"""A table with a bluff question in each row."""

from itertools import pairwise

from voicegame.decks import columns
from voicegame.decks.columns import UNHEADED, Columns, card_name
from voicegame.decks.rows import Cell, Draft, Row, tidy
from voicegame.games.bluff.decks.labels import LISTS, SECTIONS, items
from voicegame.problem import Problem


def drafts(table: Columns) -> list[Draft]:
    rows = _questions(table)
    columns.insist_on_no_slip(rows)
    names = [card_name(row.text("card")) for row in rows]
    # Where a card's number is written in each of its rows, a blank cannot mean "as above".
    repeated = any(above == below != "" for above, below in pairwise(names))
    cards: list[Draft] = []
    for row, name in zip(rows, names, strict=True):
        same_section = cards and row.section == cards[-1][0].section
        above = card_name(cards[-1][0].text("card")) if same_section else ""
        apart = repeated or row.after_a_gap or row.text("picture")
        if above != "" and (name == above or (name == "" and not apart)):
            cards[-1].append(row)
        else:
            cards.append([row])
    columns.insist_on_new_names(cards, "kind")
    return cards


def _questions(table: Columns) -> list[Row]:
    if not (truth := table.one("truth", "answer")):
        raise Problem(f'{table.place}: no column is headed "Truth" or "Wahrheit". Add one.')
    layout = table.one("question") | table.one("picture") | truth
    for column in ("kind", "reveal", "source", "description"):
        layout |= table.one(column)
    lies = sorted(table.held["lie"] + table.held["lies"], key=lambda i: (table.names[i], i))
    layout |= dict.fromkeys(lies, "lie" if len(lies) > 1 else "lies")
    layout |= dict.fromkeys(table.held["also"], "also")
    rows: list[Row] = []
    for row in table.rows(layout, SECTIONS, "question", _items):
        row.cells["lie"] += row.cells.pop("lies", [])
        held = {c for c in (*layout.values(), "lie") if row.cells[c] and c != "kind"}
        for cell in row.cells[UNHEADED] if held else ():
            raise cell.wrong(
                "stands in a column without a heading. Move it, or give its column one. "
                "In CSV, put a text that holds the separator in double quotes."
            )
        if held and held <= {"lie", "also"} and rows and not row.after_a_gap:
            for column in held:
                rows[-1].cells[column] += row.cells[column]
        elif held:  # People number rows ahead, and fill them in later.
            rows.append(row)
    return rows


def _items(column: str, cell: Cell) -> list[str]:
    return items(cell) if column in LISTS else [tidy(cell.text)]
