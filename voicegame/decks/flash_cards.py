"""What flash-card programs export. Anki's says what it holds. The others need headings."""

import html
import re
from pathlib import Path

from voicegame.decks.lines import unlisted
from voicegame.decks.rows import Cell, tidy
from voicegame.decks.sheets import Sheet, rows_of

_NOTES = ("tags column", "guid column", "notetype column", "deck column")
ANKI = re.compile(rf"(?:#(?:separator|html|columns|tags|notetype|deck|{'|'.join(_NOTES)}):.*\n)+")

_SEPARATORS = {"comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_SOUND = re.compile(r"\[sound:[^]]*\]|\[anki:play:[^]]*\]|\[\[type:[^]]*\]\]")
_NOT_WORDS = re.compile(r"\{\{c\d+::|<img\b")
_TAG = re.compile(r"<(style|script)\b.*?</\1>|</?(?:(br|div|p|li|hr|td)\b|[a-z!])[^<>]*>", re.S)
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PAIR = re.compile(
    r".+\?\s*(?:[-–—=|;,]|::|[-=]>|→)\s*\w[^?]*|[^?]+\w[;|]\w[^?]*"
    r"|(?:[^?]+(?:\w[;|,][^\W\d]|::| [-–—=|→] |[:;] )|\w+, )[^?]*[^?.!…]|\w+(?: [-–—=→]|:) [^?]+"
)
_TABBED = re.compile(r"(?:[^\W\d]{2}|\?)[.)>]? *\t\s*\w")


def of_anki(path: Path, header: str, notes: str) -> Sheet:
    """The first two fields of each note, as a table with headings."""
    place, top, grid = f"{path}, line", header.count("\n"), []
    stated = dict(line[1:].lower().split(":", 1) for line in header.splitlines())
    named = stated.get("separator", "tab")
    separator = named if len(named) == 1 else _SEPARATORS.get(named.strip(), "\t")
    skipped = {stated.get(name, "").strip() for name in _NOTES}
    for number, cells in rows_of(place, "\n" * top + notes, separator):
        fields = [cell for column, cell in enumerate(cells, 1) if str(column) not in skipped][:2]
        for field in filter(_NOT_WORDS.search, fields):
            cause = "has a gap to fill or a picture, which cannot be read out"
            raise Cell(f"{place} {number}", field).wrong(f"{cause}. Remove this note.")
        fields = fields if stated.get("html", "").strip() == "false" else [*map(_words, fields)]
        grid += [(number, [tidy(_SOUND.sub("", field)) for field in fields])] * (number > top)
    fronts = [cells[0] for _, cells in grid if cells]
    front = "Question" if 2 * sum(f.endswith("?") for f in fronts) >= len(fronts) else "Word"
    return Sheet(place, [(top, [front, "Answer"]), *grid], names=[front])


def insist_on_no_pairs(sheet: Sheet) -> None:
    """Or a front and its back would be read out as one question."""
    lines = [x for x in sheet.lines if sheet.is_prose and x.heading is None]
    pairs = [x for x in lines if _PAIR.fullmatch(unlisted(x.text)) or _TABBED.search(x.source)]
    for line in pairs * (2 * len(pairs) > len(lines)):
        raise Cell(line.place, line.text).wrong(
            "looks like a flash card, with its answer. Part the two by a tab or a semicolon, and "
            'the words "Question" and "Truth" likewise in a new first line. Or keep only the '
            'questions, and end each with "?".'
        )


def _words(field: str) -> str:
    field = re.sub("(?<=<sup>)[^<]+", lambda found: found[0].translate(_RAISED), field)
    field = re.sub("(?<=<sub>)[^<]+", lambda found: found[0].translate(_LOWERED), field)
    return html.unescape(_TAG.sub(lambda tag: " " * bool(tag[2]), field))
