"""An utterance as the network is given it, in play and in training."""

from collections.abc import Collection
from dataclasses import dataclass

from voicegame.locales.language import Language
from voicegame.rules.words import Words, split
from voicegame.understanding import mentions
from voicegame.understanding.meaning import Phrases, Topic
from voicegame.understanding.mentions import Mention


@dataclass(frozen=True)
class Sentence:
    words: Words
    choices: list[Mention]
    players: list[Mention]

    @property
    def marks(self) -> list[int]:
        marks = [0] * len(self.words)
        for first, found in ((3, self.players), (1, self.choices)):
            for mention in found:
                for place in mention.places:
                    marks[place] = first + (not mention.exact)
        return marks


def words_of(text: str, language: Language) -> Words:
    """A filler counts only on its own: "Huh?"."""
    return language.vocabulary.meaning(text) or split(text)


def parse(words: Words, topic: Topic, language: Language, learnt: Collection[str]) -> Sentence:
    """Meanings that the network has `learnt` need no mention. The others can only be picked."""
    ways = {name: [*said] for name, said in topic.phrases.items() if name not in learnt}
    for more in (_by_place(topic, language), topic.hints):
        for name, said in more.items():
            ways.setdefault(name, []).extend(said)
    return Sentence(words, mentions.find(words, ways), mentions.find(words, topic.players))


def _by_place(topic: Topic, language: Language) -> Phrases:
    names = list(topic.choices)
    ways = dict(zip(names, language.talk.ordinals, strict=False))
    if len(names) == 3:
        ways[names[1]] += language.talk.middle
    return ways | {name: (*ways.get(name, ()), *language.talk.last) for name in names[-1:]}
