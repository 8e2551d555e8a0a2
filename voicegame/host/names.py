"""What counts as a name, and what an age comes to."""

from collections.abc import Iterable

from voicegame.host.dialogue import Request
from voicegame.locales.language import Language
from voicegame.rules.players import LONGEST_NAME
from voicegame.rules.words import split
from voicegame.understanding import mentions
from voicegame.understanding.meaning import Phrases
from voicegame.understanding.understand import is_everyday

_AGES = {"child": range(2, 11), "teen": range(11, 18), "adult": range(18, 100)}
_WORDS_IN_A_NAME = 3
_WITHOUT_A_SUBJECT = 3
"""So few words, as in "more time, please", are about whoever says them."""


def is_a_name(text: str, language: Language) -> bool:
    """And not chatter."""
    shaped = len(split(text)) <= _WORDS_IN_A_NAME and len(text) <= LONGEST_NAME
    plain = shaped and any(map(str.isalpha, text)) and not set(text) & set("?!,")
    return plain and (is_a_grown_up(text, language) or not is_everyday(text, language))


def cannot_be_called(names: Iterable[str]) -> str | None:
    """Why not. A player is called by the letters and digits of their name alone."""
    called: dict[str, str] = {}
    for name in names:
        if not (letters := mentions.letters(name)):
            return f"{name} cannot be called out. Add a letter or a digit to the name."
        if (other := called.setdefault(letters, name)) != name:
            return f"{other} and {name} sound the same. Give each their own name."
    return None


def sound_alike(one: str, other: str) -> bool:
    return mentions.letters(one) == mentions.letters(other)


def is_a_grown_up(name: str, language: Language) -> bool:
    return bool({word.lower() for word in language.talk.grown_ups} & set(split(name)[:1]))


def speaks_of_another(request: Request, language: Language) -> bool:
    talk, words = language.talk, language.vocabulary.bare(request.text)
    words = tuple(word for word in words if word not in split(request.name))
    if {word.lower() for word in (*talk.others, *talk.grown_ups)}.intersection(words):
        return True
    has_a_subject = len(words) > _WITHOUT_A_SUBJECT or request.intent == "leave"
    return has_a_subject and len(words) > 1 and not set(talk.selves).intersection(words)


def is_the_new_name(request: Request, language: Language) -> bool:
    """Whether the player who is mentioned is: "Call me Ann", at a table with an Ann."""
    of_oneself = set(language.talk.selves).intersection(language.vocabulary.meaning(request.text))
    only_name = request.name.lower() in ("", request.player.lower())
    return bool(request.player and of_oneself and only_name)


def ages(language: Language) -> Phrases:
    """Each level's, in digits and in words."""
    talk = language.talk

    def spelt(age: int) -> str:
        if age < len(talk.numbers):
            return talk.numbers[age]
        tens, unit = talk.tens[age // 10 - 2], age % 10
        return talk.compound.format(tens=tens, unit=talk.numbers[unit]) if unit else tens

    return {level: [*map(str, span), *map(spelt, span)] for level, span in _AGES.items()}


def level_in(text: str, language: Language) -> str | None:
    """One that is given in the same breath as a name: "Tiger, and I'm six"."""
    ways = {level: [*said, *language.choices[level]] for level, said in ages(language).items()}
    ways[""] = [way for place in language.talk.ordinals for way in place]
    found = {m.meaning for m in mentions.find(language.vocabulary.meaning(text), ways) if m.exact}
    return (found.pop() or None) if len(found) == 1 else None
