"""Decks from word processors, messengers, mail and quizzes."""

from datetime import date, datetime, time

import openpyxl
import pytest
from parts import cards_in

from voicegame.problem import Problem

ASKED = ("Magst du Löwen?", "Auch im Garten?", "Ganz sicher?")
BOOT = ("What did Gran hide?", "An onion", "A frog", "A torch")


@pytest.fixture
def load(tmp_path):
    def load(text, name="a.txt", asked=None):
        (tmp_path / name).write_text(text, "utf-8")
        return cards_in(tmp_path / name, asked)

    return load


def questions(cards):
    return [card.questions for card in cards]


def answers(cards):
    return [(q.text, q.truth, *q.lies) for card in cards for q in card.questions]


@pytest.mark.parametrize(
    "marks",
    [
        ("1.\t", "a.\t", "2.\t"), ("1) ", "a) ", "i) "), ("(1) ", "(a) ", "ii. "), ("", "a. ", ""),
        ("A.\t", "B.\t", "C.\t"), ("I. ", "II. ", "III. "), ("1.1\t", "1.1.1\t", "1.2.\t"),
        ("\uf0b7\t", "o\t", "\uf0a7\t"), ("·   ", "o   ", "▪ "), ("§\t", "Ø\t", "ü\t"),
        ("☐ ", "- [ ] ", "➤ "), ("F1: ", "Frage 2. ", "Nachfrage: "),
    ],
)  # fmt: skip
def test_a_word_processors_marks_are_dropped(load, marks):
    text = "".join(f"{mark}{asked}\n" for mark, asked in zip(marks, ASKED, strict=True))
    assert questions(load(f"Klasse 4a\n\nKarte 1: Zoo\n{text}")) == [ASKED]


@pytest.mark.parametrize(
    "stamp",
    [
        "[24.12.26, 18:05:09] Oma: ", "\u200e[12/24/26, 6:05:09\u202fPM] ~\u202fOma Gundi ❤️: ",
        "24.12.26, 18:05 - Oma: ", "24.12.26, 6:05 abends - +49 171 2345678: ",
        "12/24/26, 6:05\u202fpm - Oma: ", "24/12/2026, 18:05 - Oma: ", "24.12.26, 18:05:09: Oma: ",
        "[18:05, 24.12.2026] Oma: ", "[24.12., 18:05] Oma: ", "[2026-12-24 18:05] Oma: ",
        "\nOma, [24.12.26 18:05]\n",
    ],
)  # fmt: skip
def test_a_messengers_times_senders_and_notices_are_dropped(load, stamp):
    first, second, third = ASKED
    sent = ["Nachrichten sind verschlüsselt.", first, f"{second}\n{third}"]
    assert questions(load("\n".join(stamp + text for text in sent[1:]))) == [ASKED]
    if not stamp.endswith("\n"):
        sent[2:2] = "<Medien ausgeschlossen>", "😂", "Gute Idee: mehr davon", "haha ok"
        assert questions(load("\n".join(stamp + text for text in sent))) == [ASKED]


def test_a_messenger_may_hold_bluff_cards(load):
    text = """24.12.26, 18:04 - Mum created the group "Quiz?".
24.12.26, 18:05 - Mum: What did Gran hide? <This message was edited>
24.12.26, 18:05 - Mum: *Truth:* An onion
Lies: A frog; A torch
24.12.26, 18:06 - Dad: lol
24.12.26, 18:07 - Dad: Aglet
24.12.26, 18:07 - Dad: Truth: 10:30"""
    assert answers(load(text)) == [BOOT, ("Aglet", "10:30")]


@pytest.mark.parametrize(
    "wrapped",
    [
        "Have you ever eaten something so hot that your\nears began to steam?",
        "Would you get up, if a friend had booked a\nballoon ride over the sea, and it\nrained?",
        "Warst du schon einmal so müde, dass dir deine\nAugen im Stehen zugefallen sind?",
        "It snows. Would you go to school by bike, even if\nI offered you a lift?",
        "Do you like\ncheese?",
    ],
)
def test_a_wrapped_question_is_one(load, wrapped):
    whole = wrapped.replace("\n", " ")
    assert questions(load(f"{wrapped}\nReally?\n{wrapped}")) == [(whole, "Really?", whole)]
    listed = f"1. {wrapped}\n2. Really?".replace("\n", "\n   ", wrapped.count("\n"))
    assert questions(load(listed)) == [(whole, "Really?")]
    assert answers(load(f"{wrapped}\nTruth: Twice")) == [(whole, "Twice")]


def test_wrapped_answers_are_one_and_a_list_of_long_ones_is_not(load):
    text = (
        "Was lag im Hut?\nWahrheit: Ein gekochtes Ei, das er seit Ostern in der\nTasche hatte\n"
        "Lügen: Eine Maus mit langem Schwanz; Seine Rente in kleinen\nMünzen\n"
        "Wo?\nWahrheit: Im Zug\nLügen:\nAuf dem Dachboden hinter dem Schrank\nIm Bus."
    )
    assert [answer[1:] for answer in answers(load(text))] == [
        (
            "Ein gekochtes Ei, das er seit Ostern in der Tasche hatte",
            "Eine Maus mit langem Schwanz",
            "Seine Rente in kleinen Münzen",
        ),
        ("Im Zug", "Auf dem Dachboden hinter dem Schrank", "Im Bus."),
    ]


