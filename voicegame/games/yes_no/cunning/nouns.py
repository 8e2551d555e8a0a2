"""The nouns that the host may repeat, as their file writes them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

NUMBER = "number"
KINDS = (
    *("person", "name", "animal", "food", "drink", "place", "country", "vehicle", "thing"),
    *("clothes", "body", "activity", "colour", "time", NUMBER),
)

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
    group: Sequence["Noun"] = field(default=(), compare=False, repr=False)
    """Those that fit into the same phrases."""

    @property
    def is_a_name(self) -> bool:
        return bool(self.singular) and not self.gender


def read(kinds: Mapping[str, Sequence[str]], genders: Sequence[str]) -> Iterator[Noun]:
    """Each text is a group, such as "a pizza/pizzas*, a pasta*, /noodles"."""
    for kind, texts in kinds.items():
        for text in texts:
            group: list[Noun] = []
            for entry in text.split(", "):
                article, _, rest = entry.partition(" ")
                gender = article if article in genders else ""
                found = _ENTRY.fullmatch(rest if gender else entry)
                assert found, entry
                singular, weak, plural, mass = found.groups("")
                group.append(Noun(kind, singular, plural, gender, bool(mass), weak, group))
            yield from group
