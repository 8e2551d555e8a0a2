"""Makes bluff cards of a deck's rows, and shows them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from types import MappingProxyType

from voicegame.decks.card_format import CardFormat, Fit, Seen
from voicegame.decks.columns import Columns
from voicegame.decks.headings import meaning
from voicegame.decks.lines import without_list_marks
from voicegame.decks.rows import Cell, Draft, Row, agreed, level_of
from voicegame.decks.sheets import Sheet
from voicegame.games.bluff.decks import labelled_text, labels, picture_files, review, table
from voicegame.games.bluff.rules import cards as rules
from voicegame.games.bluff.rules.cards import Card, Category, Question
from voicegame.games.bluff.rules.wording import words_of
from voicegame.games.bluff.words import FOLDER
from voicegame.locales.language import Language
from voicegame.problem import Problem
from voicegame.text_files import printable


class BluffCards(CardFormat[Card]):
    card_keys = ("kind", "level", "picture", "description", "title")
    question_keys = ("question", "truth", "lies", "also", "gist", "reveal", "source")
    list_keys = MappingProxyType({"lies": "lie", "also": "also", "gist": "gist"})
    needs = ({"question", "picture"}, labels.ANSWERING)
    no_headings = 'these questions have no truths. Head their columns "Question" and "Truth".'
    if_passed_over = (
        'without their answers. For bluff, head that column "Truth" or "Wahrheit". '
        "Or run: voicegame play bluff --deck FILE"
    )
    groups = tuple(Category)

    def fit(self, sheet: Sheet, columns: Columns | None) -> Fit:
        """A yes-no deck may have answers too, for its author's own use."""
        named = {c for c in labels.ANSWERING if columns.held[c]} if columns else labels.found(sheet)
        if named != {"answer"}:
            return Fit.CERTAIN if named else Fit.NONE
        asks = columns and any(meaning("column", name) == "question" for name in columns.names)
        return Fit.POSSIBLE if asks else Fit.LIKELY

    def drafts(self, sheet: Sheet, columns: Columns | None) -> list[Draft]:
        drafts = table.drafts(columns) if columns else labelled_text.Reader(sheet).drafts
        asked = [cells for draft in drafts for row in draft if (cells := row.cells["question"])]
        for cells, first in zip(asked, without_list_marks([c[0] for c in asked]), strict=True):
            cells[0] = first
        return drafts

    def card(self, draft: Draft, deck: Path) -> Card:
        place, questions = draft[0].place, tuple(map(_question, draft))
        for row in draft[rules.QUESTIONS_A_CARD :]:
            too_many = f"its card has more than {rules.QUESTIONS_A_CARD} questions"
            raise Problem(f"{row.place}: {too_many}. Give this one a card number of its own.")
        picture = agreed(draft, "picture", lambda cell: picture_files.find(cell, deck)) or ""
        usual = Category.PICTURE if picture else draft[0].section.get("kind", Category.BLUE)
        kind = Category(agreed(draft, "kind", _kind) or usual)
        if picture and kind is not Category.PICTURE:
            raise Problem(
                f"{place}: this card is {kind}, but has a picture. Make its kind picture."
            )
        if kind is Category.PICTURE and not picture:
            raise Problem(f"{place}: this picture card has no picture. Name its file.")
        for row in (row for row in draft if not (picture or row.text("question"))):
            raise row.cells["truth"][0].wrong("has no question. Add one, or a picture.")
        description = picture and agreed(draft, "description", lambda cell: cell.text)
        return Card(kind, level_of(draft), questions, picture, description or "")

    def text_of(self, card: Card) -> str:
        return "\n".join(f"{asked.text} {asked.truth}" for asked in card.questions)

    def group_of(self, card: Card) -> str:
        return card.kind

    def as_json(self, card: Card) -> dict[str, object]:
        questions = [{"question": q.text, "truth": q.truth, "lies": q.lies} for q in card.questions]
        described = {"description": card.description} if card.description else {}
        return {"kind": card.kind, "level": card.level, "questions": questions, **described}

    def as_lines(self, card: Card) -> list[str]:
        lines = _labelled(Picture=printable(card.picture), Description=card.description)
        for q in card.questions:
            said = _labelled(
                Truth=q.truth, Also=q.also, Lie=q.lies, Reveal=q.reveal, Source=q.source
            )
            lines += filter(None, [q.text, *(f"   {line}" for line in said)])
        return [f"{card.kind} ({card.level})", *lines]

    def warnings(
        self, draft: Draft, card: Card, spoken: Sequence[Language], seen: Seen
    ) -> Iterator[str]:
        return review.warnings(draft, card, spoken, seen)


def _labelled(**texts: Sequence[str]) -> list[str]:
    listed = {label: [some] if isinstance(some, str) else some for label, some in texts.items()}
    return [f"{label}: {text}" for label in listed for text in listed[label] if text]


def _kind(cell: Cell) -> str:
    if not (kind := meaning("kind", cell.text, FOLDER)):
        advice = "Write blue, yellow or picture (blau, gelb or Bild), or leave it empty."
        raise cell.wrong(f"is not a kind of card. {advice}")
    return kind


def _question(row: Row) -> Question:
    for column in ("question", "truth", "reveal", "source"):
        for cell in row.cells[column][1:]:
            raise cell.wrong(f"is a second {column} for one question. Put its own above it.")
    text, truth = row.text("question"), row.text("truth")
    if not truth:
        raise Cell(row.place, text or row.text("picture")).wrong(
            'has no truth. Give it one ("Truth: …"), or remove it. In plain text, put "#" before '
            "a title, and keep each question and each answer on one line."
        )
    if truth.endswith("?") and "?" not in text:
        advice = "In CSV, put a text that holds the separator in double quotes."
        raise Cell(row.place, truth).wrong(f"reads like a question. Check the columns. {advice}")
    for lie in row.cells["lie"][rules.LIES_A_QUESTION :]:
        raise lie.wrong(f"makes more than {rules.LIES_A_QUESTION} lies. Keep the best.")
    true = set(map(_wording, row.cells["truth"] + row.cells["also"]))
    for lie in (lie for lie in row.cells["lie"] if _wording(lie) in true):
        raise lie.wrong("is the truth, and no lie. Change it.")
    lies, also, gist = (tuple(text for _, text in row.cells[c]) for c in ("lie", "also", "gist"))
    return Question(text, truth, lies, row.text("reveal"), also, row.text("source"), gist)


def _wording(answer: Cell) -> tuple[str, ...]:
    """What the players would see of it, if it can stand among their bluffs."""
    if len(answer.text) > rules.LONGEST_ANSWER:
        raise answer.wrong(f"is longer than {rules.LONGEST_ANSWER} characters. Shorten it.")
    if not any(map(str.isalnum, "".join(words := words_of(answer.text)))):
        raise answer.wrong("has no letter or digit. Write it in words.")
    return words
