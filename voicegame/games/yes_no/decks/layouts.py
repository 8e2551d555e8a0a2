"""Where one yes-no card ends and the next begins, in a table and in plain text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from voicegame.decks import columns, lines
from voicegame.decks.columns import IGNORED, UNHEADED, Columns, card_name
from voicegame.decks.headings import meaning
from voicegame.decks.lines import heading_of, is_listed, is_sentence, numbering
from voicegame.decks.rows import Cell, Row, level_of, tidy
from voicegame.decks.sheets import Sheet
from voicegame.locales.language import FOLDER
from voicegame.problem import Problem

_LONGEST_UNMARKED_CARD = 12


def of_a_table(table: Columns) -> list[Row]:
    asking = dict.fromkeys(_in_order(table), "question")
    layout = table.one("title") | asking
    rows = [*filter(_is_written, table.rows(layout, ["level"], "title", _items))]
    columns.insist_on_no_slip([] if any(row.section for row in rows) else rows)
    wide, marked = len(asking) > 1, any(row.text("card") or row.text("title") for row in rows)
    for above, row in pairwise(rows):  # A level that is stated again marks a card, as a gap does.
        row.after_a_gap |= bool(row.text("level") and not above.text("level"))
    unparted = not (marked or any(r.after_a_gap or r.cells["question"][1:] for r in rows[1:]))
    cards: list[Row] = []
    for row in rows:
        if cards and row.section is cards[-1].section and _goes_on(cards[-1], row, marked, wide):
            for column, cells in row.cells.items():
                cards[-1].cells[column] += cells
        elif marked and not (wide or row.text("card") or row.text("title")):
            raise Problem(f"{row.place}: this row belongs to no card. Give it a number or a title.")
        else:
            cards.append(row)
    cards = [card for card in cards if card.cells["question"]]  # People number rows ahead.
    for above, card in pairwise([] if wide else cards):
        begins = card.after_a_gap or card.text("title") or card.section is not above.section
        if card.text("card") and not (above.text("card") or begins or card.text("level")):
            raise Problem(f"{above.place}: this row may belong to the card below. Number it.")
    for card in cards:
        if unparted and len(rows) > 1 and len(card.cells["question"]) > _LONGEST_UNMARKED_CARD:
            raise Problem(
                f"{card.place}: nothing says where one card ends and the next begins. "
                'Add a column "Card" with their numbers, or an empty row between them.'
            )
        card.add("title", card.place, _title(card))
    columns.insist_on_new_names([] if wide else [[card] for card in cards], "title")
    return cards


def _in_order(table: Columns) -> list[int]:
    """Several columns of questions are "Question 1", "Question 2" and so on."""
    names = {index: table.names[index] for index in table.held["question"]}
    counted = {int(n[0]): i for i in names if (n := re.search(r"\d{1,6}", names[i]))}
    if len(counted) == len(names):
        return [counted[count] for count in sorted(counted)]
    if len({name.casefold() for name in names.values()}) > 1:
        raise table.twice(list(names), "question")
    return list(names)


def _items(column: str, cell: Cell) -> list[str]:
    """A cell may list a whole card, or wrap one question."""
    listed = [line for raw in cell.text.split("\n") if (line := tidy(raw))]
    several = all(map(is_listed, listed)) or sum("?" in line for line in listed) > 1
    return listed if several and column == "question" else [tidy(cell.text)]


def _is_written(row: Row) -> bool:
    """Refuses a row in which a question has gone astray, or whose level is none."""
    asked, names = row.cells["question"], row.cells["card"] + row.cells["title"]
    unfinished = not asked or not is_sentence(asked[-1].text)
    others = (row.cells[IGNORED] if unfinished else []) + ([] if asked else names)
    cut_off = row.cells[UNHEADED] if unfinished else []
    for cell in cut_off or [cell for cell in row.cells[UNHEADED] + others if "?" in cell.text]:
        raise cell.wrong(
            "stands outside the column of questions. Move it there, or give its column a heading. "
            "In CSV, put a question that holds the separator in double quotes."
        )
    return bool(level_of([row]) and (asked or names))


def _title(card: Row) -> str:
    return card.text("title") or card.text("card") * isinstance(card_name(card.text("card")), str)


def _goes_on(card: Row, row: Row, marked: bool, wide: bool) -> bool:
    if row.text("card"):
        return card_name(row.text("card")) == card_name(card.text("card"))
    title = _title(card)
    if wide or (row.text("title") not in ("", title) and (title or not card.text("card"))):
        return False
    level = meaning("level", card.text("level")) or card.section.get("level")
    same_level = meaning("level", row.text("level")) in (None, level)
    return marked or (same_level and not row.after_a_gap and len(row.cells["question"]) < 2)


def of_lines(sheet: Sheet) -> Iterator[Row]:
    """A question a line, and an empty line between cards."""
    written = lines.written(sheet.lines)
    gaps = {below - above for (above, line), (below, _) in pairwise(written) if "?" in line.text}
    blocks = list(lines.paragraphs(written, 2 if len(gaps) > 1 and min(gaps) == 2 else 1))
    section, title, own_level = columns.section_of(sheet.name, ["level"], FOLDER), "", None
    for block in blocks:
        card, count = None, 0
        for index, (place, text) in enumerate(block):
            heading = heading_of(text)
            if heading is None and not card and _is_title(block, index, block is blocks[-1], title):
                heading = text.removesuffix(":")
            count, before = (numbering(text)[0], count) if heading is None else (count, count)
            if card and (heading is not None or count == 1 < before):
                yield card
                card = None
            if heading is None:
                if not card:
                    card = Row(place, {"level": own_level} if own_level else section)
                    card.add("title", place, title)
                    title, own_level = "", None
                card.add("question", place, text)
                continue
            name, own_level = lines.title_and_level(Cell(place, heading))
            if own_level and not name:
                # A title right above a level is the card's; one further up is the deck's.
                section, name, own_level = {"level": own_level}, title if index else "", None
            title = name
        if card:
            yield card


def _is_title(block: list[Cell], index: int, in_the_last: bool, title: str) -> bool:
    """Whether a line above a card's questions names the card, though nothing marks it."""
    text = block[index].text
    if text.endswith(":") and not title:
        return True
    if is_sentence(text) or lines.without_bullet(text) != text:
        return False
    below = block[index + 1].text if index + 1 < len(block) else ""
    if not (below or in_the_last) or (below and heading_of(below) is not None):
        return True
    if is_listed(below):
        # "1. Pirates" above bullets is a title, but above "2." it is the first question.
        return not (numbering(text)[1] and numbering(below)[1])
    if title or numbering(text)[1] or not all(is_sentence(t) for _, t in block[index + 1 :]):
        return False
    advice = 'Put "#" before a title, or "?" after a question.'
    raise block[index].wrong(f"may be a title or a question. {advice}")
