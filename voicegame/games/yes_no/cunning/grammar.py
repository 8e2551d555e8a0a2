"""Noun phrases, and how one language inflects them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from voicegame.games.yes_no.cunning.nouns import Noun
from voicegame.rules.words import Words

DEFINITE, INDEFINITE, PLURAL = "definite", "indefinite", "plural"
_DATIVE = "dat"
_THE_SPEAKERS = ("mine", "ours")
_CALLED_BARE = ("person", "activity")


@dataclass(frozen=True)
class Phrase:
    noun: Noun
    plural: bool
    case: str
    determiner: str = ""
    """A key of the grammar's determiners."""
    numeral: str = ""
    preposition: str = ""
    only_echoed: bool = False
    """It is the host's own, a likeness or ambiguous, so a question about it would be absurd."""

    @property
    def is_bare(self) -> bool:
        return not (self.determiner or self.numeral)


@dataclass(frozen=True)
class Grammar:
    cases: Words
    """The subject's first, then the object's."""
    one: str
    """The number, when it stands alone."""
    subjects: Words
    before_a_verb: Words
    """After these and the subjects, "fish" and "dance" are no nouns."""
    negations: Words
    small_words: Words
    """Others that are too common to be an adjective before a noun, or a dodger's word."""
    recitals: tuple[str, ...]
    number_sounds: Mapping[str, int]
    prepositions: Mapping[str, str]
    """The cases that each takes."""
    determiners: Mapping[str, Mapping[str, str]]
    """For each gender and for the plural, its form in each case."""
    turned: Mapping[str, str]
    """What the host says in place of the player's determiner."""
    contractions: Mapping[str, str] = field(default_factory=dict)
    dative_plural: Mapping[str, Any] = field(default_factory=dict)
    naming: Words = ()
    """A question with a word like one of these asks for a name."""
    links: Words = ()
    """They make one thing of two nouns: "the king of Spain"."""
    not_linked: Words = ()
    """After a link, they make an idiom of it: "of course"."""
    portions: Words = ()
    """What follows them is what is meant: "a box of chocolates"."""
    likening: Words = ()
    """What follows them is not there: "I am a kid", "like a horse"."""
    clock_words: Words = ()
    """With them, a number is only a part of the time."""

    @property
    def genders(self) -> Sequence[str]:
        return [gender for gender in self.determiners[DEFINITE] if gender != PLURAL]

    @cached_property
    def function_words(self) -> frozenset[str]:
        lists = (self.subjects, self.before_a_verb, self.negations, self.small_words)
        return frozenset().union(*lists, self.prepositions, self.contractions)

    def noun_form(self, noun: Noun, plural: bool, case: str) -> str:
        if not plural:
            return noun.singular + noun.weak_ending * (case != self.cases[0])
        rule = self.dative_plural
        inflects = case == _DATIVE and noun.plural and not noun.plural.endswith(rule["unless"])
        return noun.plural + (rule["ending"] if inflects else "")

    def determiner_form(self, phrase: Phrase) -> str:
        if not phrase.determiner or phrase.noun.is_a_name:
            return ""
        forms = self.determiners[phrase.determiner][PLURAL if phrase.plural else phrase.noun.gender]
        return forms and forms.split()[self.cases.index(phrase.case)]

    def say(self, phrase: Phrase) -> str:
        noun = self.noun_form(phrase.noun, phrase.plural, phrase.case)
        parts = (phrase.preposition, self.determiner_form(phrase), phrase.numeral, noun)
        return " ".join(filter(None, parts))

    def contract(self, text: str) -> str:
        for short, long in self.contractions.items():
            text = re.sub(rf"\b{long}\b", short, text, flags=re.IGNORECASE)
        return text

    def is_the_hosts(self, phrase: Phrase) -> bool:
        return self.said_back(phrase).determiner in _THE_SPEAKERS

    def said_back(self, phrase: Phrase) -> Phrase:
        return replace(phrase, determiner=self.turned.get(phrase.determiner, phrase.determiner))


def the_one(phrase: Phrase, case: str) -> Phrase:
    """The thing that was meant: "your dog", "the pizza", "Mum"."""
    noun, owned = phrase.noun, phrase.determiner not in ("", INDEFINITE)
    called_so = noun.kind in _CALLED_BARE and noun.mass and phrase.is_bare and not phrase.plural
    determiner = phrase.determiner if owned or called_so else DEFINITE
    return Phrase(noun, phrase.plural, case, determiner)


def in_general(phrase: Phrase, case: str) -> Phrase:
    """Any of its kind: "dogs", "pizza", "the moon"."""
    noun = phrase.noun
    plural = phrase.plural or bool(noun.plural and not noun.mass)
    return Phrase(noun, plural, case, "" if plural or noun.mass else DEFINITE)


def misheard(phrase: Phrase) -> Phrase | None:
    """With a noun that a listener might take it for, if one fits the phrase."""
    noun = phrase.noun

    def fits(other: Noun) -> bool:
        if phrase.plural:
            return bool(other.plural)
        if not other.singular or other.is_a_name != noun.is_a_name:
            return False
        if phrase.is_bare and not noun.is_a_name:
            return other.mass or not (noun.mass or phrase.preposition)
        return bool(other.plural) or phrase.determiner != INDEFINITE

    return next((replace(phrase, noun=other) for other in noun.confused_with if fits(other)), None)
