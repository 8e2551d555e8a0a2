"""The names of those who are to be forgotten, however they are written."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from voicegame.rules.words import split
from voicegame.text_files import printable

_IN_JSON = re.compile(rb'"name": ?"((?:[^"\\\x00-\x1f]|\\.)+)(?:"|\Z)')
_NO_LETTER_OR_KEY = r'(?!\w|\\u00[c-f]|\\u0[1-5]|":)'
"""What may follow a name. In JSON a letter may be escaped, and a key is never a name."""
_SHORTEST_WITH_AN_S = 3


class Names:
    def __init__(
        self, names: Collection[str], stored: Iterable[str], everyone: bool = False
    ) -> None:
        """Of the `stored` names, a longer one such as "Ann Marie" is not taken for "Ann"."""
        self.everyone = everyone
        self._keys = set(map(_key, names))
        shapes = (_shape(name, may_own=True) for name in sorted(names, key=len, reverse=True))
        theirs = f"(?P<theirs>{'|'.join(shapes) or '(?!)'})"
        alone = _whole_words(theirs)
        longer = [_shape(name) for name in stored if name not in self and alone.search(name)]
        self._pattern = _whole_words("|".join([*longer, theirs]))

    def __contains__(self, name: object) -> bool:
        return self.everyone or _key(str(name)) in self._keys

    def occur_in(self, text: str) -> bool:
        """As whole words, or with an s as in "Anns hat"."""
        return any(found["theirs"] for found in self._pattern.finditer(text))

    def blotted(self, data: bytes) -> bytes:
        """For data that cannot be read. Every other byte keeps its place, for a later repair."""

        def blot(found: re.Match[str]) -> str:
            return "_" * len(found[0].encode()) if found["theirs"] else found[0]

        text = data.decode(errors="surrogateescape")
        return self._pattern.sub(blot, text).encode(errors="surrogateescape")


def in_json(data: bytes) -> Iterator[str]:
    """The players' names in saves or a guest book, also in what is left of a damaged one."""
    for written in set(_IN_JSON.findall(data)):
        with suppress(ValueError):
            yield json.loads(b'"%s"' % written)


def meant_by(given: str, stored: Collection[str]) -> set[str]:
    """Weiß and Weiss are two players, but WEISS may be either."""
    alike = {name for name in stored if _without_case(name) == _without_case(given)}
    if given.isupper() or _key(given) not in map(_key, alike):
        return alike
    return {name for name in alike if name.isupper() or _key(name) == _key(given)}


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", printable(name)).lower()


def _without_case(name: str) -> str:
    """By way of capitals, ß becomes ss and the Turkish letters for i become one."""
    return _key(_key(name).upper()).casefold().replace("i\N{COMBINING DOT ABOVE}", "i")


def _whole_words(shapes: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{shapes}){_NO_LETTER_OR_KEY}", re.IGNORECASE)


def _shape(name: str, may_own: bool = False) -> str:
    """As it is stored, and as it stands in an answer that has lost its punctuation."""
    ways = {name, name.upper(), _key(name), " ".join(split(name)).replace("'", "")} - {""}
    ways |= {unicodedata.normalize(form, way) for way in ways for form in ("NFC", "NFD")}
    spelt = ("".join(map(_letter, way)) for way in sorted(ways, key=len, reverse=True))
    return f"(?:{'|'.join(spelt)})" + "s?" * (may_own and len(name) >= _SHORTEST_WITH_AN_S)


def _letter(letter: str) -> str:
    """Itself, or in either case as JSON escapes it."""
    escaped = (json.dumps(case)[1:-1] for case in (letter, letter.lower(), letter.upper()))
    ways = [letter, *dict.fromkeys(way for way in escaped if way.startswith("\\"))]
    return f"(?:{'|'.join(map(re.escape, ways))})"
