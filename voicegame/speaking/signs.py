"""Signs beside numbers, which the engines drop or misread: 10² comes out as "ten two"."""

import re
from collections.abc import Mapping

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_PLACES = {
    "range": r"(?<![\d-])(\d+[½%°]?) ?[-–] ?(?=\d+(?![\d-]))",
    "squared": r"(\w)²(?![⁰¹²³⁴-⁹])",
    "power": r"(\w)\^(?=-?\d)",
    "less": r"()< ?(?=-?\d)",
    "more": r"()> ?(?=-?\d)",
}


def in_words(text: str, words: Mapping[str, str]) -> str:
    """A sign that the language has no word for is left to the engine."""
    if "power" in words:
        text = re.sub(r"(?<=\d)[⁰¹²³⁴-⁹⁻]+", lambda up: f"^{up[0].translate(_RAISED)}", text)
    for sign, word in words.items():
        text = re.sub(_PLACES[sign], rf"\1 {word} ", text)
    return text
