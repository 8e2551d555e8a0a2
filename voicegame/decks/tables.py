"""Gathers a table's rows into cards, be it CSV or a sheet of a workbook."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from voicegame.decks import headings
from voicegame.decks.columns import Columns, Table
from voicegame.decks.drafts import (
    Deck,
    Draft,
    Place,
    is_listed,
    is_sentence,
    quoted,
    stated_level,
    tidy,
)
from voicegame.decks.headings import Column
from voicegame.problem import Problem
from voicegame.rules.cards import Level

NO_RESULT = "#N/A"
_ERROR = re.compile(r"#[A-ZÄÖÜ/0]{2,12}[!?]|#N/?[AV]|(?i:n/a|nan)|Err:\d+")
_CARD_NUMBER = re.compile(r"(?:(\w+\.?) |#)?(\d{1,9}(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})?)[.):]?")
_LONGEST_UNMARKED_CARD = 12


class _Entry(NamedTuple):
    place: Place
    card: float | str
    title: str
    level: Level | None
    questions: list[str]
    after_a_gap: bool
    """An empty row, or rows that left the level out where this one states it again."""


def no_headings(place: Place) -> Problem:
    return Problem(
        f'{place}: no column is headed "Question" or "Frage". '
        'Put a row of headings above the cards, such as "Card, Level, Question".'
    )


def came_before(place: Place, card: float | str, earlier: Place) -> Problem:
    name = quoted(card) if isinstance(card, str) else f"{card:.10g}"
    return Problem(
        f"{place}: card {name} came before, in {earlier.rpartition(', ')[2]}. "
        "Move its rows together, or give this card a number of its own."
    )


def read(deck: Deck, table: Table, columns: Columns, level: Level | None = None) -> None:
    table.spread_merged_cells(columns.row, [columns.level])
    entries = list(_entries(table, columns))
    marked = any(entry.card != "" or entry.title for entry in entries)
    insist_on_no_slip_among_numbers([(entry.place, entry.card) for entry in entries])
    first = len(deck.drafts)
    seen: dict[object, Place] = {}
    draft: Draft | None = None
    card: float | str = ""
    for entry in entries:
        if not entry.questions and entry.card == "" and not entry.title:
            draft, level = None, entry.level
            continue
        if not draft or _begins_a_card(entry, draft, card, marked, len(columns.questions) > 1):
            card = entry.card
            title = entry.title or (card if isinstance(card, str) else "")
            draft = deck.begin(entry.place, title, entry.level or level)
            if marked and len(columns.questions) == 1:
                _insist_on_a_new_name(seen, entry, draft)
        elif entry.level and draft.level and entry.level is not draft.level:
            raise Problem(
                f"{entry.place}: this row says {entry.level}, but its card began as {draft.level}. "
                "Give a card one level, or give this row a card number of its own."
            )
        draft.level = draft.level or entry.level
        draft.title = draft.title or entry.title
        for question in entry.questions:
            draft.ask(entry.place, question)
    if not marked and all(len(e.questions) < 2 and not e.after_a_gap for e in entries[1:]):
        _insist_on_short_cards(deck.drafts[first:], len(entries))


def _begins_a_card(entry: _Entry, draft: Draft, card: object, marked: bool, wide: bool) -> bool:
    if entry.card != "":
        return entry.card != card
    if wide or (entry.title and entry.title != draft.title and (draft.title or card == "")):
        return True
    if marked:
        return False
    return entry.after_a_gap or len(entry.questions) > 1 or entry.level not in (None, draft.level)


def _insist_on_a_new_name(seen: dict[object, Place], entry: _Entry, draft: Draft) -> None:
    if entry.card == "" and not entry.title:
        raise Problem(f"{entry.place}: this row belongs to no card. Give it a number or a title.")
    # Each level may count its cards from one.
    earlier = seen.setdefault((entry.card, draft.title, draft.level), entry.place)
    if earlier != entry.place and entry.questions:
        raise came_before(entry.place, draft.title or entry.card, earlier)


def insist_on_no_slip_among_numbers(rows: list[tuple[Place, float | str]]) -> None:
    """Where each row repeats its card's number, a lone "1?" or "l" would split a card."""
    cards = [card for _, card in rows]
    if "" in cards or not any(isinstance(a, float) and a == b for a, b in pairwise(cards)):
        return
    counts = Counter(cards)
    for place, card in rows:
        if isinstance(card, str) and counts[card] == 1:
            raise Problem(
                f"{place}: {quoted(card)} stands among the numbers of cards. "
                "Write the number of the card that this row belongs to."
            )


