"""Where one yes-no card ends and the next begins, in a table and in plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from voicegame.decks.columns import IGNORED, UNHEADED, Columns, card_name, insist_on_sound_names
from voicegame.decks.headings import after_card_number, is_sentence, meaning
from voicegame.decks.lines import EDGE, Line, numbering, unlisted
from voicegame.decks.rows import Cell, Row, level_of, section_of, tidy, title_and_level
from voicegame.decks.sheets import Sheet
from voicegame.locales.language import FOLDER

_LONGEST_UNMARKED_CARD = 12


def of_a_table(table: Columns) -> list[Row]:
    wide, cards = len(asking := _in_order(table)) > 1, list[Row]()
    layout = table.one("title") | dict.fromkeys(asking, "question")
    rows = [*filter(_is_written, table.rows(layout, ["level"], "title", _items))]
    marked = any(row.text("card") or row.text("title") for row in rows)
    for above, row in pairwise(rows):  # A level that is stated again marks a card, as a gap does.
        row.after_a_gap |= bool(row.text("level") and not above.text("level"))
    unparted = not (marked or any(r.after_a_gap or r.cells["question"][1:] for r in rows[1:]))
    for row in rows:
        if cards and row.section is cards[-1].section and _goes_on(cards[-1], row, marked, wide):
            for column, cells in row.cells.items():
                cards[-1].cells[column] += cells
        elif marked and not (wide or row.text("card") or row.text("title")):
            raise row.wrong("this row belongs to no card. Give it a number or a title.")
        else:
            cards.append(row)
    cards = [card for card in cards if card.cells["question"]]  # People number rows ahead.
    for above, card in pairwise([] if wide else cards):
        begins = card.after_a_gap or card.text("title") or card.section is not above.section
        if card.text("card") and not (above.text("card") or begins or card.text("level")):
            raise above.wrong("this row may belong to the card below. Number it.")
    for card in cards:
        if unparted and len(rows) > 1 and len(card.cells["question"]) > _LONGEST_UNMARKED_CARD:
            advice = 'Add a column "Card" with their numbers, or an empty row between them.'
            raise card.wrong(f"nothing says where one card ends and the next begins. {advice}")
        card.add("title", card.place, _title(card))
    insist_on_sound_names([] if any(row.section for row in rows) else rows, [] if wide else cards)
    return cards


def _in_order(table: Columns) -> list[int]:
    """Several columns of questions are "Question 1", "Question 2" and so on, or follow-ups."""
    names = {index: table.names[index] for index in table.held["question"]}
    counted = {int(n[0]): i for i in names if (n := re.search(r"\d{1,6}", names[i]))}
    if len(counted) < len(names) and len({name.casefold() for name in names.values()}) > 1:
        table.one("question")  # Refuses them.
    asking = [counted[count] for count in sorted(counted)] if len(counted) == len(names) else names
    follow_ups = (i for i in table.held[None] if meaning("lead", table.names[i]) == "follow_up")
    return [*asking, *follow_ups]


def _items(cell: Cell, column: str) -> list[str]:
    """A cell may list a whole card, or wrap one question."""
    lines = [line for raw in cell.text.split("\n") if (line := tidy(raw))]
    several = all(unlisted(line) != line for line in lines) or sum("?" in x for x in lines) > 1
    return lines if several and column == "question" else [tidy(cell.text)]


def _is_written(row: Row) -> bool:
    """Refuses a row in which a question has gone astray, or whose level is none."""
    asked, names = row.cells["question"], row.cells["card"] + row.cells["title"]
    unfinished = not asked or not is_sentence(asked[-1].text)
    others = row.cells[UNHEADED] + row.cells[IGNORED] * unfinished + names * (not asked)
    for cell in row.cells[UNHEADED] * unfinished + [cell for cell in others if "?" in cell.text]:
        advice = "Move it there. In CSV, put a question that holds the separator in double quotes."
        raise cell.wrong(f"stands outside the column of questions. {advice}")
    return bool(level_of([row]) and (asked or names))


def _title(card: Row) -> str:
    return card.text("title") or card.text("card") * isinstance(card_name(card), str)


def _goes_on(card: Row, row: Row, marked: bool, wide: bool) -> bool:
    if row.text("card"):
        return card_name(row) == card_name(card)
    title = _title(card)
    if wide or (row.text("title") not in ("", title) and (title or not card.text("card"))):
        return False
    level = meaning("level", card.text("level")) or card.section.get("level")
    same_level = meaning("level", row.text("level")) in (None, level)
    return marked or (same_level and not row.after_a_gap and len(row.cells["question"]) < 2)


def of_lines(sheet: Sheet) -> Iterator[Row]:
    """A question a line, and an empty line between cards."""
    lines = [x for x in sheet.lines if not x.sent or x.heading is not None or "?" in x.text]
    section, spacing = section_of(sheet.names, ["level"], FOLDER), _spacing(lines)
    card, title, level, count = None, "", "", 0
    for index, line in enumerate(lines):
        within = card is not None and line.gap <= spacing
        after = lines[index + 1 : index + _LONGEST_UNMARKED_CARD] or [EDGE] * bool(line.label)
        below = [*takewhile(lambda other: other.gap <= spacing, after)]
        heading = _heading(line, below, within, bool(title)) if after else line.heading
        if after == [EDGE] and heading and meaning("level", heading):
            raise Cell(line.place, line.text).wrong("has no card below it. Put levels above cards.")
        nested = within and line.mark.startswith(" ")
        before, count = count, count if nested or heading is not None else numbering(line.text)[0]
        if card and (not within or heading is not None or count == 1 < before):
            yield card
            card = None
        if heading is None:
            if not card:
                card = Row(line.place, {"level": level} if level else section)
                card.add("title", line.place, title)
                title, level = "", ""
            card.add("question", line.place, line.text)
        elif heading:
            name, named = title_and_level(Cell(line.place, heading))
            # A title right above a level is the card's; one further up is the deck's.
            section = {"level": named} if named and not name else section
            title, level = name or title * (line.gap <= spacing and bool(named)), named or level
    yield from [card] if card else []


def _spacing(lines: Sequence[Line]) -> int:
    """One if the questions of a card stand apart, as some editors and loose lists have them."""
    gaps = [below.gap for line, below in pairwise(lines) if "?" in line.text]
    starts = sum(bool(line.heading) or numbering(line.text)[0] == 1 for line in lines)
    parted = len({*gaps}) > 1 or len(gaps) < starts * _LONGEST_UNMARKED_CARD
    return int(parted and min(gaps, default=0) == 1)


def _heading(line: Line, below: Sequence[Line], within: bool, titled: bool) -> str | None:
    """A line above a card's questions may name the card, though nothing marks it."""
    if line.heading is None and after_card_number(line.text):
        raise Cell(line.place, line.text).wrong("has a card's number. Give that its own line.")
    if line.heading is not None or is_sentence(text := line.text):
        return line.heading
    if line.bold or (text.endswith(":") and not (titled or within)):
        return text.removesuffix(":")
    if within or line.mark.endswith("-"):
        return None
    if not below or below[0].heading is not None or below[0].mark:
        # "1. Pirates" above bullets is a title, but above "2." it is the first question.
        return None if below and below[0].mark == line.mark != "" else text.removesuffix(":")
    if titled or line.mark or not all(is_sentence(other.text) for other in below):
        return None
    advice = 'Put "#" before a title, or "?" after a question.'
    raise Cell(line.place, text).wrong(f"may be a title or a question. {advice}")
