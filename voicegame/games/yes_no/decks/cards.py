"""Makes yes-no cards of a deck's rows, checks them and shows them."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from voicegame.decks.card_format import CardFormat, Fit, Seen
from voicegame.decks.columns import Columns
from voicegame.decks.lines import without_list_marks
from voicegame.decks.rows import Draft, level_of
from voicegame.decks.sheets import Sheet
from voicegame.games.yes_no.decks import layouts
from voicegame.games.yes_no.rules.cards import Card
from voicegame.locales.language import Language
from voicegame.problem import Problem
from voicegame.rules.players import Level
from voicegame.rules.words import split

_MOST_QUESTIONS = 50
_LONG_QUESTION = 80
"""Characters. Our longest have 58 and take up to 3.6 s: python -m benchmarks.questions"""
_SHORT_PROD = 3
"""Words. "Really?" and "Are you sure?" are asked twice on purpose."""
_NEARLY_THE_NAME = re.compile(r"(?!\{name\})[{\[<] ?(?i:name) ?[}\]>]")


class YesNoCards(CardFormat[Card]):
    card_keys = ("level", "title", "questions")
    list_keys = MappingProxyType({"questions": "question"})
    needs = ({"question"},)
    no_headings = (
        'no column is headed "Question" or "Frage". '
        'Put a row of headings above the cards, such as "Card, Level, Question".'
    )
    groups = tuple(Level)
    template_columns = ("card", "level", "title", "question")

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
        return Card(level_of(draft), questions, row.text("title"))

    def text_of(self, card: Card) -> str:
        return "\n".join(card.questions)

    def identity(self, card: Card) -> tuple[str, ...]:
        return card.level, *card.questions

    def group_of(self, card: Card) -> str:
        return card.level

    def as_json(self, card: Card) -> dict[str, object]:
        return {"level": card.level, "questions": card.questions}

    def as_lines(self, card: Card) -> list[str]:
        return [f"{card.title} ({card.level})".strip(), *card.questions]

    def warnings(
        self, draft: Draft, card: Card, spoken: Sequence[Language], seen: Seen
    ) -> Iterator[str]:
        (row,), wording = draft, tuple(map(split, card.questions))
        if wording in seen:
            yield f"{row.place}: this card is a duplicate of {seen[wording]}."
            return
        seen[wording] = row.place
        if len(wording) == 1:
            yield f"{row.place}: this card has only one question."
        for index, (cell, words) in enumerate(zip(row.cells["question"], wording, strict=True)):
            if len(words) > _SHORT_PROD and words in wording[:index]:
                yield cell.remark("is a duplicate within its card.")
            for word in [w for w in words if any(s.vocabulary.forbidden_word(w) for s in spoken)][
                :1
            ]:
                yield cell.remark(
                    f'holds the forbidden word "{word}". Its echo may pass for a foul.'
                )
            if len(cell.text) > _LONG_QUESTION:
                yield cell.remark(
                    f"is too long to say in five seconds: {_LONG_QUESTION} letters fit."
                )
            if nearly := _NEARLY_THE_NAME.search(cell.text):
                yield cell.remark(
                    f"reads {nearly[0]} out as it stands. For the answerer, write {{name}}."
                )

    def template_text(self, cards: Sequence[Any], word: Callable[[str, str], str]) -> Iterator[str]:
        for card in cards:
            yield from (f"# {word('level', card['level'])}", "", f"## {card['title']}")
            yield from (*card["questions"], "")
