"""Numbers and money come out alike, whether they are written in digits or in words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby, takewhile

from voicegame.rules.words import Words

_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*(?!\d)")
"""Either way, since a deck may be of the other language: 1,200 and 1.200."""
_TOKEN = re.compile(r"\d*(?:[.,'/:^+-]\d+)+|\d+|[^\W\d]+|\S")
_DIGITS = re.compile(r"(?:(\d{1,9})\+)?(\d{1,9}/[1-9]\d{0,8})|(\d{0,15}[.,]?\d{1,15})")
_VALUE, _CURRENCY = r"\d[\d.-]*", "[$£€¥]"


@dataclass(frozen=True)
class Amounts:
    """For one language."""

    numbers: Mapping[str, Fraction] = field(default_factory=dict)
    """The words that a number is put together from."""
    scales: Mapping[str, int] = field(default_factory=dict)
    """Those that multiply what stands before them: "hundred", "dozen"."""
    short_scales: Mapping[str, int] = field(default_factory=dict)
    """Those that do so only after digits: the "k" of "5k"."""
    units: Mapping[str, Words] = field(default_factory=dict)
    """Each sign, and its names."""
    endings: Words = ()
    """Of a number, which leave its value as it is: the "rd" of "3rd"."""
    hedges: Words = ()
    """Words that leave an amount as it is: "about"."""
    plus: str = "+"
    point: str = "."
    to: str = "-"

    def in_digits(self, words: Sequence[str]) -> list[str]:
        """ "$1,200" and "twelve hundred dollars" both give "1200" and "$"."""
        text = _GROUPED.sub(lambda number: number[0].replace(number[1], ""), " ".join(words))
        pieces = [piece for token in _TOKEN.findall(text) for piece in self._pieces(token)]
        found: list[str] = []
        for is_a_number, run in groupby(self._marked(pieces), lambda marked: marked[0]):
            some = [piece for _, piece in run]
            found += map(_written, self._values(some)) if is_a_number else some
        if not any(word[0].isdigit() for word in found):
            return list(words)
        return self._with_units(" ".join(found)).split()

    def _pieces(self, token: str) -> list[str]:
        """A language may write a number as one word: "zwei", "hundert", "elf"."""
        pieces = self._piece.findall(token)
        return pieces if "".join(pieces) == token and pieces[-1] != self.plus else [token]

    def _marked(self, pieces: list[str]) -> Iterator[tuple[bool, str]]:
        """Each after whether it is part of a number."""
        for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
            joins = (
                piece in (self.plus, self.point) and self._counts(before) and self._counts(after)
            )
            scales = piece in self.short_scales and before[-1:].isdigit()
            if not (piece in self.endings and self._counts(before)):
                yield self._counts(piece) or joins or scales, piece

    def _counts(self, piece: str) -> bool:
        return piece in self.numbers or piece in self.scales or bool(_DIGITS.fullmatch(piece))

    def _values(self, run: list[str]) -> list[Fraction]:
        """Mostly one, but "five six" are two."""
        parts: list[Fraction] = []
        place = Fraction(0)  # Of the next digit, after a decimal point.
        for before, piece in zip(["", *run], run, strict=False):
            if scale := self.scales.get(piece) or self.short_scales.get(piece):
                larger = [*takewhile(Fraction(max(scale, 1000)).__le__, parts)]
                count = sum(parts[len(larger) :]) or Fraction(1)
                parts, place = [*larger, count * scale], Fraction(0)
            elif piece == self.point:
                place = Fraction(1, 10)
            elif piece != self.plus:
                value = self.numbers[piece] if piece in self.numbers else _read(piece)
                if place:
                    digits = 10 ** (len(str(value)) - 1)
                    parts[-1], place = parts[-1] + value * place / digits, place / 10 / digits
                elif parts and piece in self.numbers and value.denominator > 1:
                    adds = before == self.plus or value == Fraction(1, 2)  # Not "three quarters".
                    parts[-1] = parts[-1] + value if adds else parts[-1] * value
                else:
                    parts.append(value)
        is_spelt = any(piece in self.numbers or piece in self.scales for piece in run)
        return _added(parts) if is_spelt else parts

    def _with_units(self, text: str) -> str:
        """A unit is its sign, and follows the number. Cents are hundredths."""
        text = re.sub(rf"(?<=\d) {re.escape(self.to)} (?=\d)", "-", text)
        for sign, names in self._unit_names.items():
            text = names.sub(sign, text)
        text = re.sub(rf"(?<!\d )({_CURRENCY}) ({_VALUE})", r"\2 \1", text)
        text = re.sub(
            rf"\b(\d+) ({_CURRENCY}) (?:{re.escape(self.plus)} )?(\d\d?)(?: ¢|$)",
            lambda sum_: f"{_written(int(sum_[1]) + Fraction(sum_[3]) / 100)} {sum_[2]}",
            text,
        )
        return re.sub(r"(?<![\d.-])(\d+) ¢", lambda cents: _written(Fraction(cents[1]) / 100), text)

    @cached_property
    def _piece(self) -> re.Pattern[str]:
        pieces = [*self.numbers, *self.scales, *self.endings, self.plus]
        return re.compile("|".join(map(re.escape, sorted(pieces, key=len, reverse=True))))

    @cached_property
    def _unit_names(self) -> dict[str, re.Pattern[str]]:
        ways = {sign: "|".join(map(re.escape, names)) for sign, names in self.units.items()}
        return {sign: re.compile(rf"(?<=\d )({w})(?!\S)|^({w})(?= \d)") for sign, w in ways.items()}


def _read(digits: str) -> Fraction:
    return sum(map(Fraction, digits.replace(",", ".").split("+")), Fraction(0))


def _written(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{float(value):.12g}"


def _added(parts: list[Fraction]) -> list[Fraction]:
    """Each part fills the zeros of the one before it. Two halves of a year are one number too."""
    sums: list[Fraction] = []
    for part in parts:
        if sums and sums[-1] >= 20 and sums[-1] % 10 ** len(str(int(part))) == 0:
            sums[-1] += part
        else:
            sums.append(part)
    is_a_year = len(sums) == 2 and 10 <= sums[0] <= 20 and 10 <= sums[1] <= 99
    return [100 * sums[0] + sums[1]] if is_a_year else sums
