"""What is allowed in a bluff deck, but makes for a poor round."""

from collections.abc import Iterator, Sequence

from voicegame.decks.rows import Draft, Seen, Spoken, quoted
from voicegame.games.bluff.rules.cards import LIES_A_QUESTION, Card, Question
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.games.bluff.rules.wording import words_of
from voicegame.games.bluff.words import ballot_for
from voicegame.problem import Problem

_STANDS_OUT = 2
"""Times as long or as short as the lie that comes nearest."""
_AT_A_GLANCE = 10
"""Characters. "Hay" does not stand out beside "Biscuits"."""
_THUMBNAIL = 64


def warnings(draft: Draft, card: Card, spoken: Spoken, seen: Seen) -> Iterator[str]:
    """Also decodes the picture, which a game's start has no time for."""
    for place, _ in [cell for row in draft for cell in row.cells["picture"]][:1]:
        from voicegame import pictures

        try:
            pictures.load(card.picture, _THUMBNAIL)
        except Problem as problem:
            raise Problem(f"{place}: {problem}") from problem
        if not card.description:
            yield f"{place}: this picture has no description for those who cannot look."
    matchers = [ballot_for(language.code).matcher for language in spoken]
    for row, asked in zip(draft, card.questions, strict=True):
        if (wording := (*words_of(asked.text or asked.truth), card.picture)) in seen:
            yield f"{row.place}: this question is a duplicate of {seen[wording]}."
        else:
            seen[wording] = row.place
            yield from (f"{row.place}: {flaw}" for flaw in _flaws(asked, matchers))


def _flaws(asked: Question, matchers: Sequence[Matcher]) -> Iterator[str]:
    truth, lies = asked.truth, asked.lies
    alone = Question(asked.text, truth, also=asked.also)
    for lie in (lie for lie in lies if any(m.is_the_truth(lie, alone) for m in matchers)):
        yield f"the lie {quoted(lie)} says the same as the truth {quoted(truth)}."
    if any(len(set(map(matcher.key, lies))) < len(lies) for matcher in matchers):
        yield "one of these lies is a duplicate."
    if len(lies) < LIES_A_QUESTION:
        why = "A small table, or one with only a loudspeaker, needs them all."
        yield f"{quoted(asked.text or truth)} has {len(lies)} of {LIES_A_QUESTION} lies. {why}"
    sizes = [sorted((len(truth), len(lie))) for lie in lies]
    apart = all(long > max(_STANDS_OUT * short, short + _AT_A_GLANCE) for short, long in sizes)
    ways = {"longer" if len(lie) < len(truth) else "shorter" for lie in lies}
    if apart and len(ways) == 1:
        yield f"the truth {quoted(truth)} is much {ways.pop()} than its lies, and stands out."
