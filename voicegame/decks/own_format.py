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

FORMAT = 1
SIGN = re.compile(r"^[ \t]*(?:\[\[ *cards *\]\]|(?:format|questions|cards)\s*=)", re.MULTILINE)

_KEY = re.compile(r"(?:^[ \t]*|[{,] *)\"?(\w+)\"?[ \t]*=|^[ \t]*\[\[ *([\w.]+) *\]\]")


class Document:
    def __init__(self, path: Path, text: str) -> None:
        self._top, self._lines = Row(f"{path}, line 1"), defaultdict[str, deque[Row]](deque)
        """Where each key and [[table]] comes, because tomllib keeps no line numbers."""
        for number, line in enumerate(lines := text.rstrip().split("\n"), 1):
            for key, table in _KEY.findall(line):
                self._lines[key or f"[[{table}]]"].append(Row(f"{path}, line {number}"))
        try:
            # Text copied from a web page has no-break spaces, which TOML allows only in quotes.
            self._data = tomllib.loads(text.replace("\xa0", " "))
        except (ValueError, RecursionError) as error:
            where = re.fullmatch(r"(.*) \(at (?:line (\d+)|end).*", str(error), re.DOTALL)
            cause, at = where.groups(len(lines)) if where else ("a value is too large", 1)
            raise Row(f"{path}, line {at}").wrong(
                f"this is not TOML ({cause}). Put each text in straight double quotes, "
                'with a comma after each question: questions = ["One?", "Two?"]'
            ) from error
        if (stated := str(self._data.get("format", FORMAT)).removesuffix(".0")) != str(FORMAT):
            advice = f"This voicegame reads format {FORMAT}. Update it, or correct the line."
            raise self._at("format").wrong(f"this deck is in format {stated[:20]}. {advice}")
        self._insist_on(self._data, ("format", "game", "lang", "title", "cards"), self._top)
        self.lang = headings.language(named := tidy(str(self._data.get("lang", ""))))
        if named and not self.lang:
            raise self._at("lang").wrong(f"the language {quoted(named)} is not known. Remove it.")

    def game(self, formats: Mapping[str, CardFormat[Any]]) -> str:
        """As the deck says, or else as its keys show."""
        fits = {name: len(self._lines.keys() & formats[name].question_keys) for name in formats}
        best = max(fits, key=fits.__getitem__)
        game = tidy(str(self._data.get("game", ""))).casefold() or best
        if game not in fits or fits[game] < fits[best] > 1:
            advice = f'Write: game = "{best}"'
            raise self._at("game").wrong(f"this deck is not for the game {quoted(game)}. {advice}")
        return game

    def drafts(self, form: CardFormat[Any]) -> Iterator[Draft]:
        """A lone question's keys may stand on the card itself."""
        for row, card in self._tables(self._data.get("cards", []), "cards", self._top):
            if not ((nested := form.question_keys) and "questions" in card):
                yield [self._filled(row, card, (*form.card_keys, *nested), form)]
                continue
            questions = self._tables(card.pop("questions") or [{}], "cards.questions", row)
            self._filled(questions[0][0], card, form.card_keys, form)
            yield [self._filled(*question, nested, form) for question in questions]

    def _filled(self, row: Row, table: Any, keys: Iterable[str], form: CardFormat[Any]) -> Row:
        self._insist_on(table, keys, row)
        for key, value in table.items():
            line, several, flag = self._at(key, row), key in form.list_keys, key in form.flag_keys
            row.cells.setdefault(key, [])
            for item in value if several and isinstance(value, list) else [value]:
                if flag and not isinstance(item, bool):
                    raise line.wrong(f"this is not true or false. Write: {key} = true")
                if type(item) not in (str, int) and key != "title" and not flag:
                    example = '["One", "Two"]' if several else '"A text"'
                    raise line.wrong(f"this is not text. Write: {key} = {example}")
                row.add(key, line.place, key * item if flag else tidy(str(item)))
        return row

    def _tables(self, value: Any, name: str, within: Row) -> list[tuple[Row, Any]]:
        if not isinstance(value, list) or not all(isinstance(table, dict) for table in value):
            raise within.wrong(f"begin each of these with a line [[{name}]].")
        return [(self._at(f"[[{name}]]", within), table) for table in value]

    def _insist_on(self, table: dict[str, Any], keys: Iterable[str], within: Row) -> None:
        for key in table.keys() - keys:
            advice = f"Use {', '.join(keys)}."
            raise self._at(key, within).wrong(f"the key {quoted(key)} is not known here. {advice}")

    def _at(self, key: str, within: Row | None = None) -> Row:
        return self._lines[key].popleft() if self._lines[key] else Row((within or self._top).place)
