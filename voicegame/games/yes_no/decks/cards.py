"""Makes yes-no cards of a deck's rows, checks them and shows them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from types import MappingProxyType

from voicegame.decks.card_format import CardFormat, Fit, Seen
from voicegame.decks.columns import Columns
from voicegame.decks.lines import without_list_marks
from voicegame.decks.rows import Draft, level_of
from voicegame.decks.sheets import Sheet
from voicegame.games.yes_no.decks import follow_ups, layouts, review
from voicegame.games.yes_no.rules.cards import Card
from voicegame.locales.language import Language
from voicegame.problem import Problem
from voicegame.rules.players import Level

_MOST_QUESTIONS = 50


class YesNoCards(CardFormat[Card]):
    card_keys = ("level", "title", "questions", "teen", "spare", "follow_ups")
    list_keys = MappingProxyType(
        {"questions": "question", "spare": "spare", "follow_ups": "follow_up"}
    )
    flag_keys = ("teen",)
    needs = ({"question"},)
    no_headings = (
        'no column is headed "Question" or "Frage". '
        'Put a row of headings above the cards, such as "Card, Level, Question", '
        'or "Question, Truth" for bluff.'
    )
    groups = tuple(Level)

    def fit(self, sheet: Sheet, columns: Columns | None) -> Fit:
        return Fit.USUAL if columns or sheet.is_prose else Fit.NONE

    def drafts(self, sheet: Sheet, columns: Columns | None) -> Iterator[Draft]:
        for row in layouts.of_a_table(columns) if columns else layouts.of_lines(sheet):
            row.cells["question"] = without_list_marks(row.cells["question"])
            yield [row]

    def card(self, draft: Draft, deck: Path) -> Card:
        (row,) = draft
        if not (questions := tuple(text for _, text in row.cells["question"])):
            raise Problem(f'{row.place}: this card needs a list of texts: questions = ["One?"]')
        if len(questions) > _MOST_QUESTIONS:
            too_many = f"this card has more than {_MOST_QUESTIONS} questions"
            raise Problem(f"{row.place}: {too_many}. Split it into several cards.")
        level, count = level_of(draft), len(questions)
        if (teen := bool(row.text("teen"))) and level is Level.CHILD:
            raise Problem(f'{row.place}: a card for teens is an adult\'s. Write: level = "adult"')
        stated = "spare" in row.cells  # An empty list says that every question is needed.
        spare = tuple(follow_ups.spare(c, count) for c in row.cells["spare"]) if stated else None
        own = tuple(follow_ups.read(cell, count) for cell in row.cells["follow_up"])
        return Card(level, questions, row.text("title"), teen, spare, own)

    def text_of(self, card: Card) -> str:
        return "\n".join(card.questions)

    def identity(self, card: Card) -> tuple[str, ...]:
        return card.level, *card.questions

    def group_of(self, card: Card) -> str:
        return card.level

    def as_json(self, card: Card) -> dict[str, object]:
        return {"level": card.level, "teen": card.teen, "questions": card.questions}

    def as_lines(self, card: Card) -> list[str]:
        lines = [f"{card.title} ({'teen' if card.teen else card.level})".strip()]
        for prompt in card.script:
            lines += [
                prompt.text,
                *(f"   {', '.join(f.kinds)}: {f.text}" for f in prompt.follow_ups),
            ]
        return lines

    def warnings(
        self, draft: Draft, card: Card, spoken: Sequence[Language], seen: Seen
    ) -> Iterator[str]:
        return review.warnings(draft[0], spoken, seen)