def _insist_on_short_cards(drafts: list[Draft], rows: int) -> None:
    for draft in drafts:
        if rows > 1 and len(draft.questions) > _LONGEST_UNMARKED_CARD:
            raise Problem(
                f"{draft.place}: nothing says where one card ends and the next begins. "
                'Add a column "Card" with their numbers, or an empty row between them.'
            )


def _entries(table: Table, columns: Columns) -> Iterator[_Entry]:
    ours = [columns.card, columns.title, columns.level, *columns.questions]
    headed = len(columns.headed)
    gap, last_level = False, ""
    for number, cells in table.rows[columns.row + 1 :]:
        place, width = table.place(number), len(cells)
        card, title, level, *asked = [cells[i] if i is not None and i < width else "" for i in ours]
        questions = [question for cell in asked if cell for question in _questions(place, cell)]
        if len(questions) != 1 or questions[0][-1] != "?" or width > headed:
            if _repeats_the_headings(questions):
                gap = True
                continue
            _insist_on_no_stray_question(place, cells, columns, questions)
        if not questions and not level and headings.level(card or title):
            card, title, level = "", "", card or title
        entry = _Entry(
            place,
            card_name(value(place, card)) if card else "",
            value(place, title) if title else "",
            stated_level(place, value(place, level)) if level else None,
            questions,
            gap or (bool(level) and not last_level),
        )
        last_level = level
        gap = not (questions or entry.level or entry.title or entry.card != "")
        if not gap:
            yield entry


def _questions(place: Place, cell: str) -> list[str]:
    """A cell may list a whole card, or wrap one question."""
    if "\n" in cell:
        lines = [line for raw in cell.split("\n") if (line := tidy(raw))]
        if all(map(is_listed, lines)) or sum("?" in line for line in lines) > 1:
            return lines
    text = value(place, cell)
    return [text] if text else []


def value(place: Place, cell: str) -> str:
    if _ERROR.fullmatch(text := tidy(cell)):
        raise Problem(
            f"{place}: a cell holds {text}, or a formula that has no result. "
            "Type its value in, or mend the formula and save the file again."
        )
    return text if text.strip("-–—") else ""  # People put a dash for "nothing".


@lru_cache(maxsize=1)
def card_name(text: str) -> float | str:
    """The number in "1", "1.0" and "Karte 1", or else the card's name."""
    number = _CARD_NUMBER.fullmatch(unicodedata.normalize("NFKC", text))
    if number and (not number[1] or headings.column(number[1]) in (Column.CARD, Column.NUMBER)):
        return float(number[2].replace(",", "."))
    return text


def _repeats_the_headings(questions: list[str]) -> bool:
    """Also true of a row that explains them: "(text)"."""
    return bool(questions) and all(
        headings.column(text) is Column.QUESTION
        or (text[0] + text[-1] in ("()", "[]") and "?" not in text)
        for text in questions
    )


def _insist_on_no_stray_question(
    place: Place, cells: list[str], columns: Columns, asked: list[str]
) -> None:
    unfinished = not asked or not is_sentence(asked[-1])
    for index, cell in enumerate(cells):
        if index in columns.questions or not (text := cell.strip()):
            continue
        may_ask = index in (columns.card, columns.title) and bool(asked)
        cut_off = index > max(columns.headed) and unfinished
        if cut_off or ("?" in text and not may_ask and (unfinished or index not in columns.headed)):
            raise Problem(
                f"{place}: {quoted(tidy(text))} stands outside the column of questions. "
                "Move it there, or give its column a heading. "
                "In CSV, put a question that holds the separator in double quotes."
            )
