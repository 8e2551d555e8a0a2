"""Makes yes-no cards of a deck's rows, checks them and shows them."""

import re
from collections.abc import Iterator
from pathlib import Path

from voicegame.decks.card_format import CardFormat, Fit
from voicegame.decks.columns import Columns
from voicegame.decks.lines import without_marks
from voicegame.decks.rows import Cell, Draft, level_of
from voicegame.decks.sheets import Sheet
from voicegame.games.yes_no.cunning import templates
from voicegame.games.yes_no.cunning.nouns import KINDS
from voicegame.games.yes_no.decks import layouts, review
from voicegame.games.yes_no.rules.cards import Card, FollowUp
from voicegame.rules.players import Level

_MOST_QUESTIONS = 50
_FOLLOW_UP = re.compile(r"([0-9]{1,3})([^:{]*): *(.+)")


class YesNoCards(CardFormat[Card]):
    card_keys = ("level", "title", "questions", "teen", "spare", "follow_ups")
    list_keys = ("questions", "spare", "follow_ups")
    flag_keys = ("teen",)
    needs = ({"question"},)
    no_headings = (
        'no column is headed "Question" or "Frage". Put a row of headings above the cards, '
        'such as "Card, Level, Question", or "Question, Truth" for bluff.'
    )
    warnings = staticmethod(review.warnings)

    def fit(self, sheet: Sheet, columns: Columns | None) -> Fit:
        return Fit.USUAL if columns or sheet.is_prose else Fit.NONE

    def drafts(self, sheet: Sheet, columns: Columns | None) -> Iterator[Draft]:
        for row in layouts.of_a_table(columns) if columns else layouts.of_lines(sheet):
            row.cells["questions"] = without_marks(row.cells["question"])
            yield [row]

    def card(self, draft: Draft, deck: Path) -> Card:
        (row,) = draft
        if not (questions := tuple(text for _, text in row.cells["questions"])):
            raise row.wrong('this card needs a list of texts: questions = ["One?"]')
        if len(questions) > _MOST_QUESTIONS:
            raise row.wrong(f"this card has more than {_MOST_QUESTIONS} questions. Split it.")
        level, count = level_of(draft), len(questions)
        if (teen := bool(row.text("teen"))) and level is Level.CHILD:
            raise row.wrong('a card for teens is an adult\'s. Write: level = "adult"')
        stated = "spare" in row.cells  # An empty list says that every question is needed.
        spare = tuple(_spare(c, count) for c in row.cells["spare"]) if stated else None
        own = tuple(_follow_up(cell, count) for cell in row.cells["follow_ups"])
        return Card(level, questions, row.text("title"), teen, spare, own)

    def text_of(self, card: Card) -> str:
        return "\n".join(card.questions)

    def identity(self, card: Card) -> tuple[str, ...]:
        return card.level, *card.questions

    def as_json(self, card: Card) -> dict[str, object]:
        return {"level": card.level, "teen": card.teen, "questions": card.questions}

    def as_lines(self, card: Card) -> list[str]:
        lines = [f"{card.title} ({'teen' if card.teen else card.level})".strip()]
        for prompt in card.script:
            lines += [prompt.text]
            lines += (f"   {', '.join(own.kinds)}: {own.text}" for own in prompt.follow_ups)
        return lines


def _spare(cell: Cell, questions: int) -> int:
    if cell.text not in map(str, range(2, questions + 1)):
        raise cell.wrong(f"cannot be spare. Write numbers of questions, from 2 to {questions}.")
    return int(cell.text)


def _follow_up(cell: Cell, questions: int) -> FollowUp:
    if not (found := _FOLLOW_UP.fullmatch(cell.text)):
        raise cell.wrong('needs the number of its question. Write: "2 animal: Does {the} bite?"')
    after, kinds = int(found[1]), tuple(re.findall(r"\w+", found[2].lower()))
    if not 0 < after < questions:
        raise cell.wrong(f"must follow one of the questions 1 to {questions - 1}.")
    for kind in (kind for kind in kinds if kind not in KINDS):
        raise cell.wrong(f"names the kind {kind}. Choose from: {', '.join(KINDS)}.")
    if (slot := templates.unknown_slot(found[3])) is not None:
        raise cell.wrong(f"has {{{slot}}}. Use {{echo}}, {{misheard}}, {{the}} or {{any}}.")
    return FollowUp(after, kinds or KINDS, found[3])
