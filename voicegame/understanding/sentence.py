"""An utterance as the network is given it, in play and in training."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from voicegame.locales.language import Language
from voicegame.rules.words import Words, split
from voicegame.understanding import mentions
from voicegame.understanding.meaning import Phrases, Topic
from voicegame.understanding.mentions import Mention
from voicegame.understanding.network import ROAD

_WORDS_OF_A_QUESTION = 20
"""The last."""


class Mark(IntEnum):
    """What the network is told of each word."""

    NOTHING = 0
    CHOICE = 1
    MISSPELT_CHOICE = 2
    PLAYER = 3
    MISSPELT_PLAYER = 4
    IN_A_CAR = 5
    """For the whole."""


@dataclass(frozen=True)
class Sentence:
    words: Words
    choices: list[Mention]
    players: list[Mention]
    question: Words
    in_a_car: bool

    @property
    def marks(self) -> tuple[int, ...]:
        """For the whole, and then for its words."""
        marks: list[int] = [Mark.NOTHING] * len(self.words)
        for first, found in ((Mark.PLAYER, self.players), (Mark.CHOICE, self.choices)):
            for mention in found:
                for place in mention.places:
                    marks[place] = first + (not mention.exact)
        return (Mark.IN_A_CAR if self.in_a_car else Mark.NOTHING, *marks)


def words_of(text: str, language: Language) -> Words:
    """A filler counts only on its own: "Huh?"."""
    return language.vocabulary.meaning(text) or split(text)


def parse(words: Words, topic: Topic, language: Language, learnt: Collection[str]) -> Sentence:
    """Meanings that the network has `learnt` need no mention. The others can only be picked."""
    ways = {name: [*said] for name, said in topic.phrases.items() if name not in learnt}
    for more in (_by_place(topic, language), topic.hints):
        for name, said in more.items():
            ways.setdefault(name, []).extend(said)
    question = words_of(topic.question, language)[-_WORDS_OF_A_QUESTION:]
    choices = [] if question else mentions.find(words, ways)
    return Sentence(
        words, choices, mentions.find(words, topic.players), question, ROAD in topic.others
    )


def _by_place(topic: Topic, language: Language) -> Phrases:
    names = list(topic.choices)
    ways = dict(zip(names, language.talk.ordinals, strict=False))
    if len(names) == 3:
        ways[names[1]] += language.talk.middle
    return ways | {name: (*ways.get(name, ()), *language.talk.last) for name in names[-1:]}
