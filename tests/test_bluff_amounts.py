"""A lie never stands beside the same truth, however each writes its numbers."""

import pytest
from parts import cards_in

from voicegame.games.bluff.rules.cards import Question
from voicegame.games.bluff.rules.game import Vote
from voicegame.games.bluff.words import ballot_for
from voicegame.problem import Problem

ASKED = {"en": "How many hats or caps?", "de": "Wie viele Hüte?"}


def is_the_truth(lang, bluff, truth):
    return ballot_for(lang).matcher.is_the_truth(bluff, Question(ASKED[lang], truth))


@pytest.mark.parametrize(
    ("lang", "ways"),
    [
        ("en", "12 | twelve | Twelve! | a dozen | 12.0 | twelve hats | about 12"),
        ("en", "$1,200 | $1200 | 1200 dollars | twelve hundred dollars | 1,200 | $1.2k | 1 200 $"),
        ("en", "$1,200.00 | one thousand, two hundred bucks | a thousand two hundred | USD 1200"),
        ("en", "£2.50 | two pounds fifty | 2.5 pounds | 2 pounds and 50 pence"),
        ("en", "$0.99 | 99 cents | ninety-nine cents"),
        ("en", "$1 | a dollar | one dollar"),
        ("en", "7.5% | seven point five per cent | 7½ percent | seven and a half percent"),
        ("en", "101 dogs | a hundred and one dogs | one hundred one dogs"),
        ("en", "In 1984 | nineteen eighty-four | nineteen hundred and eighty four"),
        ("en", "2005 | two thousand and five"),
        ("en", "2020 | twenty twenty"),
        (
            "en",
            "1,500,000 | 1.5 million | one and a half million | one million five hundred thousand",
        ),
        ("en", "500,000 | half a million | 500k"),
        ("en", "3/4 | three quarters | 0.75 | ¾"),
        ("en", "3 May | the third of May | May 3rd"),
        ("en", "21st | twenty-first"),
        ("en", "-40° | minus forty degrees"),
        ("en", "3-4 days | three to four days"),
        ("en", "1 goat | one goat | a goat"),
        ("en", "0 | zero"),
        ("en", "5km | five kilometres | 5 km"),
        ("en", "He ate 7 eggs | he ate seven eggs"),
        ("de", "12 | zwölf | Zwoelf | ein Dutzend | zwölf Hüte | etwa 12"),
        ("de", "1.200 € | 1200€ | 1200 Euro | zwölfhundert Euro | tausendzweihundert | 1.200,- €"),
        ("de", "1.200,00 € | eintausendzweihundert Euro | EUR 1200"),
        ("de", "2,50 € | zwei Euro fünfzig | 2,5 Euro | 2 Euro und 50 Cent"),
        ("de", "1 € | ein Euro | einen Euro"),
        ("de", "7,5 % | sieben Komma fünf Prozent | siebeneinhalb Prozent | 7.5%"),
        ("de", "1984 | neunzehnhundertvierundachtzig | im Jahr 1984"),
        ("de", "121 | hunderteinundzwanzig | einhundert einundzwanzig | hundertundeinundzwanzig"),
        ("de", "37 | siebenunddreißig | siebenunddreissig"),
        ("de", "1.500.000 | 1,5 Millionen | anderthalb Millionen | 1,5 Mio."),
        ("de", "1000000 | eine Million | 1 Million"),
        ("de", "am 3. Mai | am dritten Mai"),
        ("de", "3 Mal | dreimal | drei Mal"),
        ("de", "1 | eins"),
    ],
)
def test_the_ways_to_write_an_amount_are_one_answer(lang, ways):
    first, *others = ways.split(" | ")
    assert [way for way in others if not is_the_truth(lang, way, first)] == []
    assert [way for way in others if not is_the_truth(lang, first, way)] == []


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [
        ("en", "12", "twenty"), ("en", "sixteen hats", "sixty hats"), ("en", "12", "1200"),
        ("en", "$500", "£500"), ("en", "$5", "5 cents"), ("en", "12 hats", "12 caps"),
        ("en", "12", "12 goats"), ("en", "40", "minus forty"), ("en", "5 m", "5 km"),
        ("en", "1.5", "15"), ("en", "five six", "11"), ("en", "0.125", "125"),
        ("en", "2-1", "1-2"), ("en", "12", "twelve hundred"),
        ("en", "10", "a tent"), ("en", "a hundred and two fat cats", "a hundred and ten fat cats"),
        ("de", "13", "dreißig"), ("de", "8", "Achtung"), ("de", "1,2 €", "1.200 €"),
        ("de", "1 Million", "1 Milliarde"), ("de", "3", "ein Drittel"),
    ],
)  # fmt: skip
def test_other_amounts_are_lies(lang, one, other):
    assert (is_the_truth(lang, one, other), is_the_truth(lang, other, one)) == (False, False)


def test_two_bluffs_of_one_amount_are_one_and_a_vote_may_spell_it():
    ballot = ballot_for("en")
    assert ballot.matcher.key("Forty dollars") == ballot.matcher.key("$40")
    assert ballot.read("twelve", ["40", "12", "$500"]) == Vote(1)
    assert ballot.read("five hundred dollars", ["40", "12", "$500"]) == Vote(2)


@pytest.mark.parametrize(("truth", "bluff"), [("15", "fifteen"), ("$2,400", "$2400")])
def test_a_bluff_that_spells_the_truth_another_way_is_turned_back(play, tmp_path, truth, bluff):
    (deck := tmp_path / "a.txt").write_text(f"How much?\nTruth: {truth}\nLies: 2; 60; 9")
    game = play(bluff, "31", "32", players="A,B,C", flags=("--deck", deck, "--seed", 1))
    (shown,) = (set(event["answers"]) for event in game.events if event["event"] == "answers")
    assert shown - {"2", "60", "9"} == {truth, "31", "32"}


@pytest.mark.parametrize(
    ("truth", "lie"), [("12", "Twelve"), ("$1,200", "1200 dollars"), ("Zwölf Hüte", "12")]
)
def test_a_house_lie_that_is_the_truths_amount_is_refused(tmp_path, truth, lie):
    (path := tmp_path / "a.txt").write_text(f"Wie viele Hüte?\nTruth: {truth}\nLie: {lie}", "utf-8")
    with pytest.raises(Problem, match=f'line 3: "{lie}" is the truth'):
        cards_in(path)
