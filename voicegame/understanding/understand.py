"""Decides what is meant: the host's name and the listed phrases first, and then the network."""

import re
from collections import defaultdict
from dataclasses import replace

from voicegame.locales.language import Language
from voicegame.rules.words import Words, split
from voicegame.understanding import mentions
from voicegame.understanding.meaning import Meaning, Topic
from voicegame.understanding.network import (
    ANSWER,
    ANY_MENU,
    ASKED,
    NONE,
    PICK,
    ROAD,
    Guess,
    Network,
    network_for,
)
from voicegame.understanding.sentence import Sentence, parse, words_of

ATTENTION = "attention"
"""The host is called by its name, and no wish is made out."""
ASIDE = "aside"
"""Only `Meaning.asides` were said."""
_MOST_WORDS = 24
"""Nobody talks to the host for longer."""
_SURE_WHEN_ADDRESSED = 0.2
_SURE_OF_THE_ROAD = 0.6
"""A safe driver matters more than a fair card."""
_HARMLESS = ("help", "repeat")
"""At a menu."""
_DRASTIC, _SURE_OF_ONE_WORD = ("quit", "leave", "join", "new_game"), 0.95
"""In place of an answer, where "off" and "night" are likelier to be one."""
_WORDS_IN_A_NAME = 2
_A_RARE_WORD_AS_A_NAME = -4
"""Log odds. In a wish to join or be renamed, there is little else that it could be."""


def understand(text: str, topic: Topic, language: Language) -> Meaning:
    """A language with no network has its listed phrases alone."""
    if not 0 < len(words := words_of(text, language)) <= _MOST_WORDS:
        return Meaning()
    if topic.by_name and (rest := _after_the_hosts_name(words, language)) is not None:
        return _addressed(" ".join(rest), topic, language)
    if opened := next((name for name, ways in topic.openers.items() if words[0] in ways), None):
        return Meaning(opened, listed=True)
    if topic.question and topic.protest_first:
        protest = _meant(text, replace(topic, question=""), language)
        if protest.intent == "objection":
            return protest
    return _meant(text, topic, language)


def fit(text: str, question: str, language: Language) -> float:
    return understand(text, Topic(ASKED, question=question), language).fit


def is_familiar(text: str, language: Language) -> bool:
    """Whether all its words are from our own wordings, which are fit for children."""
    network = network_for(language.code)
    return bool(network and network.everyday[language.code].issuperset(words_of(text, language)))


def is_everyday(text: str, language: Language) -> bool:
    """Whether it holds a word that is hardly anyone's name."""
    network, meaning = network_for(language.code), language.vocabulary.meaning
    usual = network.everyday[language.code] if network else frozenset()
    parts = [*filter(None, map(meaning, text.split()))]
    return not parts or any(usual.issuperset(part) for part in parts)


def _after_the_hosts_name(words: Words, language: Language) -> Words | None:
    talk = language.talk
    start = next((at for at, word in enumerate(words) if word not in talk.hails), len(words))
    first = (words[start:stop] for stop in range(start + 1, start + 3))
    name = next((n for n in first if "".join(n) in map(mentions.letters, talk.host)), None)
    return None if name is None else words[start + len(name) :]


def _addressed(text: str, topic: Topic, language: Language) -> Meaning:
    """It is no answer and no chat, so the likeliest wish will do."""
    sure = topic.sure if topic.choices or topic.sure > 1 else _SURE_WHEN_ADDRESSED
    meaning = _meant(text, replace(topic, question="", sure=sure), language) if text else Meaning()
    return replace(meaning, intent=meaning.intent or ATTENTION, addressed=True)


def _meant(text: str, topic: Topic, language: Language) -> Meaning:
    bare, network = language.vocabulary.bare, network_for(language.code)
    may_answer = network and topic.question and bare(text) in map(bare, language.talk.also_answers)
    if not may_answer and (intent := _listed(text, topic, language)):
        return Meaning(topic.stands_for.get(intent, intent), listed=True)
    return _guessed(text, topic, language, network) if network else Meaning()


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
    context = ASKED if split(topic.question) else context
    sentence = parse(words, topic, language, network.contexts[context])
    if not (guess := network.guess(words, sentence.marks, context, sentence.question)):
        return Meaning()
    chances = _chances(sentence, guess, topic)
    nothing = Meaning(fit=guess.fit, asides=guess.asides)
    intent = max(chances.keys() - {NONE, ANSWER}, key=chances.__getitem__)
    if intent not in topic.phrases or chances[intent] < _least(intent, topic, context, words):
        told = sorted(guess.asides) if topic.sure <= 1 else []
        choices = (topic.stands_for[aside] for aside in told if aside in topic.stands_for)
        return replace(nothing, intent=next(choices, ASIDE if told and topic.takes_asides else ""))
    usual, naming = network.everyday[language.code], intent in ("join", "rename")
    least = [_A_RARE_WORD_AS_A_NAME * (naming and word not in usual) for word in words]
    named = [at for at, odds in enumerate(least) if guess.named[at] > odds]
    named = [at for at in named if not _is_an_age(words[at], language)]
    seated = {at for mention in sentence.players if mention.exact for at in mention.places}
    named = ([at for at in named if at not in seated] or named)[-_WORDS_IN_A_NAME:]
    players = [m.meaning for m in sentence.players if m.exact or m.places[0] not in named]
    name = _as_written([words[place] for place in named], text)
    return replace(nothing, intent=intent, player=next(iter(players), ""), name=name)


def _chances(sentence: Sentence, guess: Guess, topic: Topic) -> dict[str, float]:
    """A choice that is pointed at goes before one that the network knows by heart."""
    odds = {m.meaning: max(guess.picked[at] for at in m.places) for m in sentence.choices}
    picked = max(odds, key=odds.__getitem__, default=NONE)
    picks = {PICK, *topic.choices} if odds.get(picked, 0) > 0 else {PICK}
    if not topic.explains and picked.lower() in sentence.words:
        picks.add("help")
    chances: dict[str, float] = defaultdict(float)
    for name, chance in guess.chances.items():
        meant = picked if name in picks else name
        chances[topic.stands_for.get(meant, meant)] += chance
    return chances


def _least(intent: str, topic: Topic, context: str, words: Words) -> float:
    if topic.sure > 1:
        return topic.sure
    if intent == ROAD:
        return min(topic.sure, _SURE_OF_THE_ROAD)
    if topic.choices and intent in _HARMLESS:
        return Topic.sure
    drastic = context in ("answer", ASKED) and len(words) == 1 and intent in _DRASTIC
    return _SURE_OF_ONE_WORD if drastic else topic.sure


def _is_an_age(word: str, language: Language) -> bool:
    talk = language.talk
    return word.isdecimal() or word in talk.numbers or word.endswith(tuple(talk.tens))


def _as_written(words: list[str], text: str) -> str:
    found = re.search(rf"\b{r'[- ]'.join(map(re.escape, words))}\b", text, re.IGNORECASE)
    name = found[0] if found else " ".join(words[-1:])
    return name.title() if name.islower() else name
