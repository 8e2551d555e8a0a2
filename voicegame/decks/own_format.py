"""Our own format, which is TOML. Unlike the others it is strict: a wrong key is a slip."""

import re
import tomllib
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from voicegame.decks import headings
from voicegame.decks.card_format import CardFormat
from voicegame.decks.rows import Draft, Row, quoted, tidy
from voicegame.problem import Problem

FORMAT = 1
SIGN = re.compile(r"^[ \t]*(?:\[\[ *cards *\]\]|(?:format|questions|cards)\s*=)", re.MULTILINE)

_KEY = re.compile(r"[ \t]*(?:(\w+)[ \t]*=|(\[\[) *([\w.]+) *\]\])")
_WHERE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


class Document:
    def __init__(self, path: Path, text: str) -> None:
        self._top = f"{path}, line 1"
        self._lines: dict[str, deque[str]] = defaultdict(deque)
        """Where each key and [[table]] comes, because tomllib keeps no line numbers."""
        for number, line in enumerate(text.split("\n"), 1):
            if found := _KEY.match(line):
                self._lines[found[1] or found[2] + found[3]].append(f"{path}, line {number}")
        try:
            # Text copied from a web page has no-break spaces, which TOML allows only in quotes.
            self._data = tomllib.loads(text.replace("\xa0", " "))
        except (ValueError, RecursionError) as error:
            where = _WHERE.fullmatch(str(error))
            last = text.rstrip().count("\n") + 1
            raise Problem(
                f"{path}, line {where[2] or last if where else 1}: this is not TOML "
                f"({where[1] if where else 'a value is too large'}). Put each text in straight "
                'double quotes, with a comma after each question: questions = ["One?", "Two?"]'
            ) from error
        stated = str(self._data.get("format", FORMAT)).removesuffix(".0")
        if stated != str(FORMAT):
            advice = f"This voicegame reads format {FORMAT}. Update it, or correct the line."
            raise self._wrong("format", f"this deck is in format {stated[:20]}. {advice}")
        self._insist_on(self._data, ("format", "game", "lang", "title", "cards"), self._top)
        self._cards = self._tables(self._data.get("cards", []), "cards", self._top)
        named = tidy(str(self._data.get("lang", "")))
        self.lang = headings.language(named) if named else None
        if named and not self.lang:
            raise self._wrong(
                "lang", f"the language {quoted(named)} is not known. Remove the line."
            )

    def game(self, formats: Mapping[str, CardFormat[Any]]) -> str:
        """As the deck says, or else as its keys show."""
        below = (card["questions"] for card in self._cards if type(card.get("questions")) is list)
        tables = [*self._cards, *(asked for some in below for asked in some if type(asked) is dict)]
        keys = {key for table in tables for key in table}
        fits = {name: len(keys & {*form.question_keys}) for name, form in formats.items()}
        best = max(fits, key=fits.__getitem__)
        game = tidy(str(self._data.get("game", ""))).casefold() or best
        if game not in fits or fits[game] < fits[best] > 1:
            cause = f"this deck is not for the game {quoted(game)}"
            raise self._wrong("game", f'{cause}. Write: game = "{best}"')
        return game

    def drafts(self, form: CardFormat[Any]) -> Iterator[Draft]:
        """A lone question's keys may stand on the card itself."""
        for card in self._cards:
            place, nested = self._place("[[cards", self._top), form.question_keys
            if not (nested and "questions" in card):
                yield [self._filled(Row(place), card, (*form.card_keys, *nested), form)]
                continue
            questions = self._tables(card.pop("questions"), "cards.questions", place) or [{}]
            rows = [Row(self._place("[[cards.questions", place)) for _ in questions]
            self._filled(rows[0], card, form.card_keys, form)
            yield [self._filled(*pair, nested, form) for pair in zip(rows, questions, strict=True)]

    def _filled(
        self, row: Row, table: dict[str, Any], keys: Iterable[str], form: CardFormat[Any]
    ) -> Row:
        self._insist_on(table, keys, row.place)
        for key, value in table.items():
            place, several = self._place(key, row.place), key in form.list_keys
            if key in form.flag_keys:
                if not isinstance(value, bool):
                    raise Problem(f"{place}: this is not true or false. Write: {key} = true")
                row.add(key, place, key * value)
                continue
            row.cells.setdefault(form.list_keys.get(key, key), [])
            for item in value if several and isinstance(value, list) else [value]:
                if type(item) not in (str, int) and key != "title":
                    example = '["One", "Two"]' if several else '"A text"'
                    raise Problem(f"{place}: this is not text. Write: {key} = {example}")
                row.add(form.list_keys.get(key, key), place, tidy(str(item)))
        return row

    def _tables(self, value: Any, name: str, place: str) -> list[dict[str, Any]]:
        if not isinstance(value, list) or not all(isinstance(table, dict) for table in value):
            raise Problem(f"{place}: begin each of these with a line [[{name}]].")
        return value

    def _insist_on(self, table: dict[str, Any], keys: Iterable[str], place: str) -> None:
        for key in table.keys() - keys:
            cause = f"the key {quoted(key)} is not known here. Use {', '.join(keys)}."
            raise Problem(f"{self._place(key, place)}: {cause}")

    def _wrong(self, key: str, words: str) -> Problem:
        return Problem(f"{self._place(key, self._top)}: {words}")

    def _place(self, key: str, otherwise: str) -> str:
        return self._lines[key].popleft() if self._lines[key] else otherwise
