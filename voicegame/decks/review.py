"""What is allowed in a deck, but probably not meant."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from voicegame.decks.drafts import Deck, Draft, Place, quoted
from voicegame.rules.words import Vocabulary, Words, split

LONG_QUESTION = 80
"""Characters. Our longest have 58 and take up to 3.6 s: python -m benchmarks.questions"""
_SHORT_PROD = 3
"""Words. "Really?" and "Are you sure?" are asked twice on purpose."""
_NEARLY_THE_NAME = re.compile(r"(?!\{name\})[{\[<] ?(?i:name) ?[}\]>]")


class Review:
    """Remembers the cards it has seen, so that it finds duplicates across decks too."""

    def __init__(self) -> None:
        self._seen: dict[tuple[Words, ...], Draft] = {}

    def warnings(self, deck: Deck, vocabularies: Sequence[Vocabulary]) -> Iterator[str]:
        @cache
        def is_forbidden(word: str) -> bool:
            return any(vocabulary.forbidden_word(word) for vocabulary in vocabularies)

        for draft in deck.drafts:
            wording = tuple(split(text) for _, text in draft.questions)
            if (first := self._seen.setdefault(wording, draft)) is not draft:
                yield f"{draft.place}: this card is a duplicate of {first.place}."
                continue
            if len(wording) == 1:
                yield f"{draft.place}: this card has only one question."
            for index, ((place, text), words) in enumerate(
                zip(draft.questions, wording, strict=True)
            ):
                if len(words) > _SHORT_PROD and words in wording[:index]:
                    yield f"{place}: {quoted(text)} is a duplicate within its card."
                if word := next(filter(is_forbidden, words), None):
                    yield (
                        f'{place}: {quoted(text)} holds the forbidden word "{word}", '
                        "and its echo may pass for a foul."
                    )
                yield from _hard_to_say(place, text)


def _hard_to_say(place: Place, text: str) -> Iterator[str]:
    if len(text) > LONG_QUESTION:
        yield (
            f"{place}: {quoted(text)} is too long to say in five seconds "
            f"({len(text)} characters, and about {LONG_QUESTION} fit)."
        )
    if nearly := _NEARLY_THE_NAME.search(text):
        yield f"{place}: {nearly[0]} is read out as it stands. For the answerer, write {{name}}."
