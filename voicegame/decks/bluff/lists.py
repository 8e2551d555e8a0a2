"""Several lies, or several wordings, in one cell or after one label."""

import re

from voicegame.decks.drafts import (
    Place,
    Riddle,
    numbering,
    quoted,
    tidy,
    without_bullet,
    without_list_marks,
)
from voicegame.decks.headings import Column
from voicegame.problem import Problem

_SEPARATOR = re.compile(r"[;|•]|\s/\s")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")


def items(place: Place, text: str) -> list[str]:
    lines = [line for raw in text.split("\n") if (line := tidy(raw))]
    if len(lines) > 1:
        return unmarked([line.rstrip(";,") for line in lines])
    parts = _SEPARATOR.split("".join(lines))
    if len(parts) == 1 and _COMMA.search(parts[0]):
        raise Problem(
            f"{place}: {quoted(parts[0])} may be one answer or several. "
            "Put a semicolon between answers, or after a single one."
        )
    return unmarked([part.strip() for part in parts if part.strip()])


def unmarked(texts: list[str]) -> list[str]:
    """Numbers go only if they count the items, so "1. Mai" and "3. Oktober" keep theirs."""
    texts = [without_bullet(text) for text in texts]
    marks = [mark for text in texts if (mark := numbering(text))]
    counted = all(count in (0, place) for place, (count, _) in enumerate(marks, 1))
    if len(marks) == len(texts) > 1 and counted:
        return [text[length:] for text, (_, length) in zip(texts, marks, strict=True)]
    return texts


def unmark_questions(riddles: list[Riddle]) -> None:
    asked = [parts for riddle in riddles if (parts := riddle.all(Column.QUESTION))]
    for parts, text in zip(asked, without_list_marks([p[0].text for p in asked]), strict=True):
        parts[0] = parts[0]._replace(text=text)
