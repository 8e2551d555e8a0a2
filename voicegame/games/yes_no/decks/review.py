"""What is allowed in a yes-no deck, but probably not meant."""

import re
from collections.abc import Iterator

from voicegame.decks.rows import Draft, Seen, Spoken
from voicegame.games.yes_no.rules.cards import Card
from voicegame.rules.words import split

_LONG_QUESTION = 80
"""Characters. Our longest have 58 and take up to 3.6 s: python -m benchmarks.cards.questions"""
_SHORT_PROD = 3
"""Words. "Really?" and "Are you sure?" are asked twice on purpose."""
_NEARLY_THE_NAME = re.compile(r"(?!\{name\})[{\[<] ?(?i:name) ?[}\]>]")


def warnings(draft: Draft, card: Card, spoken: Spoken, seen: Seen) -> Iterator[str]:
    place, asked = draft[0].place, draft[0].cells["questions"]
    if (wording := tuple(map(split, card.questions))) in seen:
        yield f"{place}: this card is a duplicate of {seen[wording]}."
        return
    seen[wording] = place
    if len(wording) == 1:
        yield f"{place}: this card has only one question."
    for index, (cell, words) in enumerate(zip(asked, wording, strict=True)):
        if len(words) > _SHORT_PROD and words in wording[:index]:
            yield cell.remark("is a duplicate within its card.")
        if slips := [w for w in words if any(s.vocabulary.forbidden_word(w) for s in spoken)]:
            yield cell.remark(f'holds the forbidden word "{slips[0]}", whose echo may ring.')
        if len(cell.text) > _LONG_QUESTION:
            yield cell.remark(f"is too long to say in five seconds. {_LONG_QUESTION} letters fit.")
        if nearly := _NEARLY_THE_NAME.search(cell.text):
            yield cell.remark(f"has {nearly[0]}, which is read out as it stands. Write {{name}}.")
