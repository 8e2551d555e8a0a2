"""Lines of text, and what programs add to them: marks of lists, times, senders and breaks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import category

from voicegame.decks import markdown
from voicegame.decks.headings import heading_of, is_sentence, meaning, phrases
from voicegame.decks.rows import LONGEST_TEXT, Cell, tidy

LABELLED = re.compile(r"([^:=?]{2,40}?)(?: ?[:=]| [-–—] ) ?(.*)")
WRAPS_FROM = 30
"""Characters. No program breaks a shorter line."""

BULLET = re.compile(
    r"^(?:[-–—*+>] (?:\[ \] )?|[-–—](?=[^\W\d])|o (?=[A-ZÄÖÜ])"
    r"|[•·‣⁃■-◿☐-☒✅✓-✘❌❖➔-➾→\ue000-\uf8ff]\ufe0f? ?)"
)
_NUMBER = re.compile(
    r"\(?(\d{1,6})(?:\.?\)|\.|:| -(?! \d))(?: |(?=[^\W\d]))|(?:\d{1,3}\.)+\d{1,2}\.? (?=[A-ZÄÖÜ])"
    r"|\(?(?:[A-Za-z]|[ivx]+|[IVX]+)\) |[A-F]: |(?:[A-Ha-h]|[ivx]+|[IVX]+)\. (?!\w\.)"
)
_NAMED = re.compile(r"([^\W\d][^\d.:)?#]{0,20}+)(?:#?(\d{1,6})[.:)]|:) ")
_TIME = r"\d?\d[:.]\d\d(?::\d\d)?"
_MESSAGE = re.compile(
    rf"(?:\[[^]]{{0,30}}{_TIME}[^]]{{0,30}}\]|\d[\d./-]{{3,9}},? {_TIME}[\w. ]{{0,14}}(?: [-–]|:)"
    rf"|[^:?]{{1,50}} [(\[][\d./, ]{{0,12}}{_TIME}(?: [AP]M)?[)\]](?=:)) ?"
    rf"(?:[^:?]{{0,50}}: ?)?(.*?)(?: <[^<>]*>)?|[^:?]{{1,50}}, \[[^]]*{_TIME}[^]]*\]:?"
)
_MARK_AND_TAB = re.compile(r"^\s*(?:[^\s\d#>|]|(?:\d{1,3}\.)+\d{1,2}\.?)\t")


@dataclass(slots=True, eq=False)
class Line:
    place: str
    source: str
    text: str
    gap: int
    """The empty lines above it. A rule of dashes is one too."""
    heading: str | None
    label: str = ""
    """As in "Level: child", whether or not a game knows it."""
    mark: str = ""
    """Of a list's item, its indent and then "-", "1", "a" or "A". Of a table's row, "|"."""
    bold: bool = False
    sent: bool = False
    """Whether a messenger's time and sender stood before it."""


EDGE = Line("", "", "#", gap=1000, heading="", label="edge")
"""Stands before the first line, and after the last."""


def lines_of(sources: Iterable[Cell]) -> list[Line]:
    lines, gap = [], 1
    for place, source in sources:
        if len(source) > 4 * LONGEST_TEXT:
            raise Cell(place, source).wrong(f"is longer than {LONGEST_TEXT} characters. Part it.")
        sent = _MESSAGE.fullmatch(text := tidy(_MARK_AND_TAB.sub("- ", source)))
        text, emphasised = markdown.words(sent[1] or "" if sent else text)
        if not any(map(str.isalnum, text := tidy(text))):
            gap = 0 if sent else gap + 1
            continue
        found = LABELLED.fullmatch(bare := unlisted(text))
        label = found[1] if found and found[1].count(" ") < 3 else ""
        kind = {"Nd": "1", "Ll": "a", "Lu": "A"}.get(category(text.lstrip("(")[0]), "-")
        indent = " " * (len(source) - len(source.lstrip()))
        mark = "|" if text[0] == "|" else (indent + kind) * (bare != text)
        bold = bool(emphasised) and bare.strip(":") in emphasised
        heading = heading_of(f"# {text}" if bold and not (is_sentence(text) or mark) else text)
        lines.append(Line(place, source, text, gap, heading, label, mark, bold, bool(sent)))
        gap = 0
    whole: list[Line] = []
    for line in reversed(lines):
        if whole and _goes_on(line, whole[-1]):
            line.text += " " + whole.pop().text
        whole.append(line)
    return whole[::-1]


def _goes_on(line: Line, below: Line) -> bool:
    """Whether a sentence that is not finished in this line is finished in the one below."""
    ended = is_sentence(line.text) or line.text[-1] in ":|" or line.heading is not None
    apart = below.gap or below.sent or below.label or below.mark or below.heading is not None
    if ended or apart or not is_sentence(below.text) or len(below.text) > LONGEST_TEXT:
        return False
    opens, lower = phrases("openers").match, below.text[0].islower()
    may_be_a_title = line.gap and not (line.mark or re.search("[.,!] ", line.text))
    may_be_whole = (line.label or may_be_a_title) and not opens(line.text)
    if lower and not (may_be_whole or line.text[0].islower()):
        return True
    is_the_rest = lower or ("?" in below.text and not may_be_whole)
    return len(line.text) >= WRAPS_FROM and is_the_rest and not opens(below.text)


def numbering(text: str) -> tuple[int, int]:
    """The count that a line begins with (0 for a letter), and the length of that mark, if any."""
    if mark := _NUMBER.match(text):
        return int(mark[1] or 0), mark.end()
    mark = _NAMED.match(text)
    named = mark and (meaning("lead", mark[1]) or meaning("column", mark[1]) == "question")
    return (int(mark[2] or 0), mark.end()) if mark and named else (0, 0)


def unlisted(text: str) -> str:
    return (text := BULLET.sub("", text))[numbering(text)[1] :]


def without_marks(cells: list[Cell]) -> list[Cell]:
    """One number among plain questions belongs to its question: "1. FC Köln oder Bayern?"."""
    cells = [Cell(place, BULLET.sub("", text)) for place, text in cells]
    lone = sum(bool(numbering(text)[1]) for _, text in cells) < min(2, len(cells))
    return [Cell(p, t if lone and re.match(r"\d|[A-Z]\.", t) else unlisted(t)) for p, t in cells]
