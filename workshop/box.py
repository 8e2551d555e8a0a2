"""Our own cards, and a language with the words of both games."""

from dataclasses import replace
from functools import cache, reduce

from voicegame.cli.games import decks
from voicegame.games.registry import GAMES
from voicegame.locales import language
from voicegame.locales.language import Language


@cache
def yes_no_cards(lang: str) -> list:
    return decks().ours("yes-no", lang)


@cache
def bluff_cards(lang: str) -> list:
    return decks().ours("bluff", lang)


def with_all_words(lang: str) -> Language:
    """Among its choices are the games and the languages, by their names."""
    spoken, folders = language.load(lang), {name: game.words for name, game in GAMES.items()}
    names = {name: spoken.with_words(words).choices["title"] for name, words in folders.items()}
    names |= {code: language.names_of(code, lang) for code in language.codes()}
    spoken = reduce(Language.with_words, folders.values(), spoken)
    return replace(spoken, choices=spoken.choices | names)
