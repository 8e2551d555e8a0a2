"""An answer as all get to see it, and as the words by which it is compared."""

import re
import unicodedata
from functools import lru_cache

from voicegame.rules.words import Words

_FRACTIONS, _RAISED, _LOWERED = "¼-¾⅐-⅞", "⁰¹²³⁴-⁹⁺⁻", "₀-₉"
_UNITS = "%‰°$¢-¥₠-₿"
_DIGIT = rf"[\d{_FRACTIONS}{_RAISED}]"
_VALUE_ENDS, _VALUE_BEGINS = (
    rf"[\d{_FRACTIONS}{_RAISED}{_UNITS}]",
    rf"-?[{_UNITS}]?(?:[.,]\d|{_DIGIT})",
)

_ALIKE = str.maketrans(
    {"℃": "°c", "℉": "°f", "㎡": "m²", "㎥": "m³", "№": "#", "⁄": "/", "′": "'", "″": '"'}
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("’‘ʼ´`", "'")
    | dict.fromkeys("“”„", '"')
)
_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_TO_BE_NORMALISED = re.compile(rf"[^{_FRACTIONS}{_RAISED}{_LOWERED}]+")
_QUOTED = re.compile(r"(?<![\w'])(['\"])(?=\S)(.*?)\1(?!\w)")
_APOSTROPHE = re.compile(rf"(?<!{_DIGIT})'|'(?=[^\W\d])")
_STRAY_APOSTROPHE = re.compile(rf"(?<!\w)'|(?<![sxzß])(?<!{_DIGIT})'(?![^\W\d])")
_KEPT = re.compile(
    rf"""[^\W_] | [{_UNITS}{_RAISED}&§∞√±≤≥≈≠×÷]
    | (?<={_VALUE_ENDS}) \ ?[-/:*^]\ ? (?={_VALUE_BEGINS})  # 3-4, 1/2, 2:1
    | (?<![\w.,-]) - (?={_VALUE_BEGINS})                    # -40, but not covid-19
    | (?<=\d) [.,] (?=\d) | (?<![\w.,]) [.,] (?=\d)         # 3.5, .5
    | (?:(?<=\b\d)|(?<=\b\d\d)) \. (?=\ [^\W\d])            # am 3. Mai
    | (?<=\w) ' | (?<={_DIGIT}) "                                  # sailor's, 5'10"
    | (?<=[\w{_UNITS}]) [/^] (?=\w)                         # km/h
    | [<>~]=? (?=\ ?{_VALUE_BEGINS})                         # <5
    | (?<=[\w{_UNITS}]) (?:\ ?=\ ?(?=-?\w)|\++|\ \+(?=\ \w)) | \+ (?={_VALUE_BEGINS})
    | \# (?=\d) | (?<=\b[a-h]) \#                           # #1, F#
    | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(
    rf"""(?:\d[.,:/^'+-](?=\d)|(?<![\w.,])[.,](?=\d)|[^\W_]|[{_UNITS}&§∞])+|[<>≤≥≠±√×÷]"""
)


def plain(text: str) -> str:
    """One letter case, and no punctuation or emoji, so that no answer shows who wrote it.
    Apostrophes stay, and the signs that a value needs."""
    text = re.sub(r"(?<=\d)[º˚]", "°", re.sub(r"− (?=\d)", "-", text)).translate(_ALIKE)
    # Symbols go first, because normalising would spell some of them out as letters.
    text = "".join(" " if _is_a_picture(c) else c for c in text)
    text = _TO_BE_NORMALISED.sub(lambda part: unicodedata.normalize("NFKC", part[0]), text)
    text = re.sub(r"^- (?=\d)", "-", " ".join(text.lower().split()))
    text = _STRAY_APOSTROPHE.sub("", _QUOTED.sub(r"\2", text))
    return " ".join(_KEPT.sub(lambda found: " " if found["other"] else found[0], text).split())


@lru_cache(maxsize=256)
def words_of(text: str) -> Words:
    """The ways to write one value come out alike: "3½" and "3 1/2", "-4" and "minus 4"."""
    text = re.sub(rf"(?<=\d) ?(?=[{_FRACTIONS}])|(?<=\d) (?=\d/\d)", "+", plain(text))
    text = _APOSTROPHE.sub("", text)
    text = re.sub(rf"(?<=\d)(?=[{_RAISED}])", "^", text)
    text = unicodedata.normalize("NFKC", text).translate(_ALIKE)
    text = re.sub(r"(?<=\d) ?([-/:]) ?(?=\d)", r"\1", text)
    return tuple(_WORD.findall(re.sub(rf"(?<![\d{_UNITS}])-", " minus ", text)))


def folded(text: str) -> str:
    """As it is typed without umlauts and accents."""
    parts = unicodedata.normalize("NFD", text.translate(_WRITTEN_OUT))
    return "".join(part for part in parts if not unicodedata.combining(part))


def _is_a_picture(character: str) -> bool:
    is_a_unit = character == "°" or "㎀" <= character <= "㏟"
    return not is_a_unit and (unicodedata.category(character) == "So" or character == "ℹ")
