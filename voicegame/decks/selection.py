"""Which cards a game is played with."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from voicegame.decks import folder
from voicegame.decks.deck import EXAMPLE, Deck, Formats
from voicegame.problem import Problem

Files = tuple[str, ...]
Cards = StrEnum("Cards", "OURS OWN MIXED")


class Decks:
    def __init__(self, formats: Formats, notify: Callable[[str], None]) -> None:
        self._formats, self._notify = formats, notify
        self.cards = cache(self._cards)
        """Each set is read once, so that a notice about it is given once."""

    def ours(self, game: str, lang: str) -> list[Any]:
        files = self._formats[game].our_files(lang)
        return [card for path in files for card in Deck(path, self._formats, game).cards(game)]

    def game_of(self, path: Path) -> str:
        """A deck's mistakes are told on loading."""
        with suppress(Problem):
            return Deck(path, self._formats).game
        return next(iter(self._formats))

    def cards_or_ours(self, game: str, lang: str, files: Files, choice: str | None) -> list[Any]:
        """A saved game must not depend on a file that has gone."""
        try:
            return self.cards(game, lang, files, choice)
        except Problem as problem:
            if not (ours := self.ours(game, lang)):
                raise
            self._notify(f"{problem} The game goes on with our cards.")
            return ours

    def _cards(self, game: str, lang: str, files: Files, choice: str | None) -> list[Any]:
        choice = choice or (Cards.OWN if files else Cards.MIXED)
        cards = [] if choice == Cards.OWN else self.ours(game, lang)
        if choice != Cards.OURS:
            cards += self._named(game, lang, files) if files else self._dropped(game, lang)
        elif files:
            self._notify("Playing with our cards only. To add your deck, use --cards mixed.")
        if not cards:
            cause = f"{folder.path()} holds no {game} deck for the language {lang}"
            raise Problem(f"{cause}. Put one there, or name one with --deck. {EXAMPLE} {game}")
        # A deck that was saved in two formats must not bring each card twice.
        return list({self._formats[game].identity(card): card for card in cards}.values())

    def _named(self, game: str, lang: str, files: Files) -> Iterator[Any]:
        for name in files:
            yield from (deck := Deck(Path(name), self._formats, game)).cards(game)
            if deck.lang not in (None, lang):
                advice = f"To play in it, add --lang {deck.lang}."
                self._notify(f"{name} is written for another language. {advice}")

    def _dropped(self, game: str, lang: str) -> Iterator[Any]:
        for path in (path for path in folder.decks() if folder.language_of(path) in (None, lang)):
            try:
                if (deck := Deck(path, self._formats)).game == game and deck.lang in (None, lang):
                    yield from deck.cards()
            except Problem as problem:
                self._notify(f"Skipping a deck. {problem}")
