"""Numbers, signs and units keep their value, in decks and in players' bluffs."""

import openpyxl
import pytest
from parts import cards_in, voicegame

from voicegame.games.bluff.rules.cards import Question
from voicegame.games.bluff.rules.game import Vote
from voicegame.games.bluff.rules.wording import plain
from voicegame.games.bluff.words import ballot_for

EN, DE = ballot_for("en"), ballot_for("de")


def answers_in(path, text):
    path.write_text(text, "utf-8")
    return [(q.truth, *q.lies) for card in cards_in(path) for q in card.questions]


@pytest.mark.parametrize(
    "text",
    [
        "3½ years", "¾ cup", "3 1/2 years", "10² metres", "10⁻³ grams", "10^6 bees", "5 m²", "h₂o",
        "-40 degrees", "about -3.5°c", "-$5", "+5 grad", "±2 mm", "-.5", ".5 litres", "1,5 kinder",
        "3-4 days", "3 - 4 days", "5%-10%", "$5-$10", "-5 to -3", "2:1", "2 : 1", "6 × 7", "2*3",
        "<5 cats", "> 100 kg", "≥18", "~30 people", "18+", "1+1=2", "e = mc²", "c++", "f#", "#1",
        "5'10\"", "a 12\" pizza", "1'000 franken", "80 km/h", "5 €/kg", "¥500", "50¢", "0,5 ‰",
        "am 3. mai", "§ 12", "√2",
    ],
)  # fmt: skip
def test_a_value_is_shown_as_it_was_written(text):
    assert plain(text) == plain(f"{text.upper()}!") == text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("−40 ℃", "-40 °c"),
        ("- 40º", "-40°"),
        ("3–4 Tage", "3-4 tage"),
        ("70 ㎡, 3 ㎏", "70 m² 3 kg"),
        ("6′2″", "6'2\""),
        ("(-7)", "-7"),
        ("Covid-19, a 5-year-old", "covid 19 a 5 year old"),
        ("a cat - 3 legs", "a cat 3 legs"),
        ("“1984” and the 80's", "1984 and the 80's"),
        ("In 1984. Really...5 times", "in 1984 really 5 times"),
        ("dogs =) :-) ^^", "dogs"),
    ],
)
def test_the_ways_to_write_a_sign_look_alike_and_mere_punctuation_goes(typed, shown):
    assert plain(typed) == plain(shown) == shown


@pytest.mark.parametrize(
    ("bluff", "truth", "same"),
    [
        ("40 degrees", "-40 degrees", False),
        ("-40 degrees in the shade", "40 degrees in the shade", False),
        ("102 metres", "10² metres", False),
        ("31/2 years", "3½ years", False),
        ("34 days of rain", "3-4 days of rain", False),
        ("3.4 days of rain", "3-4 days of rain", False),
        ("12", "1, 2", False),
        ("a rope of 100 m in length", "a rope of 100 km in length", False),
        ("about 5 billion people", "about 5 million people", False),
        ("5 € for a haircut", "5 $ for a haircut", False),
        ("<5 hairy cats", ">5 hairy cats", False),
        ("minus 40 degrees", "−40 degrees", True),
        ("-40 degres in the shade", "-40 degrees in the shade", True),
        ("3 1/2 years", "3½ years", True),
        ("10^2 metres", "10² metres", True),
        ("5m2", "5 m²", True),
        ("3 - 4 days", "3–4 days", True),
        ("1 000 bees", "1000 bees", True),
    ],
)
def test_a_bluff_is_the_truth_only_with_the_same_value(bluff, truth, same):
    assert EN.matcher.is_the_truth(bluff, Question("?", truth)) == same


def test_a_vote_tells_the_values_apart():
    answers = ["40 grad", "-40 grad", "3½ grad", "3-4 grad"]
    said = ["40 Grad", "minus 40 Grad", "3 1/2 Grad", "3–4 Grad", "#2", "3.", "-d"]
    assert [DE.read(text, answers).answer for text in said] == [0, 1, 2, 3, 1, 2, 3]
    assert DE.read("b+joker", answers, keyed=True) == Vote(1, joker=True)


