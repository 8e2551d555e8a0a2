"""Cards as a file has them, whatever its format and whichever the game. All readers end here."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from voicegame.decks import headings, limits
from voicegame.decks.headings import Column
from voicegame.problem import Problem
from voicegame.rules.bluff.cards import Kind
from voicegame.rules.cards import Level
from voicegame.rules.games import GameName
from voicegame.text_files import printable

Place = str
"""Where something is written, as a message names it: "oma.csv, line 4"."""

# `printable` alone would leave the "[31m" of a colour code behind, to be read aloud.
_ESCAPE_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
# Umlauts that were saved twice over, or in the old code pages of DOS and the Mac.
_GARBLED = re.compile(r"\ufffd|Ã[¤¶¼Ÿ„–œ]|â€|[„ŠŸ](?<=[A-Za-z].)[a-z]")
_BULLET = re.compile(r"(?:[-–—*+>]\s+|[-–—](?=[^\W\d])|[•·▪■◦‣●○➢→\uf0b7\uf0a7]\s*)")
_NUMBER = re.compile(r"\(?(\d{1,6})(?:\.?\)|\.|:|\s-)(?:\s+|(?=[^\W\d]))|\(?[a-z]\)\s+")
_NAMED_NUMBER = re.compile(r"(\w+) (\d{1,6})[.:)] ")
_SHOWN = 40


class Written(NamedTuple):
    place: Place
    text: str


@dataclass
class Draft:
    place: Place
    title: str = ""
    level: Level | None = None
    questions: list[Written] = field(default_factory=list)

    def ask(self, place: Place, text: str) -> None:
        if len(self.questions) == limits.QUESTIONS_A_CARD:
            raise Problem(
                f"{self.place}: this card has more than {limits.QUESTIONS_A_CARD} questions. "
                "Split it into several cards."
            )
        self.questions.append(Written(place, fitting(place, text)))

    def drop_list_marks(self) -> None:
        texts = without_list_marks([question.text for question in self.questions])
        self.questions = [
            question if text == question.text else Written(question.place, text)
            for question, text in zip(self.questions, texts, strict=True)
        ]


@dataclass
class Riddle:
    """A bluff question, and all that is written beside it."""

    place: Place
    level: Level | None = None
    kind: Kind | None = None
    """Like `level`, what a heading further up says. The riddle's own word goes first."""
    parts: dict[Column, list[Written]] = field(default_factory=dict)

    def note(self, place: Place, column: Column, text: str) -> None:
        if text:
            self.parts.setdefault(column, []).append(Written(place, fitting(place, text)))

    def all(self, column: Column) -> list[Written]:
        return self.parts.get(column, [])


@dataclass
class Deck:
    path: Path
    lang: str | None = None
    game: GameName | None = None
    drafts: list[Draft] = field(default_factory=list)
    riddles: list[list[Riddle]] = field(default_factory=list)
    """A bluff deck has these in place of drafts, card by card."""
    ignored_answers: Place | None = None
    """Where a yes-no deck heads a column that would be the truth in a bluff game."""

    def begin(self, place: Place, title: str, level: Level | None) -> Draft:
        if len(self.drafts) == limits.CARDS:
            raise too_many_cards(place)
        self.drafts.append(Draft(place, fitting(place, title), level))
        return self.drafts[-1]

    def add(self, riddle: Riddle, on_the_last_card: bool) -> Riddle:
        if not on_the_last_card:
            if len(self.riddles) == limits.CARDS:
                raise too_many_cards(riddle.place)
            self.riddles.append([])
        self.riddles[-1].append(riddle)
        return riddle


def too_many_cards(place: Place) -> Problem:
    return Problem(f"{place}: there are more than {limits.CARDS:,} cards. Split the deck.")


def tidy(text: str) -> str:
    """One line of plain text."""
    # Looking at each character would take most of a large deck's time.
    if not text.isprintable():
        text = printable(_ESCAPE_CODE.sub("", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def stated_level(place: Place, text: str) -> Level | None:
    level = headings.level(text)
    if not level and any(map(str.isalnum, text)):
        raise Problem(
            f"{place}: {quoted(text)} is not a level. "
            "Write child, adult or any (Kind, Erwachsene or alle), or leave it empty."
        )
    return level


def without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def without_list_marks(texts: list[str]) -> list[str]:
    texts = [without_bullet(text) for text in texts]
    numbered = [numbering(text) for text in texts]
    # One number among plain questions belongs to its question: "1. FC Köln oder Bayern?"
    if sum(map(bool, numbered)) < min(2, len(texts)):
        return texts
    return [text[n[1] :] if n else text for text, n in zip(texts, numbered, strict=True)]


def numbering(text: str) -> tuple[int, int] | None:
    """The count that a line begins with (0 for a letter), and how long that mark is."""
    if mark := _NUMBER.match(text):
        return int(mark[1] or 0), mark.end()
    if (mark := _NAMED_NUMBER.match(text)) and headings.column(mark[1]) is Column.QUESTION:
        return int(mark[2]), mark.end()
    return None


def is_listed(text: str) -> bool:
    return bool(_BULLET.match(text) or numbering(text))


def is_sentence(text: str) -> bool:
    return "?" in text or text.rstrip("\"'“”„«»’) ").endswith((".", "!", "…"))


def quoted(text: str) -> str:
    return f'"{text[:_SHOWN]}…"' if len(text) > _SHOWN else f'"{text}"'


def fitting(place: Place, text: str) -> str:
    """The text, if it can stand on a card."""
    if len(text) > limits.CHARACTERS:
        raise Problem(
            f"{place}: {quoted(text)} is longer than {limits.CHARACTERS} characters. Shorten it."
        )
    if not text.isascii() and _GARBLED.search(text):
        raise Problem(
            f"{place}: the letters of {quoted(text)} are garbled. "
            'Mend them if need be, and save the file as UTF-8 (in Excel, "CSV UTF-8").'
        )
    return text
