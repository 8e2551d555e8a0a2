"""Plain text for bluff: a question, and under it lines such as "Truth: …" and "Lie: …"."""

from collections.abc import Sequence

from voicegame.decks import headings, plain_text, tables
from voicegame.decks.bluff import lists
from voicegame.decks.bluff.labels import LISTS, TRUTHS, Part, blocks
from voicegame.decks.columns import ANSWERING
from voicegame.decks.drafts import (
    Deck,
    Place,
    Riddle,
    is_listed,
    quoted,
)
from voicegame.decks.headings import Column
from voicegame.decks.plain_text import Line
from voicegame.problem import Problem
from voicegame.rules.bluff.cards import Kind
from voicegame.rules.cards import Level

_MEANS = {Column.ANSWER: Column.TRUTH, Column.LIES: Column.LIE}
_OF_THE_QUESTION = (*ANSWERING, Column.ALSO, Column.REVEAL, Column.SOURCE)
_OF_THE_CARD = (Column.LEVEL, Column.KIND, Column.PICTURE, Column.DESCRIPTION)


def read(
    deck: Deck, lines: Sequence[Line], level: Level | None = None, kind: Kind | None = None
) -> None:
    reader, first = _Reader(deck, level, kind), len(deck.riddles)
    for block in blocks(lines):
        reader.read(block)
    lists.unmark_questions([riddle for card in deck.riddles[first:] for riddle in card])


class _Reader:
    """Walks down the lines, and keeps what the headings above them said."""

    def __init__(self, deck: Deck, level: Level | None, kind: Kind | None) -> None:
        self._deck, self._level, self._kind = deck, level, kind
        self._first = len(deck.riddles)
        self._riddle: Riddle | None = None
        self._card: tuple[object, Level | None] | None = None
        """The name and level of the card whose heading, such as "Card 2", stands above."""
        self._last_card: object = None

    def read(self, block: list[Part]) -> None:
        if self._riddle and self._riddle.all(Column.TRUTH) and block:
            self._riddle = self._riddle if block[0].column in _OF_THE_QUESTION else None
        for index, part in enumerate(block):
            below = block[index + 1 : index + 1 + len(_OF_THE_CARD)]
            if part.column in (Column.TITLE, Column.NUMBER, Column.CARD):
                self._heading(part)
            elif part.column in (None, Column.QUESTION):
                self._question(part, below)
            elif part.column in _OF_THE_CARD:
                self._about_the_card(part, below)
            else:
                self._answer(part)

    def _heading(self, part: Part) -> None:
        place, column, text = part
        if column is Column.CARD and self._riddle:
            raise Problem(f"{place}: put a card's number above its questions, after an empty line.")
        title, level = plain_text.title_and_level(place, text.removesuffix(":"))
        self._riddle = None
        if column is Column.TITLE:
            self._card = None
            self._level, self._kind = level or self._level, headings.kind(title) or self._kind
        else:
            self._card = (tables.card_name(text), None) if column is Column.CARD else (place, level)

    def _question(self, part: Part, below: list[Part]) -> None:
        riddle = self._riddle
        if part.column is None and "?" not in part.text and self._is_a_title(part, below):
            self._heading(Part(part.place, Column.TITLE, part.text))
            return
        if not riddle or riddle.all(Column.QUESTION) or riddle.all(Column.TRUTH):
            riddle = self._begin(part.place)
        riddle.note(part.place, Column.QUESTION, part.text)

    def _is_a_title(self, part: Part, below: list[Part]) -> bool:
        if below and below[0].column in (*_OF_THE_QUESTION, *_OF_THE_CARD):
            return False
        if self._riddle and not self._riddle.all(Column.TRUTH):
            return False
        wraps = below and below[0].column is None and not is_listed(below[0].text)
        at_the_top = len(self._deck.riddles) == self._first
        return (at_the_top and not wraps) or (part.text.endswith(":") and not self._riddle)

    def _about_the_card(self, part: Part, below: list[Part]) -> None:
        place, column, text = part
        assert column
        riddle = self._riddle
        if riddle and riddle.all(Column.TRUTH):
            after = next((other.column for other in below if other.column not in _OF_THE_CARD), "")
            if after in TRUTHS or (column is Column.PICTURE and riddle.all(column)):
                riddle = self._riddle = None
            elif after in (None, Column.QUESTION):
                raise Problem(
                    f"{place}: {quoted(text)} may belong to the question above or to the one "
                    "below. Put an empty line between questions."
                )
        if not riddle and column in (Column.LEVEL, Column.KIND) and not below:
            level, kind = headings.level(text), headings.kind(text)
            if level or kind:
                self._level, self._kind = level or self._level, kind or self._kind
                return
        (riddle or self._begin(place)).note(place, column, text)

    def _answer(self, part: Part) -> None:
        place, column, text = part
        assert column
        if not self._riddle:
            raise Problem(f"{place}: {quoted(text)} belongs to no question. Put one above it.")
        for item in lists.items(place, text) if column in LISTS else [text]:
            self._riddle.note(place, _MEANS.get(column, column), item)

    def _begin(self, place: Place) -> Riddle:
        joins = self._card is not None and self._card == self._last_card
        level = self._card[1] if self._card else None
        self._last_card = self._card
        self._riddle = self._deck.add(Riddle(place, level or self._level, self._kind), joins)
        return self._riddle
