"""The nouns that the host may repeat, as their file writes them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

NUMBER = "number"
KINDS = (
    *("person", "name", "animal", "food", "drink", "place", "country", "vehicle", "thing"),
    *("clothes", "body", "activity", "colour", "time", NUMBER),
)

_CONFUSED = "confused"
_ENTRY = re.compile(r"(?P<singular>[^/(*]*)(?:\((?P<weak>\w+)\))?(?:/(?P<plural>[^*]+))?(\*)?")


@dataclass(frozen=True)
class Noun:
    kind: str
    singular: str
    plural: str = ""
    gender: str = ""
    """Its article. A name has none."""
    mass: bool = False
    """It may stand with no article."""
    weak_ending: str = ""
    confused_with: list["Noun"] = field(default_factory=list, compare=False, repr=False)
    """What a listener might take it for, the likeliest first."""

    @property
    def is_a_name(self) -> bool:
        return bool(self.singular) and not self.gender


def read(file: Mapping[str, Sequence[str]], genders: Sequence[str]) -> list[Noun]:
    """A kind's texts are like "a pizza/pizzas*, /noodles", the confusions like "cat|rat|bat"."""
    nouns = [_noun(kind, entry, genders) for kind in KINDS for entry in _entries(file, kind)]
    named = {noun.singular or noun.plural: noun for noun in nouns}
    chains = [[named[word] for word in chain.split("|")] for chain in _entries(file, _CONFUSED)]
    for chain in (*chains, [noun for noun in nouns if noun.kind == NUMBER]):
        for one, other in pairwise(chain):
            one.confused_with.append(other)
            other.confused_with.append(one)
    return nouns


def _entries(file: Mapping[str, Sequence[str]], key: str) -> Iterator[str]:
    return (entry for text in file.get(key, ()) for entry in text.split(", "))


def _noun(kind: str, entry: str, genders: Sequence[str]) -> Noun:
    article, _, rest = entry.partition(" ")
    gender = article if article in genders else ""
    found = _ENTRY.fullmatch(rest if gender else entry)
    assert found, entry
    singular, weak, plural, mass = found.groups("")
    return Noun(kind, singular, plural, gender, bool(mass), weak)
