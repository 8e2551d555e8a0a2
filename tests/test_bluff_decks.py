"""Bluff decks as families write them."""

from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from parts import cards_in, chosen
from PIL import Image

from voicegame.cli.games import decks
from voicegame.games.bluff.rules.cards import LONGEST_ANSWER, Card, Category, Question
from voicegame.problem import Problem
from voicegame.rules.players import Level

TWO = [("Was fraß Rex?", "Käse", "Brot", "Socken"), ("Wo?", "Im Zug")]
TEXT = "Was fraß Rex?\nWahrheit: Käse\nLüge: Brot\nLüge: Socken\n\nWo?\nWahrheit: Im Zug\n"
TABLE = "Frage;Wahrheit;Lüge 1;Lüge 2\nWas fraß Rex?;Käse;Brot;Socken\nWo?;Im Zug;;\n"
TOML = """[[cards]]
[[cards.questions]]
question = "Was fraß Rex?"
truth = "Käse"
lies = ["Brot", "Socken"]
[[cards]]
[[cards.questions]]
question = "Wo?"
truth = "Im Zug"
"""


@pytest.fixture
def load(tmp_path):
    (tmp_path / "Fotos").mkdir()
    for name in ("a.jpg", "b.jpg", "Fotos/Mein Bär.JPG"):
        Image.new("RGB", (4, 4)).save(tmp_path / name)

    def load(content, name="oma.txt", asked=None):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return cards_in(tmp_path / name, asked)

    return load


def plain(deck):
    return [(q.text, q.truth, *q.lies) for card in deck for q in card.questions]


def shapes(deck):
    return [(card.kind, card.level, "".join(q.truth for q in card.questions)) for card in deck]


def test_a_deck_of_format_1_still_loads():
    path = Path(__file__).parent / "stored" / "bluff-deck-1.toml"
    lies = ("Die letzte Kartoffel", "Der Mittagsschlaf", "Ein Türsummer")
    rest = ("Keiner weiß, wo es liegt.", ("Umschalter",), "Oma")
    words = (
        Question("Was ist ein Drücki?", "Die Fernbedienung", lies, *rest),
        Question("Was heißt schlunzen?", "Trödeln"),
    )
    egg, picture = (Question("", "Ein Spiegelei"),), str(path.with_suffix(".svg"))
    assert cards_in(path) == [
        Card(Category.YELLOW, Level.ADULT, words),
        Card(Category.PICTURE, Level.CHILD, egg, picture, "Ein gelber Kreis auf Weiß."),
    ]


@pytest.mark.parametrize("text", [TEXT, TABLE, TOML], ids=["text", "table", "toml"])
def test_neither_the_encoding_nor_the_ending_matters(load, text):
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert plain(load(text.replace("\n", "\r\n").encode(encoding))) == TWO
    for name in ("oma.csv", "oma.toml", "oma"):
        assert shapes(load(text, name)) == [("blue", "any", "Käse"), ("blue", "any", "Im Zug")]


@pytest.mark.parametrize(
    "layout",
    [
        "Omas Fragen\n\n1. {}\n - TRUTH: {}\n - Lie 1: {}\n - Lie 2: {}\n2. {}\n - Truth : {}",
        "Frage: {}\nAntwort: {}\nLügen: {}; {}\nFrage 2: {}\nAntwort:{}",
        "{}\n\nTruth: {}\n\nLie: {}\n\nLie: {}\n\n\n\n{}\n\nTruth: {}",
        "## {}\n**Truth:** {}\n**Lies:**\n- {}\n- {}\n**{}**\nTruth:\n{}",
        "{} Richtige Antwort: {}\nErste Lüge - {}\nLüge B = {}\n{} Antwort: {}",
        "sep=;\nBluff;;\n\nNr;QUESTION;Notiz;Truth;Lies\n1;{};x;{};{} | {}\n;;\n2;{};;{};-\n3;;",
        "Lie 2\tLie 1\tRichtige Antwort\tFrage\n{3}\t{2}\t{1}\t- {0}\n\t\t{5}\t- {4}",
        'Frage,Wahrheit,Lügen\n{},{},"1. {}\n2. {}"\nFrage,Wahrheit,Lügen\n{},{}',
        "Frage;Wahrheit;Lüge\n{};{};{}\n;;{}\n{};{};",
        '[[cards]]\nquestion="{}"\ntruth="{}"\nlies=["{}","{}"]\n'
        '[[cards]]\nquestions=[{{question="{}",truth="{}"}}]',
    ],
)
def test_decks_are_read_as_people_lay_them_out(load, layout):
    assert plain(load(layout.format(*TWO[0], *TWO[1]))) == TWO


