"""A table with a bluff question in each row."""

import re
from itertools import pairwise

from voicegame.decks.columns import IGNORED, UNHEADED, Columns, card_name, insist_on_sound_names
from voicegame.decks.rows import Draft, Row
from voicegame.games.bluff.decks.labels import SECTIONS, items

_COUNTED = re.compile(r"(?:\w+ )?\(?([A-Fa-f1-6])[).]?")


def drafts(table: Columns) -> list[Draft]:
    rows, cards = _questions(table), list[Draft]()
    # Where a card's number is written in each of its rows, a blank cannot mean "as above".
    repeated = any(above == below != "" for above, below in pairwise(map(card_name, rows)))
    for row in rows:
        above = card_name(cards[-1][0]) if cards and row.section == cards[-1][0].section else ""
        apart = repeated or row.after_a_gap or row.text("picture")
        if above == "" or card_name(row) not in (above, above if apart else ""):
            cards.append([])
        cards[-1].append(row)
    insist_on_sound_names(rows, [card[0] for card in cards])
    return cards


def options(table: Columns) -> dict[int, str]:
    """The columns of multiple choice: "Option A", "Answer 1" or only "A". Each with that mark."""
    marks = {i: m[1] for i, name in enumerate(table.names) if (m := _COUNTED.fullmatch(name))}
    lettered = (i for i in table.held[None] if marks.get(i, "").isalpha())
    counted = [index for index in (*table.held["answer"], *lettered) if index in marks]
    return {i: marks.get(i, "") for i in table.held["options"] + counted * (len(counted) > 1)}


def _questions(table: Columns) -> list[Row]:
    choice, rows = options(table), list[Row]()
    table.held["answer"] = [index for index in table.held["answer"] if index not in choice]
    if not (layout := table.one("truth", "answer")) and not choice:
        raise table.row.wrong('no column is headed "Truth" or "Wahrheit". Add one.')
    for column in ("question", "picture", "kind", "reveal", "source", "description"):
        layout |= table.one(column)
    lies = sorted(table.held["lie"] + table.held["lies"], key=lambda i: (table.names[i], i))
    layout |= dict.fromkeys(lies, "lie" if lies[1:] else "lies")
    layout |= dict.fromkeys(table.held["also"], "also")
    layout |= {i: mark or "options" for i, mark in choice.items()}
    for row in table.rows(layout, SECTIONS, "question", items):
        row.cells["lies"] += row.cells.pop("lie", [])
        for mark in filter(row.text, sorted(filter(None, choice.values()))):
            row.add("options", row.place, f"{mark}) {row.text(mark).removeprefix(f'{mark}) ')}")
        held = {c for c in (*layout.values(), "lies") if row.cells[c] and c != "kind"}
        for cell in row.cells[UNHEADED] if held else ():
            advice = "Give it one. In CSV, put a text that holds the separator in double quotes."
            raise cell.wrong(f"stands in a column without a heading. {advice}")
        if row.text("truth") in [*"ABCD"] and row.cells[IGNORED][1:] and not (lies or choice):
            raise row.cells["truth"][0].wrong('names an option. Head these "Option A" and so on.')
        own = {c for c in held if not rows or c == "question" or row.text(c) != rows[-1].text(c)}
        if rows and own and own <= {"lies", "also"} and not row.after_a_gap:
            for column in own:
                rows[-1].cells[column] += row.cells[column]
        elif held:  # People number rows ahead, and fill them in later.
            rows.append(row)
    return rows
