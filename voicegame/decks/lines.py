"""Plain text: its lists, its paragraphs and its headings."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from voicegame.decks.headings import meaning, meanings
from voicegame.decks.rows import Cell, quoted, tidy

_BULLET = re.compile(r"^(?:[-–—*+>]\s+|[-–—](?=[^\W\d])|[•·▪■◦‣●○➢→\uf0b7\uf0a7]\s*)")
_NUMBER = re.compile(r"\(?(\d{1,6})(?:\.?\)|\.|:|\s-(?!\s\d))(?:\s+|(?=[^\W\d]))|\(?[a-z]\)\s+")
_NAMED_NUMBER = re.compile(r"(\w+) (\d{1,6})[.:)] ")
_MARKED = re.compile(r"#+ ?(.*?)[ #]*|\[([^?\[\]]+)\]|[*=_-]{2,} ?([^?]+?) ?[*=_-]{2,}:?")
_NUMBERED_CARD = re.compile(r"(\w+) ?\d+(?:[:.)]? ?| [-–] )((?<= )[^?]*)?")
_LONGEST_HEADING = 500
_A_SLIP_OF_THE_FINGER = 0.86
"""The slip "Erwachsne" is nearer to a level than this, and "Rinder" is not."""


def written(lines: Sequence[Cell]) -> list[tuple[int, Cell]]:
    """Those with a letter or a digit, each after its index. A rule of dashes is an empty line."""
    tidied = (Cell(place, tidy(text)) for place, text in lines)
    return [(n, line) for n, line in enumerate(tidied) if any(map(str.isalnum, line.text))]


def paragraphs(lines: list[tuple[int, Cell]], spacing: int) -> Iterator[list[Cell]]:
    """Some editors put an empty line after every line. Then only wider gaps count."""
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or lines[end][0] - lines[end - 1][0] > spacing:
            yield [line for _, line in lines[start:end]]
            start = end


def heading_of(text: str) -> str | None:
    """The words of a line that is a heading wherever it stands."""
    if marked := len(text) <= _LONGEST_HEADING and _MARKED.fullmatch(text):
        return marked[1] or marked[2] or marked[3] or ""
    if (card := _NUMBERED_CARD.fullmatch(text)) and meaning("column", card[1]) == "card":
        return card[2] or ""
    if is_sentence(text):
        return None
    return text if meaning("level", text) else "" if meaning("column", text) else None


def title_and_level(heading: Cell) -> tuple[str, str | None]:
    """For "Pirates (children)" and "Kinder: Piraten"."""
    text = heading.text
    if level := meaning("level", text):
        return "", level
    near = get_close_matches(text.casefold(), meanings("level"), 1, _A_SLIP_OF_THE_FINGER)
    if text.isalpha() and near and len(near[0]) > len("child"):
        advice = "Correct it, or add a word to the title."
        raise heading.wrong(f"may be a title, or the level {quoted(near[0])} misspelt. {advice}")
    parts = [part.strip() for part in re.split(r": | [-–] |[()]", text) if part.strip()]
    for title, rest in (parts, parts[::-1]) if len(parts) == 2 else ():
        if level := meaning("level", rest):
            return title, level
    return text, None


def without_bullet(text: str) -> str:
    return _BULLET.sub("", text)


def without_list_marks(cells: list[Cell]) -> list[Cell]:
    cells = [Cell(place, without_bullet(text)) for place, text in cells]
    # One number among plain questions belongs to its question: "1. FC Köln oder Bayern?"
    if sum(bool(numbering(text)[1]) for _, text in cells) < min(2, len(cells)):
        return cells
    return [Cell(place, text[numbering(text)[1] :]) for place, text in cells]


def numbering(text: str) -> tuple[int, int]:
    """The count that a line begins with (0 for a letter), and the length of that mark, if any."""
    if mark := _NUMBER.match(text):
        return int(mark[1] or 0), mark.end()
    if (mark := _NAMED_NUMBER.match(text)) and meaning("column", mark[1]) == "question":
        return int(mark[2]), mark.end()
    return 0, 0


def is_listed(text: str) -> bool:
    return bool(_BULLET.match(text) or numbering(text)[1])


def is_sentence(text: str) -> bool:
    return "?" in text or text.rstrip("\"'“”„«»’) ").endswith((".", "!", "…"))
