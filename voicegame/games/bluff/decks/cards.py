"""Makes bluff cards of a deck's rows, and shows them."""

from functools import partial
from pathlib import Path

from voicegame.decks.card_format import CardFormat, Fit
from voicegame.decks.columns import Columns
from voicegame.decks.headings import meaning
from voicegame.decks.lines import without_marks
from voicegame.decks.rows import Cell, Draft, Row, agreed, level_of, one_of
from voicegame.decks.sheets import Sheet
from voicegame.games.bluff.decks import choices, labelled_text, labels, picture_files, review, table
from voicegame.games.bluff.decks.labels import ANSWERING
from voicegame.games.bluff.rules import cards as rules
from voicegame.games.bluff.rules.cards import Card, Category, Question
from voicegame.games.bluff.rules.wording import words_of
from voicegame.games.bluff.words import FOLDER, says_the_same
from voicegame.text_files import printable

_kind = partial(one_of, "kind", FOLDER, "blue, yellow or picture (blau, gelb or Bild)")
_LETTERED, _OPTIONS = ("A)", "A.", "a)"), {"options", "answer"}


class BluffCards(CardFormat[Card]):
    card_keys = ("kind", "level", "picture", "description", "title")
    question_keys = ("question", "truth", "lies", "also", "gist", "reveal", "source")
    list_keys = ("lies", "also", "gist")
    needs = ({"question", "picture"}, ANSWERING)
    no_headings = 'these questions have no truths. Head their columns "Question" and "Truth".'
    if_passed_over = (
        'without their answers. For bluff, head that column "Truth" or "Wahrheit". '
        "Or run: voicegame play bluff --deck FILE"
    )
    warnings = staticmethod(review.warnings)

    def fit(self, sheet: Sheet, columns: Columns | None) -> Fit:
        """A yes-no deck may have answers too, for its author's own use."""
        named = {c for c in ANSWERING if columns.held[c]} if columns else _labels(sheet)
        for n in (n for n, r in sheet.grid[:1] if {*map(labels.column_of, r)} - {""} == _OPTIONS):
            raise Row(f"{sheet.place} {n}").wrong('these options are a table. List them: "A) …".')
        if not named or named - {"answer", "options"}:
            return Fit.CERTAIN if named else Fit.NONE
        asks = columns and any(meaning("column", name) == "question" for name in columns.names)
        is_a_quiz = len(named) > 1 or (columns and len(table.options(columns)) > 1)
        return Fit.POSSIBLE if asks and not is_a_quiz else Fit.LIKELY

    def drafts(self, sheet: Sheet, columns: Columns | None) -> list[Draft]:
        drafts = table.drafts(columns) if columns else labelled_text.drafts(sheet)
        asked = [cells for draft in drafts for row in draft if (cells := row.cells["question"])]
        for cells, first in zip(asked, without_marks([cells[0] for cells in asked]), strict=True):
            cells[0] = first
        return drafts

    def card(self, draft: Draft, deck: Path) -> Card:
        questions = tuple(map(_question, draft))
        for row in draft[rules.QUESTIONS_A_CARD :]:
            too_many = f"its card has more than {rules.QUESTIONS_A_CARD} questions"
            raise row.wrong(f"{too_many}. Give this one a card number of its own.")
        picture = agreed(draft, "picture", lambda cell: picture_files.find(cell, deck)) or ""
        usual = Category.PICTURE if picture else draft[0].section.get("kind", Category.BLUE)
        kind = Category(agreed(draft, "kind", _kind) or usual)
        if picture and kind is not Category.PICTURE:
            raise draft[0].wrong(f"this card is {kind}, but has a picture. Make its kind picture.")
        if kind is Category.PICTURE and not picture:
            raise draft[0].wrong("this picture card has no picture. Name its file.")
        for row in (row for row in draft if not (picture or row.text("question"))):
            raise row.cells["truth"][0].wrong("has no question. Add one, or a picture.")
        description = picture and agreed(draft, "description", lambda cell: cell.text)
        return Card(kind, level_of(draft), questions, picture, description or "")

    def text_of(self, card: Card) -> str:
        return "\n".join(f"{asked.text} {asked.truth}" for asked in card.questions)

    def as_json(self, card: Card) -> dict[str, object]:
        questions = [{"question": q.text, "truth": q.truth, "lies": q.lies} for q in card.questions]
        described = {"description": card.description} if card.description else {}
        return {"kind": card.kind, "level": card.level, "questions": questions, **described}

    def as_lines(self, card: Card) -> list[str]:
        lines = [("Picture: ", printable(card.picture)), ("Description: ", card.description)]
        for q in card.questions:
            lines += [("", q.text), ("   Truth: ", q.truth), *(("   Also: ", t) for t in q.also)]
            lines += [("   Lie: ", lie) for lie in q.lies]
            lines += [("   Reveal: ", q.reveal), ("   Source: ", q.source)]
        return [f"{card.kind} ({card.level})", *(label + text for label, text in lines if text)]


def _labels(sheet: Sheet) -> set[str]:
    """ "Truth: have you ever cheated?" is a yes-no question, and a plain list holds no options."""
    lines = sheet.lines if any(x.text[-1] != "?" for x in sheet.lines if not x.heading) else []
    found = [p for p in labels.parts(lines) if p.label in ANSWERING and "?" not in p.text]
    chosen = any(p.text.lstrip()[:2] in _LETTERED or choices.unmarked(p.text)[1] for p in found)
    return {p.label for p in found if chosen or p.label != "options"}


def _question(row: Row) -> Question:
    if row.cells["options"]:
        choices.settle(row)
    for column in ("question", "truth", "reveal", "source"):
        for cell in row.cells[column][1:]:
            raise cell.wrong(f"is a second {column} for one question. Put its own above it.")
    text, truth, lies = row.text("question"), row.text("truth"), row.cells["lies"]
    if not truth:
        advice = 'Give it one ("Truth: …"), or remove it. In plain text, put "#" before a title.'
        raise Cell(row.place, text or row.text("picture")).wrong(f"has no truth. {advice}")
    if truth.endswith("?") and "?" not in text:
        advice = "In CSV, put a text that holds the separator in double quotes."
        raise Cell(row.place, truth).wrong(f"reads like a question. Check the columns. {advice}")
    for lie in lies[rules.LIES_A_QUESTION :]:
        raise lie.wrong(f"makes more than {rules.LIES_A_QUESTION} lies. Keep the best.")
    for answer in (true := row.cells["truth"] + row.cells["also"]) + lies:
        if len(answer.text) > rules.LONGEST_ANSWER:
            raise answer.wrong(f"is longer than {rules.LONGEST_ANSWER} characters. Shorten it.")
        if not any(map(str.isalnum, "".join(words_of(answer.text)))):
            raise answer.wrong("has no letter or digit. Write it in words.")
    for lie in (lie for lie in lies if any(says_the_same(lie.text, t, text) for _, t in true)):
        raise lie.wrong("is the truth, and no lie. Change it.")
    wrong, also, gist = (tuple(text for _, text in row.cells[c]) for c in ("lies", "also", "gist"))
    return Question(text, truth, wrong, row.text("reveal"), also, row.text("source"), gist)
