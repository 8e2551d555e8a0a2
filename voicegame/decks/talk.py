"""What a chat assistant says around its cards: a greeting, tips, and an offer to write more."""

import re
from collections.abc import Iterator

from voicegame.decks.headings import after_card_number, is_sentence, phrases
from voicegame.decks.lines import EDGE, Line

_ASKS = re.compile(r"\?(?: |[^\w.!]*$)")  # Not so a link, or a tip that quotes a question.
_TELLS = re.compile(r"[.!?] |[.!]$| .* .*:$")
_SIGNS_OF_TALK = 3
"""With fewer, a question may be a card of its own."""


def without_talk(lines: list[Line]) -> Iterator[Line]:
    """A question is talk by several signs together. A statement is talk if it stands apart in a
    chat. Cards are `marked` if most of their questions are listed, bold or in a table."""
    asking = [line for line in lines if _ASKS.search(line.text) or line.mark == "|"]
    marked = 2 * sum(bool(x.mark or x.bold or x.heading) for x in asking) >= len(asking) > 1
    usual_gap = sorted(line.gap for line in [*lines, EDGE])[len(lines) // 3]
    prose = [line for line in lines if line.heading is None] or [EDGE]
    opened = bool(_phrases_in(prose[0]) and _TELLS.search(prose[0].text))
    is_a_chat = opened or _phrases_in(prose[-1]) > 0 or any(line.bold for line in lines)
    runs, kept = [[EDGE], *_runs(lines), [EDGE]], EDGE
    for (*_, above), run, (below, *_) in zip(runs, runs[1:], runs[2:], strict=False):
        line, said, lone = run[0], _phrases_in(run[0]), len(run) == 1
        answered = bool(below.label) and below.heading is None and not _ASKS.search(below.text)
        set_off = line.gap + below.gap > 0 if marked else min(line.gap, below.gap) > usual_gap
        stands_out = marked and bool(line.gap or above.mark or below.mark)
        closing = above if above is not prose[0] and run in runs[-4:] else EDGE
        if line.heading is not None or _is_a_note(kept, closing, run):
            is_talk = line.heading is None
        elif any(_ASKS.search(other.text) for other in run):
            chatty = opened or bool(_TELLS.search(line.text))
            signs = said + stands_out + set_off + chatty + (line in (asking[0], asking[-1]))
            joined = not (below.gap or below.mark or below.heading or _phrases_in(below))
            items = below.mark[-1:] not in "1|" and not (chatty and _ASKS.search(below.text))
            leads = line.text[-1] == "?" and (answered or joined or items)
            is_plain = said > 0 or (lone and not (line.mark or line.bold or line.label))
            is_talk = is_plain and not leads and signs >= _SIGNS_OF_TALK
        elif line.mark:  # Rules or tips, if they are sentences under a heading that is no card's.
            is_talk = is_a_chat and not lone and all(is_sentence(x.text) for x in run)
            is_talk &= bool(kept.heading) and after_card_number(kept.text) is None
        else:
            apart = (is_a_chat and (set_off or line.bold)) or (stands_out and (is_a_chat or lone))
            heads = kept.text[-1] == ":" or (re.search(r"\d", kept.heading or "") and below.bold)
            told = line.sent or (apart and is_sentence(run[-1].text) and (below.mark or not heads))
            frames = said and is_a_chat and (line.gap or below.gap or below.heading or below.mark)
            is_talk = bool(frames or (told and not line.label)) and not answered
        below.gap, kept = max(below.gap, line.gap * is_talk), kept if is_talk else run[-1]
        yield from () if is_talk else run


def _phrases_in(line: Line) -> int:
    """How many kinds of an assistant's phrases it has. A list's item or an answer has none."""
    text = "" if line.mark else line.label if line.label.isalpha() else line.text
    if text.endswith("?") and not (line.gap or _TELLS.search(text)):  # It looks like a card's.
        return bool(phrases("offers").match(text))
    return sum(bool(phrases(kind).search(text)) for kind in ("offers", "talk"))


def _runs(lines: list[Line]) -> list[list[Line]]:
    """Lines that stand together, as one list or one paragraph of plain sentences."""
    runs, above = list[list[Line]](), None
    for line in lines:
        alone = line.heading is not None or line.sent or line.label or _phrases_in(line)
        is_an_aside = phrases("asides").match(line.label)
        kind = line if is_an_aside or (alone and not line.mark) else not line.mark
        runs += [[]] if line.gap or kind is not above else []
        runs[-1].append(line)
        above = kind
    return runs


def _is_a_note(heading: Line, offer: Line, run: list[Line]) -> bool:
    """Such as "Tip: …", what stands under "How to play", or the list under "I can also:"."""
    line, asks = run[0], any(other.text.endswith("?") for other in run)
    if offer.text.endswith(":") and phrases("offers").search(offer.text):
        return line.mark.endswith("-") or (line.mark.endswith("1") and not asks)
    heads = heading.heading or heading.label * heading.text.endswith(":")
    is_an_aside = phrases("asides").match(line.label) and not line.text.endswith(":")
    return bool(is_an_aside or phrases("notes").match(heads)) and not asks
