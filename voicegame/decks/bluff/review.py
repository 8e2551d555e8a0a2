"""What is allowed in a bluff deck, but makes for a poor round."""

from collections.abc import Iterator

from voicegame.decks.bluff import cards
from voicegame.decks.drafts import Deck, Place, Riddle, quoted
from voicegame.decks.headings import Column
from voicegame.problem import Problem
from voicegame.rules.bluff.cards import LIES_A_QUESTION, Question
from voicegame.rules.words import split

_STANDS_OUT = 2
"""Times as long or as short as the lie that comes nearest."""
_AT_A_GLANCE = 10
"""Characters. "Hay" does not stand out beside "Biscuits"."""
_THUMBNAIL = 64


class BluffReview:
    """Remembers the questions it has seen, so that it finds duplicates across decks too."""

    def __init__(self) -> None:
        self._seen: dict[object, Riddle] = {}

    def warnings(self, deck: Deck) -> Iterator[str]:
        """Also decodes each picture, which a game's start has no time for."""
        for riddles, card in zip(deck.riddles, cards.of(deck), strict=True):
            if card.picture:
                place = next(place for r in riddles for place, _ in r.all(Column.PICTURE))
                _decode(place, card.picture)
                if not card.description:
                    yield f"{place}: this picture has no description for those who cannot look."
            for riddle, asked in zip(riddles, card.questions, strict=True):
                wording = (split(asked.text or asked.truth), card.picture)
                if (first := self._seen.setdefault(wording, riddle)) is not riddle:
                    yield f"{riddle.place}: this question is a duplicate of {first.place}."
                else:
                    yield from (f"{riddle.place}: {flaw}" for flaw in _flaws(asked))


def _decode(place: Place, picture: str) -> None:
    from voicegame.decks import pictures

    try:
        pictures.load(picture, _THUMBNAIL)
    except Problem as problem:
        raise Problem(f"{place}: {problem}") from problem


def _flaws(asked: Question) -> Iterator[str]:
    truth, lies = asked.truth, asked.lies
    if len({split(lie) for lie in lies}) < len(lies):
        yield "one of these lies is a duplicate."
    if len(lies) < LIES_A_QUESTION:
        yield (
            f"{quoted(asked.text or truth)} has {len(lies)} of {LIES_A_QUESTION} lies. "
            "A small table, or one with only a loudspeaker, needs them all."
        )
    if lies and all(_dwarfs(truth, lie) for lie in lies):
        yield f"the truth {quoted(truth)} is much longer than its lies, and stands out."
    if lies and all(_dwarfs(lie, truth) for lie in lies):
        yield f"the truth {quoted(truth)} is much shorter than its lies, and stands out."


def _dwarfs(long: str, short: str) -> bool:
    return len(long) > max(_STANDS_OUT * len(short), len(short) + _AT_A_GLANCE)