@pytest.mark.parametrize(
    "content",
    [
        "Karte;Stufe;Art;Frage;Wahrheit\n1;Kind;gelb;A?;a\n;;;B?;b\n2;Erwachsene;;C?;c",
        "Nr;Kind;Farbe;Frage;Wahrheit\n1;Kind;gelb;A?;a\n1;;;B?;b\n;adult;;C?;c",
        "Card;Level;Kind;Word;Truth\n1;child;yellow;A;a\n1;child;yellow;B;b\n2;adult;blue;C;c",
        "Karte;Frage;Wahrheit\nKinder\nGelb\n1;A?;a\n1;B?;b\nErwachsene\nBlau\n1;C?;c",
        "Kind:\nGelb\nKarte 1\nA\nTruth: a\n\nB\nTruth: b\n\n# Blue (adults)\nC?\nTruth: c",
        "Card: 1\nA?\nKind: yellow\nTruth: a\nLevel: Kind\n\nB?\nTruth: b\n\n"
        "Card: 2\nLevel: adult\nC?\nTruth: c",
    ],
)
def test_a_number_groups_questions_and_a_card_has_a_level_and_a_kind(load, content):
    assert shapes(load(content)) == [("yellow", "child", "ab"), ("blue", "adult", "c")]


@pytest.mark.parametrize(
    "content",
    [
        "Foto;Beschreibung;Antwort\na.jpg;Dunkel;a\nfotos\\mein bär.jpg;;b",
        'Photo: a.jpg\nDescription: Dunkel\nTruth: a\nPhoto: "Fotos/Mein Bär"\nTruth: b',
        "Was?\nTruth: a\nBild: a.jpg\nBeschreibung: Dunkel\n\n"
        "Bild: Fotos/Mein Bär.JPG\nUnd das?\nTruth: b",
    ],
)
def test_photos_lie_beside_the_deck_and_need_no_question(load, tmp_path, content):
    first, second = deck = load(content)
    assert shapes(deck) == [("picture", "any", "a"), ("picture", "any", "b")]
    assert (first.picture, first.description) == (str(tmp_path / "a.jpg"), "Dunkel")
    assert Path(second.picture).samefile(tmp_path / "Fotos" / "Mein Bär.JPG")


def test_answers_that_look_like_something_else_stay_answers(load):
    deck = load("Frage;Wahrheit;Lügen\nWann?;2. Juni;1. Mai | 3. Oktober\nWer?;Kind;1,5 Kinder")
    assert plain(deck) == [
        ("Wann?", "2. Juni", "1. Mai", "3. Oktober"),
        ("Wer?", "Kind", "1,5 Kinder"),
    ]
    deck = load("Rex: wer ist das?\nTruth: \x1b[31m[b]{0}: ja\nLie: Einer, der bellt; oft")
    assert plain(deck) == [("Rex: wer ist das?", "[b]{0}: ja", "Einer, der bellt; oft")]


def test_answers_beside_yes_no_questions_count_only_when_bluff_is_asked_for(load, tmp_path):
    assert plain(load("Frage;Antwort;Bild\nA?;a;\nB?;b;", asked="bluff")) == [
        ("A?", "a"),
        ("B?", "b"),
    ]
    assert cards_in(tmp_path / "oma.txt")[0].questions == ("A?", "B?")


def test_truth_or_dare_is_a_yes_no_card(tmp_path):
    (path := tmp_path / "oma.txt").write_text("Lies:\nTruth: have you ever cheated?\nReally?")
    assert decks().game_of(path) == "yes-no"


