"""Plain text for bluff: a question, and under it lines such as "Truth: …" and "Lie: …"."""

from voicegame.decks.columns import card_name, section_of
from voicegame.decks.lines import is_listed, title_and_level
from voicegame.decks.rows import Cell, Draft, Row
from voicegame.decks.sheets import Sheet
from voicegame.games.bluff.decks import labels
from voicegame.games.bluff.decks.labels import ANSWERING, LISTS, SECTIONS, TRUTHS, Part
from voicegame.games.bluff.words import FOLDER

_MEANS = {"answer": "truth", "lies": "lie"}
_OF_THE_QUESTION = (*ANSWERING, "also", "reveal", "source")
_OF_THE_CARD = (*SECTIONS, "picture", "description")


class Reader:
    """Walks down the lines, and keeps what the headings above them said."""

    def __init__(self, sheet: Sheet) -> None:
        self.drafts: list[Draft] = []
        self._section = section_of(sheet.name, SECTIONS, FOLDER)
        self._row: Row | None = None
        self._card: tuple[object, str | None] | None = None
        """The name and level of the card whose heading, such as "Card 2", stands above."""
        self._last_card: object = None
        for block in labels.blocks(sheet):
            if self._answered and block and block[0].column not in _OF_THE_QUESTION:
                self._row = None
            for index, part in enumerate(block):
                self._read(part, block[index + 1 : index + 1 + len(_OF_THE_CARD)])

    @property
    def _answered(self) -> bool:
        return bool(self._row and self._row.text("truth"))

    def _read(self, part: Part, below: list[Part]) -> None:
        place, column, text = part
        if column is None and "?" not in text and self._is_a_title(text, below):
            column = "title"
        if column in ("title", "number", "card"):
            self._heading(column, Cell(place, text.removesuffix(":")))
        elif column is None or column == "question":
            goes_on = not (self._answered or (self._row and self._row.text("question")))
            ((goes_on and self._row) or self._begin(place)).add("question", place, text)
        elif column in _OF_THE_CARD:
            self._about_the_card(column, Cell(place, text), below)
        elif not self._row:
            raise Cell(place, text).wrong("belongs to no question. Put one above it.")
        else:
            for item in labels.items(Cell(place, text)) if column in LISTS else [text]:
                self._row.add(_MEANS.get(column, column), place, item)

    def _heading(self, column: str, cell: Cell) -> None:
        if column == "card" and self._row:
            raise cell.wrong("is a card's number. Put it above its questions, after an empty line.")
        (title, level), self._row = title_and_level(cell), None
        if column == "title":
            named = section_of(title, ["kind"], FOLDER) | ({"level": level} if level else {})
            self._card, self._section = None, self._section | named
        else:
            self._card = (card_name(cell.text), None) if column == "card" else (cell.place, level)

    def _is_a_title(self, text: str, below: list[Part]) -> bool:
        labelled = below and below[0].column in (*_OF_THE_QUESTION, *_OF_THE_CARD)
        if labelled or (self._row and not self._answered):
            return False
        wraps = below and below[0].column is None and not is_listed(below[0].text)
        return not (self.drafts or wraps) or (text.endswith(":") and not self._row)

    def _about_the_card(self, column: str, cell: Cell, below: list[Part]) -> None:
        if self._row and self._answered:
            after = next((other.column for other in below if other.column not in _OF_THE_CARD), "")
            if after in TRUTHS or (column == "picture" and self._row.text(column)):
                self._row = None
            elif after in (None, "question"):
                advice = "Put an empty line between questions."
                raise cell.wrong(f"may belong to the question above or to the one below. {advice}")
        alone = not (self._row or below) and column in SECTIONS
        if alone and (named := section_of(cell.text, SECTIONS, FOLDER)):
            self._section = self._section | named
        else:
            (self._row or self._begin(cell.place)).add(column, *cell)

    def _begin(self, place: str) -> Row:
        if self._card is None or self._card != self._last_card:
            self.drafts.append([])
        self._last_card, level = self._card, self._card and self._card[1]
        self._row = Row(place, self._section | ({"level": level} if level else {}))
        self.drafts[-1].append(self._row)
        return self._row
