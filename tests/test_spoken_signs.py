import pytest

from voicegame.locales import language
from voicegame.speaking.signs import in_words


@pytest.mark.parametrize(
    ("code", "text", "said"),
    [
        ("en", "10² m², 3-4 days, <5", "10 to the power of 2 m squared , 3 to 4 days, less than 5"),
        ("de", "10⁻³ Gramm, 3–4 Tage", "10 hoch -3 Gramm, 3 bis 4 Tage"),
        ("en", "-40 on 2024-05-01", "-40 on 2024-05-01"),
    ],
)
def test_signs_beside_numbers_are_said_in_words(code, text, said):
    assert in_words(text, language.load(code).speech.signs).split() == said.split()


@pytest.mark.parametrize(
    ("code", "text", "said"),
    [
        ("en", "B: $500. C: $1,200.", "B: 500 dollars. C: 1200 dollars."),
        ("en", "£2.50, $1, €1.05, $3.00", "2 pounds 50, one dollar, one euro 5, 3 dollars"),
        ("en", "$0.99 or £.5 or £0.01", "99 cents or 50 pence or one penny"),
        (
            "en",
            "$1.5 million, us$2bn, £5k",
            "1.5 million dollars, 2 billion dollars, 5 thousand pounds",
        ),
        ("en", "$5-$10 for 3 m, or 20$ more", "5 to 10 dollars for 3 m, or 20 dollars more"),
        ("en", "$5 meals, ¥500", "5 dollars meals, 500 yen"),
        ("de", "1.200 €, 2,50€ und 1 €", "1200 Euro, 2 Euro 50 und ein Euro"),
        ("de", "$1,200, 5,- € oder 0,99 €", "1200 Dollar, 5 Euro oder 99 Cent"),
        ("de", "1,5 Mio. € oder 1 Mio. €", "1,5 Millionen Euro oder eine Million Euro"),
        ("de", "3–4 € im Jahr 1990", "3 bis 4 Euro im Jahr 1990"),
    ],
)
def test_money_is_said_as_people_say_it(code, text, said):
    assert in_words(text, language.load(code).speech.signs).split() == said.split()


def test_a_currency_without_a_word_is_left_to_the_engine():
    assert in_words("$500", {}) == "$500"
