import re
import tomllib
from itertools import pairwise
from string import Formatter

import pytest

from voicegame.games.registry import GAMES
from voicegame.locales import language
from voicegame.locales.wordings import Wordings
from voicegame.rules.fouls import Answer, judge
from voicegame.rules.players import Level
from voicegame.rules.words import split
from workshop.box import yes_no_cards

each_language = pytest.mark.parametrize(
    "lang", list(map(language.load, language.codes())), ids=language.codes()
)


def blanks(lines):
    found = {}
    for key, ways in lines.items():
        names = {name for way in ways for _, name, _, _ in Formatter().parse(way) if name}
        found.setdefault(re.sub("_(one|zero)$", "", key), set()).update(names)
    return found


@pytest.mark.parametrize("folder", [language.FOLDER, *(game.words for game in GAMES.values())])
def test_every_language_has_the_same_words_with_the_same_blanks(folder):
    english, *others = (
        tomllib.loads((folder / f"{code}.toml").read_text("utf-8"))
        for code in ("en", *language.codes())
    )
    for words in others:
        assert words.keys() == english.keys()
        assert blanks(words["lines"]) == blanks(english["lines"])
        for part in ("choices", "phone", "screen"):
            assert words[part].keys() == english[part].keys()


@each_language
def test_every_language_has_six_animals_and_all_commands(lang):
    assert len(lang.animals) == len(lang.kinds) == 6
    assert lang.vocabulary.commands.keys() == language.load("en").vocabulary.commands.keys()


@each_language
def test_the_host_does_not_repeat_a_wording_twice_running(lang):
    wordings = Wordings(seed=3)
    said = [wordings.next(lang, "welcome", None) for _ in range(12)]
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
