"""Decks as families write them."""

import unicodedata
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from parts import cards_in, chosen

from voicegame.problem import Problem

CHEESE, SMELLY, TRAIN, ALONE = "Magst du Käse?", "Auch alten, der müffelt?", "Per Zug?", "Allein?"
TWO = [("child", CHEESE, SMELLY), ("adult", TRAIN, ALONE)]
TEXT = f"# Kinder\n{CHEESE}\n{SMELLY}\n\n# Erwachsene\n{TRAIN}\n{ALONE}\n"
TABLE = f"Karte;Stufe;Frage\n1;Kind;{CHEESE}\n;;{SMELLY}\n2;Erwachsene;{TRAIN}\n;;{ALONE}\n"
TOML = f"""format = 1
[[cards]]
level = "child"
questions = ["{CHEESE}", "{SMELLY}"]
[[cards]]
level = "adult"
questions = ["{TRAIN}", "{ALONE}"]
"""


@pytest.fixture
def load(tmp_path):
    def load(content, name="oma.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return cards_in(tmp_path / name)

    return load


def plain(cards):
    return [(card.level, *card.questions) for card in cards]


def filled(layout):
    return layout.format(CHEESE, SMELLY, TRAIN, ALONE)


@pytest.mark.parametrize("name", ["plain.csv", "excel-german.csv", "notepad.txt"])
def test_the_sample_decks_hold_the_same_two_cards(shared, name):
    assert plain(cards_in(shared / "decks" / name)) == [
        ("child", "Magst du Käse?", "Auch alten, der müffelt?", "Wirklich?"),
        ("adult", "Warst du schon mal in Gießen?", "Mit dem Zug?"),
    ]


@pytest.mark.parametrize("text", [TEXT, TABLE, TOML], ids=["text", "table", "toml"])
def test_neither_the_encoding_nor_the_ending_matters(load, text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp850", "mac-roman"):
        assert plain(load(text.replace("\n", "\r\n").encode(encoding))) == TWO
    for name in ("oma.TXT", "oma.csv", "oma.toml", "oma.xlsx", "oma"):
        assert plain(load(unicodedata.normalize("NFD", text), name)) == TWO


@pytest.mark.parametrize(
    "layout",
    [
        "Omas Fragen\n\nKinder:\n1. {}\n2) {}\n\n\nFragen für Erwachsene\n• {}\n•\t{}",
        "Omas Fragen\n===========\n[kids]\n{}\n{}\n---\n**Adults**\n{}\n{}",
        "# Käse (Kinder)\n{}\n{}\n# Erwachsene: Reisen\n{}\n{}",
        "Stufe: Kind\nKarte 1\nFrage 1: {}\nFrage 2: {}\n\nKarte 2\nStufe: schwer\na) {}\nb) {}",
        "Kinder\n\n{}\n\n{}\n\n\n\nErwachsene\n\n{}\n\n{}",
        "```text\n# child\n- {}\n- {}\n\n# adult\n- {}\n- {}\n```",
    ],
)
def test_text_is_read_as_people_lay_it_out(load, layout):
    assert plain(load(filled(layout))) == TWO


@pytest.mark.parametrize(
    "layout",
    [
        'QUESTION,Note,Level,Card\n{},x,child,1\n"{}",why?,child,1.0\n{},,Adult.,2\n{},,,2',
        "sep=;\nFragen;;\n\nNr.;Für wen;Frage\n1;Kind;{}\n1;;{}\n2;Erwachsene;{}\n2;;{}\n3;;\n;;",
        "Nr\tStufe\tFrage\n1\tKind\t- {}\n2\t\t- {}\n\t\t\n3\tErwachsene\t1. {}\n4\t\t2. {}",
        "Stufe;Frage 2;Frage 1;Frage 3\nKind;{1};{0};\nErwachsene;{3};{2};-",
        'Stufe;Fragen\nKind;"{}\n{}"\nErwachsene;"{}\n{}"',
        "Thema;Stufe;Frage\nKäse;Kind;{}\n;;\n;;{}\nThema;Stufe;Frage\nZug;;{}\nZug;adult;{}",
        "Karte;Stufe;Frage\n-;-;-\n1;Kind;{}\n1;-;{}\n2;adult;{}\n2;-;{}",
        "Karte;Frage\nKinder;\n1;{}\n1;{}\nErwachsene;\n1;{}\n1;{}",
        'Kinder\n{}\n"{}"\n\nErwachsene\n{}\n{}',
    ],
)
def test_tables_are_read_as_people_lay_them_out(load, layout):
    assert plain(load(filled(layout), "oma.csv")) == TWO


def test_a_card_without_a_level_is_for_everyone(load):
    both = [("any", CHEESE, SMELLY), ("any", TRAIN, ALONE)]
    assert plain(load(filled("{}\n{}\n\n{}\n{}"))) == both
    assert plain(load(filled("1. {}\n2. {}\n1. {}\n2. {}"))) == both
    assert plain(load(filled("Frage\n{}\n{}\n\n{}\n{}"), "oma.csv")) == both


def test_without_card_numbers_a_level_stated_again_begins_a_card(load):
    cards = load("Stufe;Frage\nKind;A?\n;B?\nKind;C?\n;D?")
    assert plain(cards) == [("child", "A?", "B?"), ("child", "C?", "D?")]


def test_commas_alone_do_not_make_a_table(load):
    asked = ["Hallo, Kind, wie geht es?", "Na, Kind, alles gut?"]
    assert plain(load("\n".join(asked))) == plain(load("\n".join(asked), "oma.csv"))
    assert plain(load("\n".join(asked))) == [("any", *asked)]


def test_a_title_names_one_card_and_a_level_holds_until_the_next(load):
    cards = load("# Oma\n# Kinder\n## Piraten\nA?\n\nB?\nC?\n\nZoo:\nD?\n\nKarte 4: Mond\nE?")
    assert [card.title for card in cards] == ["Piraten", "", "Zoo", "Mond"]
    assert {card.level for card in cards} == {"child"}


def test_questions_that_look_like_something_else_stay_questions(load):
    asked = ["1. FC Köln oder Bayern?", "Kinder?", "Noch Fragen?", "-5 Grad?", "Erzähl mal"]
    assert plain(load("\n".join(asked))) == [("any", *asked)]


def test_a_decks_text_stays_text(load):
    (card,) = load("\x1b[31mRot\x1b[0m\a, {name}?\n[bold]{0} {name.x} <b>\u202e?")
    assert card.questions == ("Rot, {name}?", "[bold]{0} {name.x} <b>?")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Karte;Stufe;Frage\n1;Teenie;A?", 'line 2: "Teenie" is not a level'),
        ("Karte;Stufe;Frage\n1;Kind;A?\n1;adult;B?", 'line 3: "adult" follows "Kind"'),
        ("Karte;Frage\n1;A?\n2;B?\n1;C?", "line 4: card 1 came before, in line 2"),
        ("Karte;Frage\n;A?\n1;B?", "line 2: this row belongs to no card"),
        ("Karte;Frage\n1;A?\nl;B?\n1;C?\n1;D?", 'line 3: "l" stands among the numbers'),
        ("Karte;Frage\n1;#BEZUG!", "line 2: a cell holds #BEZUG!"),
        ("Karte;Frage\n1;A?\nWirklich?", 'line 3: "Wirklich?" stands outside'),
        (f"card,question\n1,{SMELLY}", 'line 2: "der müffelt?" stands outside'),
        ('card,question\n1,"A?\n1,B?\n', "line 2: a double quote opens here"),
        ("Karte;Frage;Question\n1;A?;B?", 'line 1: both "Frage" and "Question"'),
        ("1;Kind;A?\n1;Kind;B?", 'line 1: no column is headed "Question"'),
        ("A?\tB?\nC?\tD?", 'line 1: no column is headed "Question"'),
        ("Stufe;Frage\n" + "Kind;A?\n" * 13, "line 2: nothing says where one card ends"),
        ("A?\nB?\n\nMagst du Käse\nC?", 'line 4: "Magst du Käse" may be a title or a question'),
        ("A?\n# Erwachsne\nB?", 'line 2: "Erwachsne" may be a title, or the level'),
        ("Magst du K\ufffdse?", 'line 1: "Magst du K\ufffdse?" has lost a letter'),
        (TOML.replace("= 1", "= 2"), "line 1: this deck is in format 2"),
        (TOML.replace('"adult"', "adult"), "line 6: this is not TOML"),
        (TOML.replace('level = "a', 'levle = "a'), 'line 6: the key "levle" is not known'),
        (TOML + "[[cards]]\nquestions = []", "line 8: this card needs a list of texts"),
        ('lang = "xx"\n' + TOML, 'line 1: the language "xx" is not known'),
        ('game = "chess"\n' + TOML, 'for the game "chess"'),
        ("", "holds no questions"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as xlsx, CSV or plain text"),
        (r"{\rtf1 Magst du Kekse?}", "save it as xlsx, CSV or plain text"),
        (b"\x89PNG" + bytes(range(256)), "save it as xlsx, CSV or plain text"),
        pytest.param("x" * 10_000_001, "larger than 10 MB", id="bytes"),
        pytest.param("\n" * (500_001), "more than 500,000 lines", id="lines"),
        pytest.param("A?\n\n" * 20_001, "line 40001: there are more than 20,000", id="cards"),
        pytest.param("A?\n" * 51, "line 1: this card has more than 50", id="questions"),
        pytest.param("a" * 500 + "?", "longer than 500 characters", id="characters"),
    ],
)
def test_what_is_unclear_or_too_much_is_named(load, content, message):
    with pytest.raises(Problem, match=r"oma\.txt") as raised:
        load(content)
    assert message in str(raised.value)


PIECES = ["Karte", "Stufe", "Frage", "Nr", "Thema", "Kind", "A?", "b", "1", "1. ", "- ", "# ", ":"]
PIECES += ["\n", "\n", ";", ",", "\t", '"', "\0", "(", ")", "sep=", "[[cards]]", "format = "]


@settings(max_examples=500, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["", "Karte;Stufe;Frage\n"]), st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_file_gives_cards_or_a_message(load, tmp_path, start, pieces):
    for name in ("oma.txt", "oma.csv"):
        with suppress(Problem):
            load(start + "".join(pieces), name)
            for card in chosen("yes-no", "en", [tmp_path / name]):
                assert card.questions
                assert all(question and question.isprintable() for question in card.questions)
