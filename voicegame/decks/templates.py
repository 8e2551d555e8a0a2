"""Writes cards in each format, for a family to start from."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from voicegame.decks import folder, headings
from voicegame.decks.own_format import FORMAT
from voicegame.decks.yes_no import GAME
from voicegame.problem import Problem
from voicegame.rules.cards import Card, Level


def default_path(lang: str) -> Path:
    return folder.path() / lang / f"{headings.languages()[lang]['template']['name']}.txt"


def examples(lang: str) -> list[Card]:
    return [
        Card(Level(card["level"]), tuple(card["questions"]), card["title"])
        for card in headings.languages()[lang]["template"]["cards"]
    ]


def write(path: Path, cards: Sequence[Card], lang: str) -> None:
    if not (writer := _WRITERS.get(path.suffix.lower())):
        raise Problem(f"The ending of {path} names no format. Use one of {', '.join(_WRITERS)}.")
    data = writer(cards, lang)
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError as error:
        raise Problem(f"{path} exists already. Name another: voicegame deck new FILE") from error
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def _text(cards: Sequence[Card], lang: str) -> bytes:
    lines, level = [f"# {headings.languages()[lang]['template']['advice']}", ""], None
    for card in cards:
        if card.level is not level:
            level = card.level
            lines += [f"# {_word(lang, 'levels', level)}", ""]
        lines += [f"## {card.title}", *card.questions, ""]
    return "\n".join(lines).encode()


def _toml(cards: Sequence[Card], lang: str) -> bytes:
    def text(value: str) -> str:
        return json.dumps(value, ensure_ascii=False)

    lines = [f"format = {FORMAT}", f"game = {text(GAME)}", f"lang = {text(lang)}", ""]
    for card in cards:
        lines += ["[[cards]]", f"level = {text(card.level)}", f"title = {text(card.title)}"]
        lines += ["questions = [", *(f"  {text(q)}," for q in card.questions), "]", ""]
    return "\n".join(lines).encode()


def _csv(cards: Sequence[Card], lang: str) -> bytes:
    file = io.StringIO()
    separator = headings.languages()[lang]["template"]["separator"]
    csv.writer(file, delimiter=separator).writerows(_rows(cards, lang))
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles umlauts.


def _xlsx(cards: Sequence[Card], lang: str) -> bytes:
    import openpyxl

    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(headings.languages()[lang]["template"]["name"])
    for letter, width in zip("ABCD", (8, 14, 24, 70), strict=True):
        sheet.column_dimensions[letter].width = width
    for row in _rows(cards, lang):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def _rows(cards: Sequence[Card], lang: str) -> list[list[object]]:
    names = ("card", "level", "title", "question")
    rows: list[list[object]] = [[_word(lang, "columns", name) for name in names]]
    for number, card in enumerate(cards, 1):
        first, *rest = card.questions
        rows.append([number, _word(lang, "levels", card.level), card.title, first])
        rows += ([number, None, None, question] for question in rest)
    return rows


def _word(lang: str, section: str, meaning: str) -> str:
    return str(headings.languages()[lang][section][meaning][0]).capitalize()


_WRITERS: dict[str, Callable[[Sequence[Card], str], bytes]] = {
    ".txt": _text,
    ".csv": _csv,
    ".xlsx": _xlsx,
    ".toml": _toml,
}