@pytest.mark.parametrize(
    "asked",
    [
        ("Is 2*3*4 more than 20?", "Mögt ihr Lehrer*innen und Schüler*innen?"),
        ("Wie geht`s, was gibt`s?", "Is it my_file_name or R&B?", "I like ____ a lot?"),
        ("Shall I sing?", "Do you play cards?", "Have fun.", "Would you like more?"),
        ("Really?", "Erzähl mir von deinem schönsten Urlaub am Meer", "War es warm?"),
        ("🐧 oder 🐯?", "z. B. Käse?", "J. K. Rowling oder Astrid Lindgren?", "Um 10:30 - echt?"),
    ],
)
def test_what_only_looks_like_markup_talk_or_a_break_stays(load, asked):
    assert questions(load("\n".join(asked))) == [asked]


@pytest.mark.parametrize(
    "table",
    [
        "Question,Option A,Option B,Option C,Answer\n{0},{2},{1},{3},B",
        "Question,A,B,C,D,Correct answer\n{0},{2},,{3},{1},d)",
        "Frage;Antwort A;Antwort B;Antwort C;Richtig\n{0};{1};{2};{3};A",
        "Question,Correct,Choice 1,Choice 2,Choice 3\n{0},3,{2},{3},{1}",
        "Question,Option 1,Option 2,Option 3,Answer\n{0},{2},{1},{3},{1}",
        "Question,Option A,Option B,Option C\n{0},{2},**{1}** ✅,{3}",
        "Option C,Option B,Option A,Answer,Question\n{3},{1},{2},B,{0}",
        "Question,Options,Answer\n{0},A) {2} B) {1} C) {3},B",
    ],
)
def test_of_multiple_choice_the_named_option_is_the_truth(load, table):
    assert answers(load(table.format(*BOOT), "a.csv")) == [BOOT]


def test_a_letter_is_a_truth_where_there_are_no_options(load):
    assert answers(load("Question,Truth,Lie\nWhich vitamin?,C,D")) == [("Which vitamin?", "C", "D")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Question,A,B,Answer\nWho?,Me,You,E", 'line 2: "Who?" has no option marked'),
        ("Question,Option 1,Option 2,Answer\nHow many?,2,4,2", '"How many?" has several options'),
        ("Question,First,Second,Truth\nWho?,Me,You,B", 'line 2: "B" names an option'),
        ("Who?\nA) Me ✅\nB) You\nAnswer: B", 'line 1: "Who?" has several options'),
        ("Who?\nA) Me\nB) You\n\nHow?\nA) So\nB) No\n\nAnswers\n1. A\n2. B", 'has no option'),
        ("Who?\nTruth: Me\nLies: A big, fat cat, and a dog", "may be one answer or several"),
        ("|Question|Truth|Lies|\n|-|-|-|\n|Who?|Me|You | Him|", 'line 3: "Him" stands in a column'),
        ("Who?\n\n|Option|Answer|\n|-|-|\n|A|Me ✅|\n|B|You|", 'line 3: these options are a'),
        ("# Zoo\nA?\nB?\n\n*Level: Kids*", 'line 5: "Level: Kids" has no card below it'),
        ("Card 1: A? B?\nCard 2: C? D?", 'line 1: "Card 1: A? B?" has a card\'s number'),
    ],
)  # fmt: skip
def test_what_is_unclear_is_named(load, text, message):
    with pytest.raises(Problem) as raised:
        load(text)
    assert message in str(raised.value)


def truth_in_a_cell(path, value, form):
    sheet = (book := openpyxl.Workbook()).active
    sheet.append(["Question", "Truth", "Written on"])
    sheet.append(["How many?", value, datetime(2026, 5, 1, 12)])
    sheet["B2"].number_format = form
    book.save(path / "a.xlsx")
    return cards_in(path / "a.xlsx")[0].questions[0].truth


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (date(1969, 7, 20), "yyyy\\-mm\\-dd", "1969-07-20"),
        (date(1969, 7, 20), "DD.MM.YYYY", "20.07.1969"),
        (0.075, "0.0%", "7.5%"),
        (0.125, "0%", "13%"),
        (1 / 3, "0.00", "0.33"),
        (1067, "00000", "01067"),
        (1200, '_("$"* #,##0_);_("$"* \\(#,##0\\)', "$1200"),
    ],
)
def test_a_cell_is_read_as_the_sheet_shows_it(tmp_path, value, form, shown):
    assert truth_in_a_cell(tmp_path, value, form) == shown


@pytest.mark.parametrize(
    ("value", "form"),
    [
        (date(2026, 5, 2), "d-mmm"), (date(2026, 5, 1), "mmm-yy"), (date(2026, 5, 2), "mm-dd-yy"),
        (time(3, 1), "h:mm"), (1.5, "# ?/?"), (1200, "0.00E+00"),
    ],
)  # fmt: skip
def test_a_cell_that_each_program_shows_its_own_way_is_refused(tmp_path, value, form):
    with pytest.raises(Problem, match=r"row 2: a cell holds a date.*Format the cell as text"):
        truth_in_a_cell(tmp_path, value, form)


def test_the_sample_faults_are_read_or_refused(shared):
    def read(name):
        return cards_in(shared / "faults" / name)

    texts = [q for n in ("chat-yes-no.md", "word-list.txt") for c in read(n) for q in c.questions]
    texts += [*read("messenger.txt")[0].questions, *read("wrapped.txt")[0].questions]
    assert len(texts) == 6 + 7 + 3 + 3
    assert all(text[0].isupper() and text[-1] == "?" and not {*text} & {*"*:."} for text in texts)
    for name in ("chat-bluff.md", "choice.csv"):
        found = answers(read(name))
        assert [len(answer) for answer in found] == [5, 5]
        assert all(len(truth) > 1 and "*" not in asked for asked, truth, *_ in found)
    with pytest.raises(Problem, match="holds a date"):
        read("date-cell.xlsx")
