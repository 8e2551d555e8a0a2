"""What may be said to the host while a game runs."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from voicegame.listening.events import Ending, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parameters import PHRASES
from voicegame.locales.language import Language
from voicegame.rules.players import Player
from voicegame.understanding import mentions
from voicegame.understanding.meaning import Phrases, Topic
from voicegame.understanding.network import ROAD
from voicegame.understanding.understand import understand

VOICE = ("slower", "faster", "louder", "quieter")
ANY_TIME = (
    *("score", "whose_turn", "record", "how_long", "help", *VOICE, "more_time", "blind"),
    *("join", "leave", "rename", "skip", "new_game", "quit"),
)
IN_PLACE_OF_AN_ANSWER = ("repeat", "nodded", "nonsense")
URGENT = ("objection", "pause")
"""Listened for the hardest, since they are called over the host's voice."""
_ABOUT_AN_ANSWER = ("objection", "nodded", "nonsense")
"""The others call these, so only the host can tell whether they were an answer."""
# Chosen with: python -m benchmarks.talk.replies LANG --part tune
SURE_IN_PLAY = 0.6
SURE_IN_PASSING = 0.85
"""Where talk is more likely meant for someone else, or is a secret."""

_Test = Callable[[str, Topic, Language], bool]


def in_play(language: Language, *more: str) -> Topic:
    others = language.phrases(*URGENT, *ANY_TIME, *more)
    return Topic("answer", others=others, sure=SURE_IN_PLAY)


def on_the_road(car: bool) -> tuple[str, ...]:
    return (ROAD,) * car


def paused(language: Language, *more: str) -> Topic:
    others = language.phrases("continue", "repeat", "back", "objection", *ANY_TIME, *more)
    return Topic("pause", others=others, sure=SURE_IN_PLAY, offered=("continue",))


def as_heard(topic: Topic, ending: Ending) -> Topic:
    """The topic for this ending: speech that was not made out must be a listed phrase."""
    made_out = isinstance(ending, Utterance) and ending.understood
    return topic if made_out else replace(topic, sure=math.inf)


def by_name(players: Iterable[Player]) -> Phrases:
    return {p.name: tuple(dict.fromkeys(filter(None, [p.name, p.animal]))) for p in players}


def _is_sure(text: str, topic: Topic, language: Language) -> bool:
    return bool(understand(text, replace(topic, sure=SURE_IN_PASSING), language).intent)


def _is_final(text: str, topic: Topic, language: Language) -> bool:
    return understand(text, topic, language).intent in ("start", "quit")


def _is_plain(text: str, topic: Topic, language: Language) -> bool:
    """Whether it could hardly be a piece of chat: it is a wish by its own name, or it names what
    was offered. A "yeah" for "continue", "ready", "three" and "the first one" are not."""
    meaning = understand(text, replace(topic, stands_for={}, sure=SURE_IN_PASSING), language)
    if meaning.addressed:
        return True
    if (intent := meaning.intent) not in topic.phrases or intent in topic.stands_for:
        return False
    name, *ways = topic.phrases[intent]
    if intent not in (*topic.choices, *topic.offered):
        bare = language.vocabulary.bare
        return meaning.listed if intent in URGENT else bare(text) == bare(name)
    in_full = language.vocabulary.meaning
    plain = [name, *(way for way in ways if " " in way)]
    if len(in_full(text)) >= PHRASES.few_words:  # A sentence speaks for itself: "I'm seven."
        any_number = topic.context == "level" and set(language.talk.selves).isdisjoint(
            in_full(text)
        )
        plain += [*ways, *(() if any_number else topic.hints.get(intent, ()))]  # "We have two."
    found = mentions.find(in_full(text), {intent: [" ".join(in_full(way)) for way in plain]})
    return any(mention.exact for mention in found)


def _is_a_call(text: str, topic: Topic, language: Language) -> bool:
    """Most answers are no wish after any question, which is quicker to tell."""
    intent = understand(text, replace(topic, question=""), language).intent
    if intent and topic.question and intent not in _ABOUT_AN_ANSWER:
        intent = understand(text, topic, language).intent
    return bool(intent)


def listening_for(topic: Topic, expected: Expectation, language: Language) -> Expectation:
    """Adds the topic's calls to those that are expected already."""

    def understands(text: str) -> str | None:
        call = expected.understands(text) if expected.understands else None
        return call or (text if _is_a_call(text, topic, language) else None)

    def or_before(test: _Test, before: Callable[[str], bool]) -> Callable[[str], bool]:
        return lambda text: bool(expected.calls and before(text)) or test(text, topic, language)

    is_a_menu = expected.type is TurnType.MENU and topic.context != "answer"
    keys = topic.phrases if is_a_menu else URGENT
    known = {name: ways for name, ways in topic.phrases.items() if name in keys}
    calls = [way for name, ways in known.items() for way in ways[: 1 if name in ANY_TIME else None]]
    offered = [ways[0] for name, ways in known.items() if name in (*topic.choices, *topic.offered)]
    return replace(
        expected,
        calls=tuple(dict.fromkeys([*expected.calls, *calls])),
        understands=understands,
        is_sure=or_before(_is_sure, expected.is_sure),
        is_final=or_before(_is_final, expected.is_final),
        is_plain=or_before(_is_plain, expected.is_plain),
        offered=tuple(dict.fromkeys([*expected.offered, *offered])),
        only_heard=language.is_only_heard,
        intents=(*expected.intents, *topic.phrases),
    )
