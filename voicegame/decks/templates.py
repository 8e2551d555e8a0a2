"""Writes cards in each format, for a family to start from."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from voicegame.decks import folder, headings
from voicegame.decks.own_format import FORMAT
from voicegame.problem import Problem
from voicegame.rules.cards import Card, Level
from voicegame.rules.games import GameName

_WIDEST_COLUMN = 70


class Layouts(NamedTuple):
    """The same cards as plain text, as TOML and as a table."""

    text: list[str]
    toml: list[str]
    rows: list[list[object]]


def default_path(lang: str, game: GameName) -> Path:
    return folder.path() / lang / f"{_about(lang, game)['name']}.txt"


def examples(lang: str) -> list[Card]:
    return [
        Card(Level(card["level"]), tuple(card["questions"]), card["title"])
        for card in headings.languages()[lang]["template"]["cards"]
    ]


def write(path: Path, cards: Sequence[Card], lang: str) -> None:
    save(path, Layouts(_text(cards, lang), _toml(cards), _rows(cards, lang)), lang, GameName.YES_NO)


def save(path: Path, layouts: Layouts, lang: str, game: GameName) -> None:
    if not (writer := _WRITERS.get(path.suffix.lower())):
        raise Problem(f"The ending of {path} names no format. Use one of {', '.join(_WRITERS)}.")
    data = writer(layouts, lang, game)
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError as error:
        raise Problem(f"{path} exists already. Name another: voicegame deck new FILE") from error
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def word(lang: str, section: str, meaning: str) -> str:
    return str(headings.languages()[lang][section][meaning][0]).capitalize()


def in_toml(value: str | Sequence[str]) -> str:
    return json.dumps(value, ensure_ascii=False)


def _about(lang: str, game: GameName) -> dict[str, str]:
    return dict(
        headings.languages()[lang]["bluff-template" if game is GameName.BLUFF else "template"]
    )


def _text(cards: Sequence[Card], lang: str) -> list[str]:
    lines, level = [], None
    for card in cards:
        if card.level is not level:
            level = card.level
            lines += [f"# {word(lang, 'levels', level)}", ""]
        lines += [f"## {card.title}", *card.questions, ""]
    return lines


def _toml(cards: Sequence[Card]) -> list[str]:
    lines = []
    for card in cards:
        lines += ["[[cards]]", f"level = {in_toml(card.level)}", f"title = {in_toml(card.title)}"]
        lines += ["questions = [", *(f"  {in_toml(q)}," for q in card.questions), "]", ""]
    return lines


def _rows(cards: Sequence[Card], lang: str) -> list[list[object]]:
    names = ("card", "level", "title", "question")
    rows: list[list[object]] = [[word(lang, "columns", name) for name in names]]
    for number, card in enumerate(cards, 1):
        first, *rest = card.questions
        rows.append([number, word(lang, "levels", card.level), card.title, first])
        rows += ([number, None, None, question] for question in rest)
    return rows


def _text_file(layouts: Layouts, lang: str, game: GameName) -> bytes:
    return "\n".join([f"# {_about(lang, game)['advice']}", "", *layouts.text]).encode()


def _toml_file(layouts: Layouts, lang: str, game: GameName) -> bytes:
    head = [f"format = {FORMAT}", f"game = {in_toml(game)}", f"lang = {in_toml(lang)}", ""]
    return "\n".join(head + layouts.toml).encode()


def _csv_file(layouts: Layouts, lang: str, game: GameName) -> bytes:
    file = io.StringIO()
    separator = headings.languages()[lang]["template"]["separator"]
    csv.writer(file, delimiter=separator).writerows(layouts.rows)
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles umlauts.


def _xlsx_file(layouts: Layouts, lang: str, game: GameName) -> bytes:
    import openpyxl
    from openpyxl.utils import get_column_letter

    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(_about(lang, game)["name"])
    for number, cells in enumerate(zip(*layouts.rows, strict=True), 1):
        longest = max(len(str(cell or "")) for cell in cells)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 4, _WIDEST_COLUMN)
    for row in layouts.rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


_WRITERS: dict[str, Callable[[Layouts, str, GameName], bytes]] = {
    ".txt": _text_file,
    ".csv": _csv_file,
    ".xlsx": _xlsx_file,
    ".toml": _toml_file,
}
