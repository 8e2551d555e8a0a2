"""Follow-ups with slots, such as "{Does|Do} {the} bite?"."""

import re
from collections.abc import Callable

from voicegame.games.yes_no.cunning import grammar as inflection
from voicegame.games.yes_no.cunning.grammar import Grammar, Phrase

ECHO, MISHEARD = "echo", "misheard"
_GOVERNED = {"the": inflection.the_one, "any": inflection.in_general}
_BRACES = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"echo|misheard|name|(?:the|any)(?:\.(?:acc|dat))?|[^|]*\|[^|]*")
_SENTENCE_START = re.compile(r"(?:^|[.?!] )\w")


def slots(template: str) -> list[str]:
    return _BRACES.findall(template)


def unknown_slot(template: str) -> str | None:
    return next((slot for slot in slots(template) if not _SLOT.fullmatch(slot)), None)


def with_words(template: str, words: str) -> str:
    return _filled(template, lambda _: words)


def with_a_phrase(template: str, phrase: Phrase, grammar: Grammar) -> str | None:
    """None, if it needs a mishearing and there is none, or more than an echo of what bears none."""
    if phrase.only_echoed and set(slots(template)) - {ECHO, "name"}:
        return None
    phrase = grammar.said_back(phrase)
    filling = {ECHO: phrase}
    for slot in slots(template):
        name, _, case = slot.partition(".")
        if name in _GOVERNED:
            case = case if case in grammar.cases else grammar.cases[0]
            filling[slot] = _GOVERNED[name](phrase, case)
        elif name == MISHEARD:
            if not (other := inflection.misheard(phrase)):
                return None
            filling[slot] = other
    plural = [*filling.values()][-1].plural

    def words(slot: str) -> str:
        return slot.split("|")[plural] if "|" in slot else grammar.say(filling[slot])

    return _capitalised(grammar.contract(_filled(template, words)))


def _filled(template: str, words: Callable[[str], str]) -> str:
    """The answerer's {name} is left for whoever asks."""
    return _capitalised(_BRACES.sub(lambda m: m[0] if m[1] == "name" else words(m[1]), template))


def _capitalised(text: str) -> str:
    return _SENTENCE_START.sub(lambda found: found[0].upper(), text)
