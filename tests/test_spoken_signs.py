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
