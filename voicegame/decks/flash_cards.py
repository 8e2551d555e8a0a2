"""What flash-card programs export. Anki's says what it holds. The others need headings."""

import re
from html.parser import HTMLParser
from pathlib import Path

from voicegame.decks import lines
from voicegame.decks.rows import Cell, tidy
from voicegame.decks.sheets import Sheet, rows_of

_NOTES = ("tags column", "guid column", "notetype column", "deck column")
ANKI = re.compile(rf"(?:#(?:separator|html|columns|tags|notetype|deck|{'|'.join(_NOTES)}):.*\n)+")

_SEPARATORS = {"comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_SOUND = re.compile(r"\[sound:[^]]*\]|\[anki:play:[^]]*\]|\[\[type:[^]]*\]\]")
_NOT_WORDS = re.compile(r"\{\{c\d+::|<img\b")
_BREAKS = ("br", "div", "p", "li", "hr", "td")
_RAISED = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_PAIRS = [
    re.compile(pair)
    for pair in (
        r".*[^\s:]\s*\t\s*\S.*",
        r".+\?\s*(?:[-–—=|;,]|::|[-=]>|→)\s*\w[^?]*",
        r"[^?]+(?:\w[;|,][^\W\d]|::| [-–—=|→] |[:;] )[^?]*[^?.!…]",
        r"[^?]+\w[;|]\w[^?]*",
        r"\w+(?: [-–—=→]|:) [^?]+",
        r"\w+, [^?]*[^?.!…]",
    )
]
_BACK = re.compile(r"A ?: [^?]+")


def of_anki(path: Path, text: str) -> Sheet:
    """The first two fields of each note, as a table with headings."""
    place, header = f"{path}, line", ANKI.match(text)
    assert header
    stated = dict(line[1:].lower().split(":", 1) for line in header[0].splitlines())
    named = stated.get("separator", "tab")
    separator = named if len(named) == 1 else _SEPARATORS.get(named.strip(), "\t")
    skipped = {stated.get(name, "").strip() for name in _NOTES}
    top, grid = header[0].count("\n"), []
    for number, cells in rows_of(place, "\n" * top + text[header.end() :], separator):
        fields = [cell for column, cell in enumerate(cells, 1) if str(column) not in skipped][:2]
        for field in filter(_NOT_WORDS.search, fields):
            raise Cell(f"{place} {number}", field).wrong(
                "has a gap to fill or a picture, which cannot be read out. Remove this note."
            )
        if stated.get("html", "").strip() != "false":
            fields = [_Words(field).text for field in fields]
        grid += [(number, [tidy(_SOUND.sub("", field)) for field in fields])] * (number > top)
    fronts = [cells[0] for _, cells in grid if cells]
    if 2 * sum(front.endswith("?") for front in fronts) >= len(fronts):
        return Sheet(place, [(top, ["Question", "Answer"]), *grid])
    return Sheet(place, [(top, ["Word", "Answer"]), *grid], name="Words")


def insist_on_no_pairs(sheet: Sheet) -> None:
    """Or a front and its back would be read out as one question."""
    texts = [_unlisted(line) for line in sheet.lines if sheet.is_prose and tidy(line.text)]
    texts = [line for line in texts if lines.heading_of(tidy(line.text)) is None]
    backs = [line for line in texts if _BACK.fullmatch(line.text)]
    pairs = max(([line for line in texts if pair.fullmatch(line.text)] for pair in _PAIRS), key=len)
    found = backs if 3 * len(backs) >= len(texts) else pairs * (2 * len(pairs) > len(texts))
    for place, text in found[:1]:
        raise Cell(place, tidy(text)).wrong(
            "looks like a flash card, with its answer. Part the two by a tab or a semicolon, and "
            'the words "Question" and "Truth" likewise in a new first line. Or keep only the '
            'questions, and end each with "?".'
        )


def _unlisted(line: Cell) -> Cell:
    """Without its bullet or number, and no longer than a text may be."""
    text = lines.without_bullet(line.text.strip()[:500])
    return Cell(line.place, text[lines.numbering(text)[1] :])


class _Words(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.text = self._tag = ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.text, self._tag = self.text + " " * (tag in _BREAKS), tag

    def handle_endtag(self, tag: str) -> None:
        self.text, self._tag = self.text + " " * (tag in _BREAKS), ""

    def handle_data(self, data: str) -> None:
        if self._tag not in ("style", "script"):
            self.text += data.translate(_RAISED.get(self._tag, {}))
