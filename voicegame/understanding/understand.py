"""The listed phrases first, and then the network for all other wordings."""

import re
from collections import defaultdict

from voicegame.locales.language import Language
from voicegame.rules.words import split
from voicegame.understanding.meaning import Meaning, Topic
from voicegame.understanding.network import ANY_MENU, NONE, PICK, Guess, Network, network_for
from voicegame.understanding.sentence import Sentence, parse, words_of

_MOST_WORDS = 24
"""Nobody talks to the host for longer."""
_DRASTIC, _SURE_OF_ONE_WORD = ("quit", "leave", "join", "new_game"), 0.95
"""In place of an answer, where "off" and "night" are likelier to be one."""
_WORDS_IN_A_NAME = 2
_A_RARE_WORD_AS_A_NAME = -4
"""Log odds. In a wish to join or be renamed, there is little else that it could be."""


def understand(text: str, topic: Topic, language: Language) -> Meaning:
    """A language with no network has its listed phrases alone."""
    words = words_of(text, language)
    if not 0 < len(words) <= _MOST_WORDS:
        return Meaning()
    if intent := _listed(text, topic, language):
        return Meaning(topic.stands_for.get(intent, intent), listed=True)
    network = network_for(language.code)
    return _guessed(text, topic, language, network) if network else Meaning()


def is_everyday(text: str, language: Language) -> bool:
    """Whether it holds a word that is hardly anyone's name."""
    network, meaning = network_for(language.code), language.vocabulary.meaning
    usual = network.everyday[language.code] if network else frozenset()
    parts = [*filter(None, map(meaning, text.split()))]
    return not parts or any(usual.issuperset(part) for part in parts)


def _listed(text: str, topic: Topic, language: Language) -> str | None:
    bare = language.vocabulary.bare
    said = bare(text) or split(text)
    found = (
        name
        for phrases in (topic.choices, topic.others, topic.hints)
        for name, ways in phrases.items()
        if any((bare(way) or split(way)) == said for way in ways)
    )
    return next(found, None)


def _guessed(text: str, topic: Topic, language: Language, network: Network) -> Meaning:
    words = words_of(text, language)
    context = topic.context if topic.context in network.contexts else ANY_MENU
    sentence = parse(words, topic, language, network.contexts[context])
    if not (guess := network.guess(words, tuple(sentence.marks), context)):
        return Meaning()
    chances: dict[str, float] = defaultdict(float)
    for name, chance in guess.chances.items():
        meant = _picked(sentence, guess) if name == PICK else topic.stands_for.get(name, name)
        chances[meant] += chance
    intent = max(chances, key=chances.__getitem__)
    drastic = topic.context == "answer" and len(words) == 1 and intent in _DRASTIC
    sure = max(topic.sure, _SURE_OF_ONE_WORD) if drastic else topic.sure
    if intent not in topic.phrases or chances[intent] < sure:
        return Meaning()
    usual = network.everyday[language.code]
    least = [0 if word in usual else _A_RARE_WORD_AS_A_NAME for word in words]
    named = [at for at, odds in enumerate(guess.named) if odds > least[at]][-_WORDS_IN_A_NAME:]
    players = [m.meaning for m in sentence.players if m.exact or m.places[0] not in named]
    name = _as_written([words[place] for place in named], text)
    return Meaning(intent, next(iter(players), ""), name)


def _as_written(words: list[str], text: str) -> str:
    found = re.search(rf"\b{r'[- ]'.join(map(re.escape, words))}\b", text, re.IGNORECASE)
    name = found[0] if found else " ".join(words[-1:])
    return name.title() if name.islower() else name


def _picked(sentence: Sentence, guess: Guess) -> str:
    if not sentence.choices:
        return NONE
    return max(sentence.choices, key=lambda m: max(guess.picked[at] for at in m.places)).meaning
