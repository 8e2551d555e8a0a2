"""Signs beside numbers, which the engines drop or misread: 10² comes out as "ten two", and $500 as
"dollar five hundred"."""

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
_NUMBER = r"(?:\d+(?:[.,']\d+| \d{3}\b)*|\.\d+)"
_SCALE = (
    r" ?(?i:k|m|bn|mio\.?|mrd\.?|thousand|tausend|[bm]illion(?:en)?|trillion|milliarden?)(?!\w)"
)
_SUM = rf"({_NUMBER}(?: ?[-–] ?[$£€¥]?{_NUMBER})?)(?:,[-–])?({_SCALE})?"
_MONEY = re.compile(rf"(?<![\w.,])(?:(?i:us)?([$£€¥]) ?{_SUM}|{_SUM} ?([$£€¥])(?!\d))")
_GROUPING = re.compile(r"(?<!\b0)(?<=\d)[.,' ](?=\d{3}\b)")


def in_words(text: str, words: Mapping[str, str]) -> str:
    """A sign that the language has no word for is left to the engine."""
    text = _MONEY.sub(lambda found: _money(found, words), text)
    if "power" in words:
        text = re.sub(r"(?<=\d)[⁰¹²³⁴-⁹⁻]+", lambda up: f"^{up[0].translate(_RAISED)}", text)
    for sign in filter(words.__contains__, _PLACES):
        text = re.sub(_PLACES[sign], rf"\1 {words[sign]} ", text)
    return text


def _money(found: re.Match[str], words: Mapping[str, str]) -> str:
    """The currency follows the number, or stands in place of its decimal point."""
    sign, number, scale = found[1] or found[6], found[2] or found[4], found[3] or found[5]
    if sign not in words:
        return found[0]
    number = _GROUPING.sub("", number.replace(sign, ""))
    if scale := (scale or "").strip(" .").lower():
        many = f"{number} {words.get(scale, scale)}"
        return f"{words.get(f'{number} {scale}', many)} {words[sign]}"
    if not (parts := re.fullmatch(r"(\d*)(?:[.,](\d\d?))?", number)):
        return f"{number} {words[sign]}"
    whole, cents = parts[1].lstrip("0") or "0", int((parts[2] or "0").ljust(2, "0"))
    if cents and whole == "0":
        return words.get(f"{sign}0.{cents:02}", f"{cents} {words.get(f'{sign}0.', '')}")
    return words.get(sign + whole, f"{whole} {words[sign]}") + f" {cents}" * bool(cents)
