"""Model-written questions with replies, apart from those that the understanding learns."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from voicegame.bench.corpus import Part
from voicegame.bench.figures import Share
from voicegame.games.registry import GAMES
from voicegame.games.yes_no.rules.cards import Card
from voicegame.host import asking_back, contexts
from voicegame.host.dialogue import Request
from voicegame.locales.language import Language
from voicegame.rules.fouls import Answer
from voicegame.rules.players import Level
from voicegame.understanding.meaning import Topic
from workshop import answerers
from workshop.wordings import wordings

_IN_A_CAR = ("road", "travel")
_A_CARD = 9


def pairs(lang: str, part: Part = Part.HELD_OUT) -> list[dict[str, str]]:
    return wordings(Path(__file__).with_name("written") / "pairs" / f"{lang}-{part}.tsv", lang)


def shares(
    rows: list[dict[str, str]], spoken: Language, meant: Callable[[dict[str, str], Topic], str]
) -> dict[str, Share]:
    """`meant` gives the intent of a row, as `voicegame understand` names it."""
    topics = [contexts.by_name(spoken, GAMES, car)["answer"] for car in (False, True)]
    hits = defaultdict(list)
    for row in rows:
        kind = row["kind"]
        intent = meant(row, replace(topics[kind in _IN_A_CAR], question=row["question"]))
        hits[kind].append(intent == row["intent"])
        if kind == "ordinary":
            hits["ordinary, asked back"].append(asking_back.is_in_doubt(Request(intent)))
        if kind == "travel":
            hits["travel, taken for the road"].append(intent == "road")
    return {kind: Share(sum(each), len(each)) for kind, each in hits.items()}


def honest_turns(rows: list[dict[str, str]], spoken: Language) -> list[answerers.Turn]:
    """The ordinary answers, one after another, against the cunning host."""
    ordinary = [row for row in rows if row["kind"] == "ordinary"]
    questions, said = [row["question"] for row in ordinary], (row["said"] for row in ordinary)
    starts = range(0, len(questions), _A_CARD)
    cards = [Card(Level.ADULT, tuple(questions[at : at + _A_CARD])) for at in starts]
    return list(answerers.play(spoken, cards, lambda *_: Answer(next(said)), Level.CHILD, False))
