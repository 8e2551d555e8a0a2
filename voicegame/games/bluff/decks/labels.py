"""Takes lines of text apart into labels, such as "Truth:", and what they label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicegame.decks.headings import after_card_number, is_sentence, meaning, phrases
from voicegame.decks.lines import BULLET, EDGE, LABELLED, WRAPS_FROM, Line, numbering, unlisted
from voicegame.decks.rows import LONGEST_TEXT, Cell, tidy
from voicegame.games.bluff.rules.cards import LIES_A_QUESTION
from voicegame.games.bluff.words import FOLDER

TRUTHS, LISTS, SECTIONS = ("truth", "answer"), ("lies", "also", "options"), ("level", "kind")
ANSWERING = frozenset({*TRUTHS, "lie", "lies", "options"})

_BETWEEN = re.compile(r"[;|•]|(?<!\d)\s/\s|\s/\s(?!\d)|,? (?=\(?[A-Fa-f]\) )")
_COMMA, _SIGNED = re.compile(r"(?<!\d), ?|,(?!\d) ?"), re.compile(r"[-–+>] \d")
_BEFORE_OPTIONS = re.compile(r"(^|\? )(?=\(?[Aa]\) .* \(?[Bb]\) )")
_BEFORE_A_LABEL = re.compile(r"(?:(?<=[?.;])| [-–—|→]) (?:[-–—|→] )?(?=([^:=?.;|–—]{2,40})[:=])")


def parts(lines: Sequence[Line]) -> list[Line]:
    """Each has a column for its label, or "title" as a heading, or "number" as a card's heading.
    It has the lines under it that belong to it, and a list has a line for each item."""
    each, found = [EDGE, *(part for line in lines for part in _of_a_line(line)), EDGE], [EDGE]
    for above, part, below in zip(each, each[1:], each[2:], strict=False):
        is_open = (last := found[-1]).label in ANSWERING and last.text[:1] in ("", "\n")
        asked = last.label in ("", "title", "question") or (is_open and last.label == "answer")
        if is_open and part.label == "title" and not (part.gap or part.bold or "#" in part.source):
            part.label, part.text = "", tidy(part.source)  # An answer such as "Red".
        if asked and part.text.startswith("A: ") and not _alike(part, below):  # After a "Q:".
            part.label, part.text = "answer", unlisted(part.text)
        elif asked and part.mark and not part.label and _alike(part, below):
            found.append(last := replace(part, label="options", text=""))
        if part.label or not (joint := _joint(last, above, part, below)):
            found.append(part)
        else:
            tick = " ✓" * (part.bold and last.label == "options")
            last.text += joint + (part.text if joint == "\n" else BULLET.sub("", part.text)) + tick
    return [part for part in found[1:] if part.text or part.label == "title"]


def items(cell: Cell, column: str) -> list[str]:
    """Numbers go only if they count the items, so "1. Mai" and "3. Oktober" keep theirs.
    Likewise "- 40" keeps its sign, unless it stands in a list of dashes."""
    if column not in LISTS:
        return [tidy(cell.text)]
    written = [line.rstrip(";,") for raw in cell.text.split("\n") if (line := tidy(raw))]
    texts = written if written[1:] else _BETWEEN.split(tidy(cell.text))
    if column != "options" and len(texts) == 1 and (texts := _COMMA.split(texts[0]))[1:]:
        joined = any(text[:1].islower() and phrases("joiners").match(text) for text in texts[1:])
        if joined or column != "lies" or len(texts) != LIES_A_QUESTION:
            advice = "Put a semicolon between answers, or after a single one."
            raise Cell(cell.place, written[0]).wrong(f"may be one answer or several. {advice}")
    texts = [text.strip() for text in texts if text.strip()]
    if column == "options":  # Their letters and ticks tell the truth.
        return texts
    bulleted = "\n" in cell.text and len({text[:2] for text in texts}) == 1
    texts = [t if _SIGNED.match(t) and not bulleted else BULLET.sub("", t) for t in texts]
    marks = enumerate(map(numbering, texts), 1)
    counted = len(texts) > 1 and all(length and count in (0, n) for n, (count, length) in marks)
    bare = [text[numbering(text)[1] :] for text in texts]
    return bare if counted and len(set(bare)) == len(bare) else texts


def _of_a_line(line: Line) -> Iterator[Line]:
    """One line may hold a card's number, a question, its options and its answers."""
    text, heads = line.text.lstrip("# "), line.heading is not None
    if (rest := after_card_number(text)) is not None:
        yield replace(line, label="number", text=text)
    text = _BEFORE_OPTIONS.sub(r"\1Options: ", text if rest is None else rest)
    text = _BEFORE_A_LABEL.sub(lambda cut: "\n" if column_of(cut[1]) in ANSWERING else cut[0], text)
    unlabelled = ("picture", text) if line.source.startswith("![") else ("", "")
    for own in filter(None, text.split("\n")):
        label, value = m.groups() if (m := LABELLED.fullmatch(BULLET.sub("", own))) else unlabelled
        if (column := column_of(label)) == "kind" and not value:  # German for "Child:".
            yield replace(line, label="title", text="child")
        elif column not in ("", "number") or (heads and column_of(own) in (*ANSWERING, "question")):
            yield replace(line, label=column or column_of(own), text=value)
        elif (heads or meaning("kind", own, FOLDER)) and (line.bold or not line.mark):
            yield replace(line, label="title", text=own if rest else line.heading or own)
        else:
            yield replace(line, label="", text=own)


def column_of(label: str) -> str:
    return meaning("column", unlisted(label), FOLDER) or ""


def _joint(last: Line, above: Line, part: Line, below: Line) -> str:
    """What joins a line without a label to the `last` part, which ends in the line `above`."""
    asks = "?" in part.text
    is_an_answer = not asks and bool(part.mark or below.label not in TRUTHS)
    signs = bool(part.mark) and _alike(above, part), not part.gap, below.label not in TRUTHS
    is_next = last.text[:1] == "\n" and (signs[0] if last.label == "options" else sum(signs) > 1)
    if last.label in LISTS and is_an_answer and (is_next or not last.text):
        return "\n" * (len(last.text) < LONGEST_TEXT)
    if not last.text and last.label != "title":
        return " " * (last.label == "question" or is_an_answer)
    if part.mark or part.sent or last.text[-1:] in ("?", "#") or last.label in ("title", "number"):
        return ""
    if last.label in ("", "question"):  # A sentence may lead up to the question.
        near = last.label or part.bold or not part.gap
        return " " * bool(asks and is_sentence(last.text) and near)
    wraps = len(above.source) >= WRAPS_FROM and not (part.gap or LABELLED.fullmatch(part.text))
    return " " * (is_an_answer and wraps and len(last.text) < LONGEST_TEXT)


def _alike(one: Line, other: Line) -> bool:
    """Whether they may be answers in one list."""
    return one.mark == other.mark and not (other.label or "?" in one.text + other.text)
