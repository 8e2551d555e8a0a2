"""Writes a game's example cards in each format, for a family to start from."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from voicegame.decks import folder
from voicegame.decks.card_format import CardFormat
from voicegame.decks.own_format import FORMAT
from voicegame.locales.language import FOLDER, words_in
from voicegame.problem import Problem

_ENDINGS = (".txt", ".csv", ".xlsx", ".toml")
_WIDEST_COLUMN = 70


def write(path: Path | None, form: CardFormat[Any], lang: str, cards: Sequence[Any] = ()) -> Path:
    """`cards` are as TOML has them."""
    template = words_in(form.words, lang)["template"]
    path, cards = (
        path or folder.path() / lang / f"{template['name']}.txt",
        cards or template["cards"],
    )
    ours, own = (words_in(words, lang).get("decks", {}) for words in (FOLDER, form.words))

    def word(section: str, meaning: str) -> str:
        return str((ours.get(section, {}) | own.get(section, {}))[meaning][0]).capitalize()

    match path.suffix.lower():
        case ".txt":
            data = "\n".join(
                [f"# {template['advice']}", "", *form.template_text(cards, word)]
            ).encode()
        case ".csv":
            csv.writer(file := io.StringIO(), delimiter=ours["separator"]).writerows(
                _rows(form, cards, word)
            )
            data = file.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles umlauts.
        case ".xlsx":
            data = _workbook(template["name"], list(_rows(form, cards, word)))
        case ".toml":
            import tomlkit

            head = {"format": FORMAT, "game": form.game, "lang": lang}
            data = tomlkit.dumps(head | {"cards": list(cards)}).encode()
        case _:
            raise Problem(
                f"The ending of {path} names no format. Use one of {', '.join(_ENDINGS)}."
            )
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with path.open("xb") as new:
            new.write(data)
    except FileExistsError as error:
        raise Problem(f"{path} exists already. Name another: voicegame deck new FILE") from error
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    return path


def _rows(
    form: CardFormat[Any], cards: Sequence[Any], word: Callable[[str, str], str]
) -> Iterator[list[object]]:
    """A column such as "lies 2" holds that item of a list, and one with no number all of them."""
    columns = [name.partition(" ")[::2] for name in form.template_columns]
    yield [f"{word('column', form.list_keys.get(key, key))} {n}".strip() for key, n in columns]
    for number, card in enumerate(cards, 1):
        named = {key: word(key, card[key]) for key in card.keys() & {"level", "kind"}}
        for asked in card["questions"]:
            row = (
                card
                | named
                | {"card": number}
                | (asked if form.question_keys else {"question": asked})
            )
            values = (
                row.get(key, [])[int(n) - 1 : int(n)] if n else row.get(key) for key, n in columns
            )
            yield [
                "; ".join(value) or None if isinstance(value, list) else value for value in values
            ]


def _workbook(name: str, rows: list[list[object]]) -> bytes:
    import openpyxl
    from openpyxl.utils import get_column_letter

    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(name)
    for number, cells in enumerate(zip(*rows, strict=True), 1):
        width = min(max(len(str(cell or "")) for cell in cells) + 4, _WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(number)].width = width
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()