def test_each_sheet_is_read_and_its_name_may_be_a_level_or_a_kind(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "oma.xlsx"
    book.active.append(["Für Weihnachten"])
    sheets = {
        "Gelb": [["Karte", "Frage", "Wahrheit"], [1, "A?", 19], [None, "B?", 69]],
        "Kinder": [["C?"], ["Wahrheit: c"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["Gelb"].merge_cells("A2:A3")
    book.save(path)
    assert shapes(cards_in(path)) == [("yellow", "any", "1969"), ("blue", "child", "c")]
    book.create_sheet("Mehr").append(["D?", "E?"])
    book.save(path)
    with pytest.raises(Problem, match='"Mehr", row 1: these questions have no truths'):
        cards_in(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Frage;Wahrheit\nA?;a\nB?;", 'line 3: "B?" has no truth'),
        ("Frage;Wahrheit\n;a", 'line 2: "a" has no question'),
        ("Frage;Wahrheit\nA?;!!", 'line 2: "!!" has no letter or digit'),
        ("Frage;Wahrheit\nA?;#REF!", "line 2: a cell holds #REF!"),
        ("Frage;Wahrheit\nA?;" + "a" * 81, "is longer than 80 characters"),
        ("Frage;Lüge\nA?;a", 'line 1: no column is headed "Truth"'),
        ("Frage;Wahrheit;Antwort\nA?;a;b", 'line 1: both "Wahrheit" and "Antwort"'),
        ("Frage,Wahrheit\nA?,Der, der bellt", 'line 2: "der bellt" stands in a column without'),
        ("Frage,Wahrheit,Lüge\nNa, wer?,a,", 'line 2: "wer?" reads like a question'),
        ("Frage;Wahrheit;Lügen\nA?;a;b, c", 'line 2: "b, c" may be one answer or several'),
        ("Frage;Wahrheit;Art\nA?;a;grün", 'line 2: "grün" is not a kind'),
        ("Frage;Wahrheit;Stufe\nA?;a;Teenie", 'line 2: "Teenie" is not a level'),
        ("Frage;Wahrheit;Art\nA?;a;Bild", "line 2: this picture card has no picture"),
        ("Foto;Wahrheit;Art\na.jpg;a;blau", "line 2: this card is blue, but has a picture"),
        ("Karte;Frage;Wahrheit\n" + "1;A?;a\n" * 4, "line 5: its card has more than 3"),
        ("Karte;Frage;Wahrheit\n1;A?;a\n2;B?;b\n1;C?;c", "line 4: card 1 came before"),
        ("Karte;Frage;Wahrheit\n1;A?;a\n1;B?;b\nl;C?;c", 'line 4: "l" stands among the numbers'),
        ("Karte;Foto;Wahrheit\n1;a.jpg;a\n1;b.jpg;b", 'line 3: "b.jpg" follows "a.jpg"'),
        ("A?\nTruth: Der Hund\nLie: der Hund!", 'line 3: "der Hund!" is the truth'),
        ("A?\nTruth: a\nLies: b; c; d\nLie: e", 'line 4: "e" makes more than 3 lies'),
        ("A?\nTruth: a\nTruth: b", 'line 3: "b" is a second truth'),
        ("A?\nTruth: a\nLei: b", 'line 3: "Lei: b" has no truth'),
        ("Oma had\nthis?\nTruth: a", 'line 1: "Oma had" has no truth'),
        ("Truth: a", 'line 1: "a" belongs to no question'),
        ("A?\nTruth: a\nPhoto: a.jpg\nB?\nTruth: b", 'line 3: "a.jpg" may belong to the question'),
        ("A?\nTruth: a\nPhoto: c.jpg", "line 3: Cannot open the picture"),
        ("Photo: oma.txt\nTruth: a", "line 1: The picture"),
        ("Photo: ../a.jpg\nTruth: a", 'line 1: "../a.jpg" lies outside'),
        (TOML.replace("Socken", "Käse"), 'line 5: "Käse" is the truth'),
        (TOML.replace("lies", "leis"), 'line 5: the key "leis" is not known'),
        (TOML.replace('"Im Zug"', '["a"]'), "line 9: this is not text"),
        (TOML + '[[cards]]\npicture = "c.png"\ntruth = "c"', "line 11: Cannot open the picture"),
        ('game = "yes-no"\n' + TOML, "line 1: this deck is not for the game"),
        ('game = "bluff"\n[[cards]]\nquestions = ["A?"]', "line 2: begin each of these with"),
        ("Frage;Wahrheit\n", "voicegame deck new --game bluff"),
        pytest.param("Frage;Wahrheit\n" + "A?;a\n" * 20_001, "more than 20,000", id="cards"),
    ],
)
def test_what_is_wrong_or_unclear_is_named(load, content, message):
    with pytest.raises(Problem, match=r"oma\.txt") as raised:
        load(content)
    assert message in str(raised.value)


PIECES = ["Karte", "Kind", "Frage", "Truth", "Lie", "Lügen", "Foto", "a.jpg", "gelb", "A?", "b"]
PIECES += ["1", "1. ", "- ", "# ", "**", ": ", ":", "\n", "\n", "\n", ";", ";", ",", '"', "\0", "/"]
STARTS = ["", "A?\nTruth: a\n", "Karte;Frage;Truth;Lies;Foto;Kind\n"]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(STARTS), st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_file_gives_playable_cards_or_a_message(load, tmp_path, start, pieces):
    with suppress(Problem):
        load(start + "".join(pieces), asked="bluff")
        for card in chosen("bluff", "en", [tmp_path / "oma.txt"]):
            for asked in card.questions:
                assert asked.text or card.picture
                assert all(0 < len(text) <= LONGEST_ANSWER for text in (asked.truth, *asked.lies))
