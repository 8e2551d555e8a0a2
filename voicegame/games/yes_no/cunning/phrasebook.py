"""One language's follow-ups, nouns and grammar."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voicegame.games.yes_no.cunning import nouns
from voicegame.games.yes_no.cunning.dodging import DodgeWatch
from voicegame.games.yes_no.cunning.escapes import Escapes
from voicegame.games.yes_no.cunning.grammar import Grammar
from voicegame.games.yes_no.cunning.nouns import NUMBER
from voicegame.games.yes_no.cunning.phrases import PhraseFinder
from voicegame.locales.language import Language, Talk, Texts, frozen
from voicegame.rules.words import Vocabulary, split
from voicegame.speaking.questions import rises
from voicegame.understanding.understand import is_familiar

_FOLDER = Path(__file__).parent
_NOT_SAID_BACK = (69, 88)


@dataclass(frozen=True)
class Phrasebook:
    vocabulary: Vocabulary
    grammar: Grammar
    phrases: PhraseFinder
    escapes: Escapes
    dodges: DodgeWatch
    general: Mapping[str, Texts]
    """The follow-ups of each trap."""
    by_kind: Mapping[str, Texts]
    may_quote: Callable[[str], bool]
    """Whether the host would say a player's words to a six-year-old."""
    wants_a_yes: Callable[[str], bool]
    """Or a no. Of a question."""


def load(language: Language) -> Phrasebook | None:
    """None for a language that has none yet."""
    if not (_FOLDER / f"{language.code}-grammar.toml").exists():
        return None
    grammar, vocabulary = Grammar(**_file(language, "grammar")), language.vocabulary
    follow_ups = _file(language, "follow-ups")
    numbers = dict(enumerate(_number_words(language.talk))) | {1: grammar.one}
    sayable = {str(n): word for n, word in numbers.items() if n not in _NOT_SAID_BACK}
    known = _file(language, "nouns") | {NUMBER: [", ".join(sayable.values())]}
    escapes = Escapes(follow_ups.pop("escapes"), grammar, vocabulary)
    counting = {split(way): n for n, word in numbers.items() for way in (word, str(n))}
    counting |= {(word,): n for word, n in grammar.number_sounds.items()}
    recitals = [
        {split(way): n for n, ways in enumerate(recital.split()) for way in ways.split("|")}
        for recital in grammar.recitals
    ]
    return Phrasebook(
        vocabulary,
        grammar,
        PhraseFinder(grammar, vocabulary, nouns.read(known, grammar.genders), sayable),
        escapes,
        DodgeWatch([counting, *recitals], grammar.function_words, escapes.words),
        by_kind=follow_ups.pop("kinds"),
        general=follow_ups,
        may_quote=lambda text: text in escapes.said or is_familiar(text, language),
        wants_a_yes=lambda question: rises(question, language.speech.asking),
    )


def _file(language: Language, part: str) -> Any:
    return frozen(tomllib.loads((_FOLDER / f"{language.code}-{part}.toml").read_text("utf-8")))


def _number_words(talk: Talk) -> Iterator[str]:
    yield from talk.numbers
    for tens in talk.tens:
        yield tens
        yield from (talk.compound.format(tens=tens, unit=unit) for unit in talk.numbers[1:10])
