"""Answers that sound like a wish to whoever does not know the question."""

from collections.abc import Iterable

from voicegame.games.yes_no.cunning.dodging import alike
from voicegame.games.yes_no.cunning.phrasebook import Phrasebook
from voicegame.rules.words import split


def is_a_noun(book: Phrasebook, text: str) -> bool:
    """And no more. "The door" and "my phone" are also reasons for a pause."""
    words = set(book.vocabulary.meaning(text))
    phrases = book.phrases.find(text)
    nouns = {word for p in phrases for word in split(f"{p.noun.singular} {p.noun.plural}")}
    openers = book.grammar.prepositions.keys() | book.phrases.determiners.keys()
    return any(p.noun.kind != "time" for p in phrases) and words <= nouns | openers


def says_it_back(book: Phrasebook, text: str, question: str) -> bool:
    """After "Are you getting sleepy?", "I am getting sleepy" sends nobody to bed."""
    main, asked = (
        set(book.vocabulary.meaning(said)) - book.grammar.function_words
        for said in (text, question)
    )
    return 2 * sum(_is_among(word, asked) for word in main) > len(main)


def tells_a_name(book: Phrasebook, name: str, question: str, own: str) -> bool:
    """Their `own`, one that the question put to them, or any that it asked for."""
    asked = book.vocabulary.meaning(question)
    is_known = bool(name) and set(split(name)) <= {*split(own), *asked}
    return is_known or any(_is_among(word, asked) for word in book.grammar.naming)


def _is_among(word: str, others: Iterable[str]) -> bool:
    return any(alike(word, other) for other in others)
