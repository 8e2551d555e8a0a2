"""Tables with ticks, and what flash-card programs export."""

import pytest
from parts import cards_in

from voicegame.problem import Problem

ANKI = "#separator:tab\n#html:true\n"


@pytest.fixture
def load(tmp_path):
    def load(text, asked=None, name="a.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return cards_in(tmp_path / name, asked)

    return load


def levels(cards):
    return [(card.level, *card.questions) for card in cards]


def truths(cards):
    return [(card.kind, card.level, q.text, q.truth) for card in cards for q in card.questions]


@pytest.mark.parametrize("headings", ["Frage;Kind;Erwachsene", "Question;For kids;Adults"])
@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("x", ""), ("X", "-"), ("✔️", ""), ("✓", "✗"), ("✅", "❌"), ("❌", ""),
        ("☑", "☐"), ("1", "0"),
        ("ja", "nein"), ("Yes", "No"), ("WAHR", "FALSCH"), ("TRUE", "FALSE"), ("[x]", "[ ]"),
    ],
)  # fmt: skip
def test_a_tick_gives_the_level(load, headings, yes, no):
    cards = load(f"{headings}\nA?;{yes};{no}\nB?;{no};{yes}\nC?;{yes};{yes}\n;{no};{no}")
    assert levels(cards) == [("child", "A?"), ("adult", "B?"), ("any", "C?")]


@pytest.mark.parametrize(
    "table",
    [
        "Karte;Kinder;Erwachsene;Frage\n1;x;;A?\n1;;;B?\n2;;✓;C?",
        "Frage;Kind;Erwachsene\nA?;x;\nB?;x;\nC?;;x",
        "Frage;Für Kinder\nA?;ja\nB?;ja\nC?;nein",
        "Frage;Kind;Stufe\nA?;Mia;leicht\nB?;Jonas;\nC?;Mia;schwer",
    ],
)
def test_ticks_hold_for_a_card_as_a_level_does(load, table):
    assert levels(load(table)) == [("child", "A?", "B?"), ("adult", "C?")]


def test_a_column_of_childrens_names_is_no_level(load):
    assert levels(load("Frage;Kind\nA?;Mia\nB?;Jonas")) == [("any", "A?", "B?")]


def test_ticks_give_a_bluff_card_its_level_and_its_kind(load):
    cards = load("Frage;Wahrheit;Kind;Erwachsene;Blau;Gelb\nA?;a;x;;;x\nB?;b;;x;x;")
    assert truths(cards) == [("yellow", "child", "A?", "a"), ("blue", "adult", "B?", "b")]


def test_ankis_notes_lose_their_markup_and_their_tags(load):
    text = (
        f"{ANKI}#guid column:1\n#tags column:4\n"
        'g#1\tIs <i>tea</i> &amp; jam nice?\t"<span class=""a"">Very&nbsp;nice</span>"\tfood\n'
        "g#2\tHow big?<br>Roughly? [sound:big.mp3]\t10<sup>2</sup> m\t\n"
    )
    assert levels(load(text)) == [("any", "Is tea & jam nice?", "How big? Roughly?")]
    assert [truth for *_, truth in truths(load(text, "bluff"))] == ["Very nice", "10² m"]


def test_ankis_words_are_rare_words(load):
    cards = load("#separator:Semicolon\n#html:false\nKaff;ein Dorf <5 Häuser\nKlönen;Plaudern\n")
    assert truths(cards) == [
        ("yellow", "any", "Kaff", "ein Dorf <5 Häuser"),
        ("yellow", "any", "Klönen", "Plaudern"),
    ]


@pytest.mark.parametrize("between", ["\t", ";", "; ", ",", ", ", " - ", " = ", ": ", "|", "::"])
def test_words_with_their_meanings_are_not_taken_for_questions(load, between):
    pairs = f"aglet{between}a lace's tip\nKaff{between}ein ödes Dorf\nnib{between}a pen's point\n"
    with pytest.raises(Problem, match=r"line 1: .*(flash card|no column is headed).*Truth"):
        load(pairs)


def test_with_the_line_that_is_asked_for_they_are_bluff_cards(load):
    cards = load("Question\tTruth\naglet\ta lace's tip")
    assert truths(cards) == [("blue", "any", "aglet", "a lace's tip")]


@pytest.mark.parametrize(
    "questions",
    [
        ("1.\tA?", "2.\tB?"),
        ("Sag mal, wie geht es", "Na, wie war es"),
        ("Tell me: why?", "Be honest - really?"),
        ("Hungry? Be honest!", "Well, well."),
    ],
)
def test_questions_with_a_separator_in_them_stay_questions(load, questions):
    (card,) = load("\n".join(questions))
    assert card.questions == tuple(text.rpartition("\t")[2] for text in questions)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Frage;Kind;Erwachsene\nA?;x;\nB?;x;\nC?;evtl.;", 'line 4: "evtl." is not a tick'),
        ("Frage;Kinder\nA?;x\nB?;", 'line 3: "Kinder" is not ticked here'),
        ("Question;Kids;Teens\nA?;x;\nB?;;x", 'line 3: "Teens" is not a level'),
        ("Karte;Frage;Kind;Erw\n1;A?;x;\n1;B?;;x", 'line 3: "Erw" follows "Kind"'),
        ("Card,Title,Question\n,Zoo,A?\n1,,B?\n1,,C?", "line 2: this row may belong to the card"),
        (ANKI + "Rome is in {{c1::Italy}}\t\n", 'line 3: "Rome is in {{c1::Italy}}" has a gap'),
        (ANKI + "A?\ta\n<img src=a.jpg>\tb\n", 'line 4: "<img src=a.jpg>" has a gap to fill or'),
        ("1. Who?\n a) Me\n b) You\n\n2. Where?\n a) Up\n b) Down", '"Who?" has no option marked'),
        ("Who? - Me\nWhere? - Here", 'line 1: "Who? - Me" looks like a flash card'),
        ("Who is <b>it</b>?<br>Say\tMe\n", "line 1: "),
    ],
)  # fmt: skip
def test_what_is_unclear_is_named(load, text, message):
    with pytest.raises(Problem) as raised:
        load(text)
    assert message in str(raised.value)
