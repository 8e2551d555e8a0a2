"""A follow-up makes sense of the answer, and a mishearing is one that a person might make."""

from functools import cache

import pytest

from voicegame.games.yes_no.cunning import phrasebook, templates
from voicegame.locales import language


@cache
def book(lang):
    return phrasebook.load(language.load(lang))


def said(lang, answer, template):
    found = book(lang).phrases.find(answer)
    return templates.with_a_phrase(template, found[0], book(lang).grammar) if found else None


@pytest.mark.parametrize(
    ("lang", "answer", "misheard"),
    [
        ("en", "my mum", "Your Dad"),
        ("en", "with my own hands", "With your feet"),
        ("en", "a monkey", "A donkey"),
        ("en", "thirteen", "Thirty"),
        ("en", "two", "One"),
        ("en", "ketchup", "Mustard"),
        ("en", "my wife", None),
        ("en", "my head", None),
        ("en", "a feather", None),
        ("de", "mit meiner Oma", "Mit deinem Opa"),
        ("de", "zwei", "Drei"),
        ("de", "ein Löwe", "Eine Möwe"),
        ("de", "in den Haaren", None),
        ("de", "über Vulkane", None),
    ],
)
def test_the_host_mishears_only_what_a_listener_might(lang, answer, misheard):
    assert said(lang, answer, "{misheard}") == misheard


@pytest.mark.parametrize(
    ("lang", "answer", "echo"),
    [
        ("en", "a box of chocolates", "Chocolates"),
        ("en", "two cups of tea", "Tea"),
        ("en", "a dog of course", "A dog"),
        ("en", "I'm scared of spiders", "Spiders"),
        ("en", "a box of tricks", None),
        ("en", "the king of Spain", None),
        ("en", "a picture of my dog", None),
        ("en", "at Sam's", None),
        ("en", "my mum's car", None),
        ("en", "my brother-in-law", "Your brother-in-law"),
        ("en", "half six", None),
        ("en", "five more minutes", None),
        ("de", "eine Schachtel Pralinen", "Pralinen"),
        ("de", "zwei Tüten Chips", "Chips"),
        ("de", "eine Tüte Mehl", "Mehl"),
        ("de", "ein Glas saure Gurken", "Gurken"),
        ("de", "von meiner Tante", "Von deiner Tante"),
        ("de", "der Hund meiner Oma", None),
        ("de", "der Freund von meiner Schwester", None),
        ("de", "Viertel vor acht", None),
    ],
)
def test_no_part_is_taken_for_the_whole(lang, answer, echo):
    assert said(lang, answer, "{echo}") == echo


@pytest.mark.parametrize(
    ("lang", "answer", "echo"),
    [
        ("en", "your mum", "My Mum"),
        ("en", "I'm a girl", "A girl"),
        ("en", "chicken", "Chicken"),
        ("de", "deine Mutter", "Meine Mutter"),
        ("de", "wie ein Hund", "Ein Hund"),
    ],
)
def test_what_is_the_hosts_own_or_a_likeness_is_only_echoed(lang, answer, echo):
    wordings = ("{echo}", "{misheard}", "{the}", "{any}")
    assert [said(lang, answer, wording) for wording in wordings] == [echo, None, None, None]
