"""Which cards a game is played with."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path

from voicegame.decks import folder
from voicegame.decks.built_in import bluff_cards, yes_no_cards
from voicegame.decks.games import Game
from voicegame.problem import Problem
from voicegame.rules.bluff.cards import Card as BluffCard
from voicegame.rules.cards import Card


class Cards(StrEnum):
    OURS = "ours"
    OWN = "own"
    MIXED = "mixed"


def cards_for(
    lang: str, files: Sequence[Path], choice: Cards | None, notify: Callable[[str], None]
) -> list[Card]:
    choice = choice or (Cards.OWN if files else Cards.MIXED)
    if choice is Cards.OURS:
        if files:
            notify("Playing with our cards only. To add your deck, use --cards mixed.")
        return yes_no_cards(lang)
    own = list(_named(lang, files, notify) if files else _dropped(lang, notify))
    if choice is Cards.OWN and not own:
        raise Problem(
            f"{folder.path()} holds no deck for the language {lang}. "
            "Put one there, name one with --deck, or run: voicegame deck new"
        )
    ours = yes_no_cards(lang) if choice is Cards.MIXED else []
    # A deck that was saved in two formats must not bring each card twice.
    return list({(card.level, card.questions): card for card in ours + own}.values())


def bluff_cards_for(
    lang: str, files: Sequence[Path], choice: Cards | None, notify: Callable[[str], None]
) -> list[BluffCard]:
    if files or choice is Cards.OWN:
        raise Problem("Bluff is played with our cards only. Leave out --deck and --cards.")
    return bluff_cards(lang)


def game_of(path: Path) -> str:
    from voicegame.decks import files

    return files.read(path).game or Game.YES_NO


def _named(lang: str, paths: Sequence[Path], notify: Callable[[str], None]) -> Iterator[Card]:
    for path in paths:
        stated, cards = _load(path)
        if stated not in (None, lang):
            notify(f"{path} is written for another language. To play in it, add --lang {stated}.")
        yield from cards


def _dropped(lang: str, notify: Callable[[str], None]) -> Iterator[Card]:
    for path in folder.decks():
        if folder.language_of(path) not in (None, lang):
            continue
        try:
            stated, cards = _load(path)
        except Problem as problem:
            notify(f"Skipping a deck. {problem}")
            continue
        if (folder.language_of(path) or stated) in (None, lang):
            yield from cards


def _load(path: Path) -> tuple[str | None, list[Card]]:
    from voicegame.decks import files, yes_no  # Most games start with no deck to read.

    deck = files.read(path)
    return deck.lang, yes_no.cards(deck)
