"""Our cards, the deck folder, and `voicegame deck`."""

import subprocess
import sys
from collections import Counter

import pytest
from parts import cards_in, chosen, json_lines, voicegame

from voicegame.decks import folder
from voicegame.decks.selection import Cards
from voicegame.locales import language
from voicegame.problem import Problem
from workshop.box import yes_no_cards

each_language = pytest.mark.parametrize("lang", language.codes())


def drop(name, text):
    path = folder.path() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def played(lang="en", named=(), choice=None):
    """How many of our cards, the first question of each other card, and the notices."""
    notices, ours = [], yes_no_cards(lang)
    cards = chosen("yes-no", lang, named, choice, notices.append)
    own = [card.questions[0] for card in cards if card not in ours]
    return len(cards) - len(own), own, notices


@each_language
def test_the_box_holds_cards_for_each_level_and_few_questions_twice(lang):
    cards = json_lines(voicegame("deck", "show", "--lang", lang, "--json").stdout)
    questions = [question for card in cards for question in card["questions"]]
    assert Counter((card["level"], card["teen"]) for card in cards) == {
        ("child", False): 87,
        ("adult", True): 64,
        ("adult", False): 115,
    }
    assert len(set(questions)) >= 0.85 * len(questions)


def test_our_decks_pass_the_check_without_a_warning():
    done = voicegame("deck", "check")
    assert done.returncode == 0
    assert [line.rpartition(", ")[2] for line in done.stdout.splitlines()] == ["no warnings"] * 20


def test_a_game_with_a_text_deck_loads_no_spreadsheet_or_picture_library():
    drop("oma.txt", "Oma?")
    script = (
        "import sys; from voicegame.cli.games import decks;"
        "cards = decks().cards('yes-no', 'en', (), None);"
        "print(len(cards), {'openpyxl', 'PIL'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "267 set()\n"


def test_dropped_decks_are_mixed_in_and_a_named_deck_plays_alone(tmp_path):
    assert played() == (266, [], [])
    drop("oma.txt", "Oma?")
    drop("oma again.csv", "Frage\nOma?")
    (named := tmp_path / "opa.txt").write_text("Opa?")
    assert played() == (266, ["Oma?"], [])
    assert played(choice=Cards.OWN) == (0, ["Oma?"], [])
    assert played(choice=Cards.OURS) == (266, [], [])
    assert played(named=[named]) == (0, ["Opa?"], [])
    assert played(named=[named], choice=Cards.MIXED) == (266, ["Opa?"], [])


def test_a_deck_of_one_language_stays_out_of_the_other():
    drop("a.txt", "Both?")
    drop("Deutsch/b.txt", "Ordner?")
    drop("en/c.txt", "Folder?")
    stated = drop("d.toml", 'lang = "de"\n[[cards]]\nquestions = ["Datei?"]')
    assert set(played("de")[1]) == {"Both?", "Ordner?", "Datei?"}
    assert set(played("en")[1]) == {"Both?", "Folder?"}
    _, own, (notice,) = played("en", [stated])
    assert own == ["Datei?"]
    assert "--lang de" in notice


def test_a_bad_deck_is_skipped_in_the_folder_but_stops_the_game_when_named():
    bad = drop("bad.csv", "Stufe;Frage\nTeenie;A?")
    for name in ("good.txt", ".DS_Store", "~$good.xlsx", ".~lock.good.csv#", ".git/HEAD"):
        drop(name, f"{name}?")
    _, own, (notice,) = played()
    assert own == ["good.txt?"]
    assert "bad.csv, line 2" in notice
    with pytest.raises(Problem, match=r"bad\.csv, line 2"):
        played(named=[bad])


def test_own_cards_alone_need_a_deck():
    with pytest.raises(Problem, match="voicegame deck new"):
        played(choice=Cards.OWN)


@each_language
def test_a_template_reads_back_the_same_in_each_format_and_passes_the_check(tmp_path, lang):
    paths = [tmp_path / f"deck.{ending}" for ending in ("txt", "csv", "XLSX", "toml")]
    for path in paths:
        assert voicegame("deck", "new", path, "--lang", lang).returncode == 0
        assert cards_in(path) == cards_in(paths[0])
    assert [(card.level, len(card.questions)) for card in cards_in(path)] == [
        ("child", 5),
        ("adult", 8),
    ]
    assert voicegame("deck", "check", paths[0]).stdout.endswith("no warnings\n")


def test_a_new_deck_lands_in_the_folder_and_is_never_overwritten():
    path = folder.path() / "de" / "meine-karten.txt"
    assert voicegame("deck", "new", "--lang", "de").stdout.strip() == str(path)
    path.write_text("Meins?")
    again = voicegame("deck", "new", "--lang", "de")
    assert (again.returncode, path.read_text()) == (1, "Meins?")
    assert "exists already" in again.stderr


def test_the_list_names_each_deck_even_a_broken_one():
    drop("de/oma.txt", "# Kinder\nA?\nB?")
    drop("empty.txt", "")
    lines = [" ".join(line.split()) for line in voicegame("deck", "list").stdout.splitlines()]
    assert lines[1] == "built in en 266 cards (87 child, 179 adult)"
    assert lines[3] == "built in en 176 bluff cards (60 blue, 60 yellow, 56 picture)"
    assert lines[4].endswith("oma.txt de 1 card (1 child)")
    assert lines[5] == "empty.txt cannot be read"


def test_show_prints_cards_for_people_and_for_scripts():
    path = drop("oma.txt", "# Zoo (Kinder)\n[red]Löwe?\nEcht?")
    assert voicegame("deck", "show", path).stdout == "1. Zoo (child)\n   [red]Löwe?\n   Echt?\n\n"
    shown = voicegame("deck", "show", path, "--game", "yes-no", "--json").stdout
    assert json_lines(shown) == [
        {"level": "child", "teen": False, "questions": ["[red]Löwe?", "Echt?"]}
    ]


def test_the_check_warns_and_passes():
    lines = ["Really?", "Do you like cheese?", "Really?", "Do you like CHEESE?", "Is that a yes?"]
    lines += ["Very " * 20 + "long?", "", "A?", "Well, {Name}?", "", "a?", "Well {name}?", "", "C?"]
    done = voicegame("deck", "check", drop("oma.txt", "\n".join(lines)))
    warnings = [line.partition("oma.txt, ")[2] for line in done.stdout.splitlines()[:-1]]
    expected = [(4, "duplicate within"), (5, 'word "yes"'), (6, "too long"), (9, "{Name}")]
    expected += [(11, "is a duplicate of"), (14, "only one question")]
    assert done.returncode == 0
    for warning, (line, cause) in zip(warnings, expected, strict=True):
        assert warning.startswith(f"line {line}: ")
        assert cause in warning


def test_the_check_fails_on_an_error_and_still_reads_the_rest(tmp_path):
    done = voicegame("deck", "check", tmp_path / "missing.csv", drop("oma.txt", "A?\nB?"))
    assert done.returncode == 1
    assert "Cannot open" in done.stderr
    assert done.stdout.endswith("1 card (1 any), no warnings\n")
