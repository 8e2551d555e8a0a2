"""A game's part in reading, showing and writing decks."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from enum import IntEnum, auto
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from voicegame import folders
from voicegame.decks.columns import Columns
from voicegame.decks.rows import Draft
from voicegame.decks.sheets import Sheet
from voicegame.locales.language import Language

Card = TypeVar("Card", bound=Hashable)
Seen = dict[object, str]
"""Where each card or question first stood, across all the decks that are checked."""


class Fit(IntEnum):
    """Of a sheet for a game. Short of certainty, the game that is asked for goes first."""

    NONE = 0
    POSSIBLE = auto()
    USUAL = auto()
    LIKELY = auto()
    CERTAIN = auto()


class CardFormat(ABC, Generic[Card]):
    """With the abstract methods alone, a game reads TOML."""

    card_keys: ClassVar[tuple[str, ...]]
    question_keys: ClassVar[tuple[str, ...]] = ()
    """Of [[cards.questions]], if the game has such tables."""
    list_keys: ClassVar[Mapping[str, str]] = {}
    """The keys that hold lists, and the column of their items. Any other key is its column."""
    flag_keys: ClassVar[tuple[str, ...]] = ()
    """The keys that are true or false. A false one leaves its column empty."""
    needs: ClassVar[Sequence[Set[str]]] = ()
    """A table needs a column of each."""
    no_headings: ClassVar[str] = "the decks of this game are TOML. Save it so."
    if_passed_over: ClassVar[str] = ""
    """Said of a deck that another game fits better."""
    groups: ClassVar[Sequence[str]] = ()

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

    def group_of(self, card: Card) -> str:
        return ""

    def fit(self, sheet: Sheet, columns: Columns | None) -> Fit:
        return Fit.NONE

    def drafts(self, sheet: Sheet, columns: Columns | None) -> Iterable[Draft]:
        """Of a sheet that fits: a table if it has `columns`, or else lines."""
        return ()

    def warnings(
        self, draft: Draft, card: Card, spoken: Sequence[Language], seen: Seen
    ) -> Iterable[str]:
        return ()
