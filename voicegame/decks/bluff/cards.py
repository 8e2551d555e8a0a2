"""Makes bluff cards of a deck."""

from collections.abc import Callable
from typing import TypeVar

from voicegame.decks import headings
from voicegame.decks.bluff.picture_files import PictureFiles
from voicegame.decks.drafts import Deck, Place, Riddle, Written, quoted, stated_level
from voicegame.decks.headings import Column
from voicegame.problem import Problem
from voicegame.rules.bluff.cards import (
    LIES_A_QUESTION,
    LONGEST_ANSWER,
    QUESTIONS_A_CARD,
    Card,
    Kind,
    Question,
)
from voicegame.rules.cards import Level
from voicegame.rules.games import GameName
from voicegame.rules.words import split

_Value = TypeVar("_Value")


def of(deck: Deck) -> list[Card]:
    if deck.game is not GameName.BLUFF:
        raise Problem(
            f"{deck.path} holds yes-no cards. To play them, run: voicegame play yes-no --deck FILE"
            '. For bluff, each question needs its "Truth": voicegame deck new --game bluff'
        )
    files = PictureFiles(deck.path)
    return [_card(riddles, files) for riddles in deck.riddles]


def _card(riddles: list[Riddle], files: PictureFiles) -> Card:
    questions = tuple(map(_question, riddles))
    if len(riddles) > QUESTIONS_A_CARD:
        raise Problem(
            f"{riddles[QUESTIONS_A_CARD].place}: its card has more than {QUESTIONS_A_CARD} "
            "questions. Give this one a card number of its own."
        )
    first = riddles[0]
    picture = _agreed(riddles, Column.PICTURE, files.find) or ""
    level = _agreed(riddles, Column.LEVEL, stated_level) or first.level or Level.ANY
    kind = _agreed(riddles, Column.KIND, _stated_kind)
    kind = kind or (Kind.PICTURE if picture else first.kind or Kind.BLUE)
    if picture and kind is not Kind.PICTURE:
        raise Problem(
            f"{first.place}: this card is {kind}, but has a picture. "
            "Give the picture a card of its own, or make this one's kind picture."
        )
    if kind is Kind.PICTURE and not picture:
        raise Problem(f"{first.place}: this picture card has no picture. Name its file.")
    for riddle, question in zip(riddles, questions, strict=True):
        if not question.text and not picture:
            raise Problem(
                f"{riddle.place}: the truth {quoted(question.truth)} has no question. "
                "Add one, or a picture."
            )
    description = _agreed(riddles, Column.DESCRIPTION, lambda _, text: text) if picture else ""
    return Card(kind, level, questions, picture, description or "")


def _agreed(
    riddles: list[Riddle], column: Column, meaning: Callable[[Place, str], _Value]
) -> _Value | None:
    """What any of a card's questions says of the whole card."""
    said = [(part, meaning(*part)) for riddle in riddles for part in riddle.all(column)]
    said = [(part, value) for part, value in said if value]
    for (place, text), value in said:
        if value != said[0][1]:
            raise Problem(
                f"{place}: this says {quoted(text)}, but its card began with "
                f"{quoted(said[0][0].text)}. Give a card one {column}, or begin a new card."
            )
    return said[0][1] if said else None


def _stated_kind(place: Place, text: str) -> Kind:
    if not (kind := headings.kind(text)):
        raise Problem(
            f"{place}: {quoted(text)} is not a kind of card. "
            "Write blue, yellow or picture (blau, gelb or Bild), or leave it empty."
        )
    return kind


def _question(riddle: Riddle) -> Question:
    text, truth = _only(riddle, Column.QUESTION), _only(riddle, Column.TRUTH)
    if not truth:
        raise Problem(
            f"{riddle.place}: {quoted(text) if text else 'this'} has no truth. Give it one "
            '("Truth: …"), or remove it. In plain text, put "#" before a title, and keep each '
            "question and each answer on one line."
        )
    if truth.endswith("?") and "?" not in text:
        raise Problem(
            f"{riddle.place}: the truth {quoted(truth)} reads like a question. Check the columns. "
            "In CSV, put a text that holds the separator in double quotes."
        )
    lies, also = riddle.all(Column.LIE), riddle.all(Column.ALSO)
    if len(lies) > LIES_A_QUESTION:
        raise Problem(
            f"{lies[LIES_A_QUESTION].place}: this question has more than {LIES_A_QUESTION} lies. "
            "Keep the best."
        )
    true = {_wording(answer) for answer in riddle.all(Column.TRUTH) + also}
    for lie in lies:
        if _wording(lie) in true:
            raise Problem(f"{lie.place}: the lie {quoted(lie.text)} is the truth. Change it.")
    return Question(
        text,
        truth,
        tuple(lie.text for lie in lies),
        _only(riddle, Column.REVEAL),
        tuple(wording.text for wording in also),
        _only(riddle, Column.SOURCE),
    )


def _only(riddle: Riddle, column: Column) -> str:
    parts = riddle.all(column)
    if len(parts) > 1:
        raise Problem(
            f"{parts[1].place}: {quoted(parts[1].text)} is a second {column} for one question. "
            "Remove it, or put a question of its own above it."
        )
    return parts[0].text if parts else ""


def _wording(answer: Written) -> tuple[str, ...]:
    """What the players would see of it, if it can stand among their bluffs."""
    place, text = answer
    if len(text) > LONGEST_ANSWER:
        raise Problem(
            f"{place}: {quoted(text)} is longer than {LONGEST_ANSWER} characters. Shorten it."
        )
    if not (words := split(text)):
        raise Problem(f"{place}: {quoted(text)} has no letter or digit. Write it in words.")
    return words
