import re
from itertools import pairwise
from string import Formatter

import pytest

from voicegame.decks.built_in import yes_no_cards
from voicegame.locales import language
from voicegame.locales.wordings import Wordings
from voicegame.rules.cards import Level
from voicegame.rules.fouls import Answer, judge
from voicegame.rules.words import split

each_language = pytest.mark.parametrize(
    "lang", list(map(language.load, language.codes())), ids=language.codes()
)


def blanks(spoken):
    found = {}
    for key, ways in spoken.lines.items():
        names = {name for way in ways for _, name, _, _ in Formatter().parse(way) if name}
        found.setdefault(re.sub("_(one|zero)$", "", key), set()).update(names)
    return found


@each_language
def test_every_language_has_the_same_lines_with_the_same_blanks(lang):
    english = language.load("en")
    assert blanks(lang) == blanks(english)
    assert lang.choices.keys() == english.choices.keys()
    assert len(lang.animals) == len(lang.faces) == 6
    assert lang.phone.keys() == english.phone.keys()
    assert lang.screen.keys() == english.screen.keys()
    assert lang.vocabulary.commands.keys() == english.vocabulary.commands.keys()


@each_language
def test_the_host_does_not_repeat_a_wording_twice_running(lang):
    line = Wordings(lang, seed=3)
    said = [line("foul_word", answerer="A", word="w") for _ in range(12)]
    assert all(this != that for this, that in pairwise(said))


@each_language
def test_the_self_test_and_the_demo_are_labelled_as_the_rules_would(lang):
    def verdicts(texts):
        return {judge(Answer(text), [], lang.vocabulary).verdict for text in texts}

    assert verdicts(lang.speech.test_fouls + lang.demo["slips"]) == {"word"}
    assert verdicts(lang.speech.test_near_misses + lang.demo["clean"]) == {"clean"}


@each_language
def test_cards_have_the_rulebooks_lengths(lang):
    cards = yes_no_cards(lang.code)
    lengths = {lvl: [len(c.questions) for c in cards if c.level is lvl] for lvl in Level}
    assert min(lengths[Level.CHILD]) >= 5 and max(lengths[Level.CHILD]) <= 6
    assert min(lengths[Level.ADULT]) >= 8 and max(lengths[Level.ADULT]) <= 10


@each_language
def test_no_question_holds_a_forbidden_word(lang):
    words = {w for card in yes_no_cards(lang.code) for q in card.questions for w in split(q)}
    assert not set(filter(lang.vocabulary.forbidden_word, words))


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "fr:de"}, "de"),
        ({"LANG": "C.UTF-8"}, "en"),
    ],
)
def test_the_language_defaults_to_the_systems(monkeypatch, variables, expected):
    for name in ("LANG", "LC_ALL", "LC_MESSAGES", "LANGUAGE"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language.of_the_system() == expected
