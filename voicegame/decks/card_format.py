"""A game's part in reading, showing and writing decks."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence, Set
from enum import IntEnum
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from voicegame import folders
from voicegame.decks.columns import Columns
from voicegame.decks.rows import Draft, Seen, Spoken
from voicegame.decks.sheets import Sheet

Card = TypeVar("Card", bound=Hashable)
Fit = IntEnum("Fit", "NONE POSSIBLE USUAL LIKELY CERTAIN", start=0)
"""Of a sheet for a game. Short of certainty, the game that is asked for goes first."""


class CardFormat(ABC, Generic[Card]):
    """With the abstract methods alone, a game reads TOML."""

    card_keys: ClassVar[tuple[str, ...]]
    question_keys: ClassVar[tuple[str, ...]] = ()
    """Of [[cards.questions]], if the game has such tables."""
    list_keys: ClassVar[tuple[str, ...]] = ()
    flag_keys: ClassVar[tuple[str, ...]] = ()
    """The keys that are true or false. A false one leaves its column empty."""
    needs: ClassVar[Sequence[Set[str]]] = ()
    """A table needs a column of each."""
    no_headings: ClassVar[str] = "the decks of this game are TOML. Save it so."
    if_passed_over: ClassVar[str] = ""
    """Said of a deck that another game fits better."""

    def __init__(self, game: str, words: Path, box: Path | None = None) -> None:
        self.game, self.words, self._box = game, words, box or folders.shipped("decks") / game

    def our_files(self, lang: str) -> list[Path]:
        return sorted(self._box.glob(f"{lang}-*.toml"))

    @abstractmethod
    def card(self, draft: Draft, deck: Path) -> Card: ...

    @abstractmethod
    def text_of(self, card: Card) -> str:
        """By which it is known to have been heard. Stored, so it must not change."""

    @abstractmethod
    def as_json(self, card: Card) -> dict[str, object]: ...

    def as_lines(self, card: Card) -> list[str]:
        return self.text_of(card).split("\n")

    def identity(self, card: Card) -> Hashable:
        return card

    def fit(self, sheet: Sheet, columns: Columns | None) -> Fit:
        return Fit.NONE

    def drafts(self, sheet: Sheet, columns: Columns | None) -> Iterable[Draft]:
        """Of a sheet that fits: a table if it has `columns`, or else lines."""
        return ()

    def warnings(self, draft: Draft, card: Card, spoken: Spoken, seen: Seen) -> Iterable[str]:
        return ()