def test_house_lies_and_players_bluffs_reach_the_table_whole(play, tmp_path):
    (deck := tmp_path / "a.txt").write_text("How cold?\nTruth: -40°\nLies: 3½°; 40°", "utf-8")
    game = play("10² DEGREES", "3–4°", players="A,B,C", flags=("--deck", deck, "--seed", 1))
    (shown,) = (set(event["answers"]) for event in game.events if event["event"] == "answers")
    assert shown - {"3½°", "40°"} == {"-40°", "10² degrees", "3-4°"}
    assert len(shown) == 4


@pytest.mark.parametrize(
    ("lies", "read"),
    [
        ("40 degrees; +40 degrees", ("40 degrees", "+40 degrees")),
        ("- 30 degrees; > 5 degrees", ("- 30 degrees", "> 5 degrees")),
        ("\n- 30 degrees\n- 5 degrees", ("30 degrees", "5 degrees")),
        ("1 - 2 degrees; 2 - 3 degrees", ("1 - 2 degrees", "2 - 3 degrees")),
        ("1. Mai; 2. Mai", ("1. Mai", "2. Mai")),
        ("1 / 2 degree; hot / cold", ("1 / 2 degree", "hot", "cold")),
    ],
)
def test_a_sign_is_not_taken_for_the_mark_of_a_list(tmp_path, lies, read):
    found = answers_in(tmp_path / "a.txt", f"How cold?\nTruth: -40 degrees\nLies: {lies}")
    assert found == [("-40 degrees", *read)]


def test_nan_is_a_grandmother_and_no_failed_formula(tmp_path):
    found = answers_in(tmp_path / "a.csv", "Question,Truth\nWho?,Nan\nWho else?,nan\nAnd?,NAN")
    assert found == [("Nan",), ("nan",), ("NAN",)]


def test_a_workbooks_numbers_keep_the_units_that_their_cells_show(tmp_path):
    shown = {
        "7%": (0.07, "0%"),
        "4.5 €": (4.5, '#,##0.00\\ "€";[Red]\\-#,##0.00\\ "€"'),
        "5 €": (5, "#,##0\\ [$€-407]"),
        "$3": (3, '"$"#,##0_);\\("$"#,##0\\)'),
        "-12 kg": (-12, '0" kg"'),
        "0.3": (0.1 + 0.2, "General"),
        "1969": (1969, "General"),
    }
    sheet = (book := openpyxl.Workbook()).active
    sheet.append(["Question", "Truth"])
    for number, form in shown.values():
        sheet.append(["How much?", number])
        sheet.cell(sheet.max_row, 2).number_format = form
    book.save(tmp_path / "a.xlsx")
    assert [card.questions[0].truth for card in cards_in(tmp_path / "a.xlsx")] == [*shown]


def test_check_warns_of_lies_that_only_look_different(tmp_path):
    (path := tmp_path / "a.txt").write_text(
        "What?\nTruth: A cat\nLies: The cat; A dog; Dog\n\n"
        "Was?\nTruth: Ein Käse\nLies: Der Kaese; Brot; Wurst\n\n"
        "Who?\nTruth: A goat\nLies: Goats; A hen; A cow\n\n"
        "How cold?\nTruth: -4 degrees\nLies: 4 degrees; 3-4 degrees; 34 degrees\n",
        "utf-8",
    )
    *warnings, _ = voicegame("deck", "check", path).stdout.splitlines()
    assert [warning.partition(", line ")[2] for warning in warnings] == [
        '1: the lie "The cat" says the same as the truth "A cat".',
        "1: one of these lies is a duplicate.",
        '5: the lie "Der Kaese" says the same as the truth "Ein Käse".',
        '9: the lie "Goats" says the same as the truth "A goat".',
    ]
    assert EN.matcher.is_the_truth("a cat", Question("?", "A cat", ("The cat",)))
