"""Lines of text: a question a line, and an empty line between cards."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from voicegame.decks import headings
from voicegame.decks.drafts import (
    Deck,
    Draft,
    Place,
    fitting,
    is_listed,
    is_sentence,
    numbering,
    quoted,
    tidy,
    without_bullet,
)
from voicegame.decks.headings import Column
from voicegame.problem import Problem
from voicegame.rules.cards import Level

Line = tuple[Place, str]

_MARKED = re.compile(r"#+ ?(.*?)[ #]*|\[([^?\[\]]+)\]|[*=_-]{2,} ?([^?]+?) ?[*=_-]{2,}:?")
_NUMBERED_CARD = re.compile(r"(\w+) ?\d+(?:[:.)]? ?| [-–] )((?<= )[^?]*)?")
_PARTS = re.compile(r": | [-–] |[()]")
_LETTER = re.compile(r"[^\W_]")


def read(deck: Deck, lines: Iterable[Line], level: Level | None = None) -> None:
    title, own_level = "", None
    blocks = _blocks(lines)
    for block in blocks:
        draft: Draft | None = None
        count = 0
        for index, (place, text) in enumerate(block):
            heading = heading_of(text)
            if heading is None and not draft and _is_title(block, index, blocks, bool(title)):
                heading = text.removesuffix(":")
            if heading is not None:
                draft = None
                name, stated = title_and_level(place, heading)
                if stated and not name:
                    level = stated
                    # A title right above a level is the card's; one further up is the deck's.
                    title, own_level = title if index else "", None
                else:
                    title, own_level = name, stated
                continue
            count, before = (numbering(text) or (0, 0))[0], count
            if not draft or count == 1 < before:
                draft = deck.begin(place, title, own_level or level)
                title, own_level = "", None
            draft.ask(place, text)


def written_lines(lines: Iterable[Line]) -> list[tuple[int, Line]]:
    """Those with a letter or a digit, each after its index among all."""
    return [
        (number, (place, fitting(place, text)))
        for number, (place, raw) in enumerate(lines)
        if _LETTER.search(text := tidy(raw))
    ]


def _blocks(lines: Iterable[Line]) -> list[list[Line]]:
    """Runs of lines. A rule of dashes parts them as an empty line does."""
    written = written_lines(lines)
    gaps = {below - above for (above, (_, text)), (below, _) in pairwise(written) if "?" in text}
    # Some editors put an empty line after every paragraph. Then only wider gaps part cards.
    spacing = 2 if len(gaps) > 1 and min(gaps) == 2 else 1
    return list(parted(written, spacing))


def parted(written: list[tuple[int, Line]], spacing: int) -> Iterator[list[Line]]:
    start = 0
    for end in range(1, len(written) + 1):
        if end == len(written) or written[end][0] - written[end - 1][0] > spacing:
            yield [line for _, line in written[start:end]]
            start = end


def heading_of(text: str) -> str | None:
    """The words of a line that is a heading wherever it stands."""
    if text[0] in "#[*=_-" and (marked := _MARKED.fullmatch(text)):
        return marked[1] or marked[2] or marked[3] or ""
    if "?" in text:
        return None
    if (card := _NUMBERED_CARD.fullmatch(text)) and headings.column(card[1]) is Column.CARD:
        return card[2] or ""
    if is_sentence(text):
        return None
    return text if headings.level(text) else "" if headings.column(text) else None


def _is_title(block: list[Line], index: int, blocks: list[list[Line]], titled: bool) -> bool:
    """Whether a line above a card's questions names the card, though nothing marks it."""
    place, text = block[index]
    below = [line for _, line in block[index + 1 :]]
    if text.endswith(":") and not titled:
        return True
    if is_sentence(text) or without_bullet(text) != text:
        return False
    if not below and block is not blocks[-1]:
        return True
    if below and heading_of(below[0]) is not None:
        return True
    if below and is_listed(below[0]):
        # "1. Pirates" above bullets is a title, but above "2." it is the first question.
        return not (numbering(text) and numbering(below[0]))
    if titled or numbering(text) or not all(map(is_sentence, below)):
        return False
    raise Problem(
        f"{place}: {quoted(text)} may be a title or a question. "
        'Put "#" before a title, or "?" after a question.'
    )


def title_and_level(place: Place, heading: str) -> tuple[str, Level | None]:
    """For "Pirates (children)" and "Kinder: Piraten"."""
    parts = [part.strip() for part in _PARTS.split(heading) if part.strip()]
    if level := headings.level(heading):
        return "", level
    if meant := headings.misspelt_level(heading):
        raise Problem(
            f"{place}: {quoted(heading)} may be a title, or the level {quoted(meant)} misspelt. "
            "Correct it, or add a word to the title."
        )
    if len(parts) == 2:
        for title, rest in (parts, parts[::-1]):
            if level := headings.level(rest):
                return title, level
    return heading, None
