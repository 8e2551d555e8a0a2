"""Which cards a game is played with."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from voicegame.decks import built_in, folder
from voicegame.problem import Problem
from voicegame.rules.bluff.cards import Card as BluffCard
from voicegame.rules.cards import Card
from voicegame.rules.games import GameName

if TYPE_CHECKING:
    from voicegame.decks.drafts import Deck

_Card = TypeVar("_Card")
_Notify = Callable[[str], None]


class Cards(StrEnum):
    OURS = "ours"
    OWN = "own"
    MIXED = "mixed"


@dataclass(frozen=True)
class _Box(Generic[_Card]):
    """Where one game's cards come from."""

    game: GameName
    ours: Callable[[str], list[_Card]]
    of_a_deck: Callable[["Deck"], list[_Card]]
    identity: Callable[[_Card], Hashable]


def cards_for(
    lang: str, files: Sequence[Path], choice: Cards | None, notify: _Notify
) -> list[Card]:
    box = _Box(GameName.YES_NO, built_in.yes_no_cards, _yes_no, lambda c: (c.level, c.questions))
    return _chosen(box, lang, files, choice, notify)


def bluff_cards_for(
    lang: str, files: Sequence[Path], choice: Cards | None, notify: _Notify
) -> list[BluffCard]:
    box = _Box(GameName.BLUFF, built_in.bluff_cards, _bluff, lambda card: card)
    return _chosen(box, lang, files, choice, notify)


def game_of(path: Path) -> GameName:
    """Yes-no, unless the deck shows that it is for bluff. Its mistakes are told on loading."""
    from voicegame.decks import files

    return files.game_of(path) or GameName.YES_NO


def _chosen(
    box: _Box[_Card], lang: str, files: Sequence[Path], choice: Cards | None, notify: _Notify
) -> list[_Card]:
    choice = choice or (Cards.OWN if files else Cards.MIXED)
    if choice is Cards.OURS:
        if files:
            notify("Playing with our cards only. To add your deck, use --cards mixed.")
        return box.ours(lang)
    own = list(_named(box, lang, files, notify) if files else _dropped(box, lang, notify))
    if choice is Cards.OWN and not own:
        raise Problem(
            f"{folder.path()} holds no {box.game} deck for the language {lang}. "
            f"Put one there, name one with --deck, or run: voicegame deck new --game {box.game}"
        )
    ours = box.ours(lang) if choice is Cards.MIXED else []
    # A deck that was saved in two formats must not bring each card twice.
    return list({box.identity(card): card for card in ours + own}.values())


def _named(box: _Box[_Card], lang: str, paths: Sequence[Path], notify: _Notify) -> Iterator[_Card]:
    from voicegame.decks import files

    for path in paths:
        deck = files.read(path, box.game)
        yield from box.of_a_deck(deck)
        if deck.lang not in (None, lang):
            notify(
                f"{path} is written for another language. To play in it, add --lang {deck.lang}."
            )


def _dropped(box: _Box[_Card], lang: str, notify: _Notify) -> Iterator[_Card]:
    for path in folder.decks():
        if folder.language_of(path) not in (None, lang):
            continue
        from voicegame.decks import files  # Most games start with no deck to read.

        try:
            deck = files.read(path)
            if deck.game is box.game and (folder.language_of(path) or deck.lang) in (None, lang):
                yield from box.of_a_deck(deck)
        except Problem as problem:
            if files.game_of(path) in (None, box.game):
                notify(f"Skipping a deck. {problem}")


def _yes_no(deck: "Deck") -> list[Card]:
    from voicegame.decks import yes_no

    return yes_no.cards(deck)


def _bluff(deck: "Deck") -> list[BluffCard]:
    from voicegame.decks.bluff import cards

    return cards.of(deck)
