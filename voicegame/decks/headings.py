"""What people call columns, levels, kinds of card and languages."""

import difflib
import re
import tomllib
import unicodedata
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from voicegame.rules.bluff.cards import Kind
from voicegame.rules.cards import Level

_WORD = re.compile(r"[^\W\d_]+")
_REMARK = re.compile(r"\([^()]*\)")
_LONGEST_HEADING = 60
_A_SLIP_OF_THE_FINGER = 0.86
"""The slip "Erwachsne" is nearer to a level than this, and "Rinder" is not."""


class Column(StrEnum):
    CARD = "card"
    NUMBER = "number"
    """A "No." may count cards or questions: only the cells below it tell."""
    TITLE = "title"
    LEVEL = "level"
    QUESTION = "question"
    # The others are known in bluff decks only.
    TRUTH = "truth"
    ANSWER = "answer"
    """The truth too, but a yes-no deck may have such a column for its author's own use."""
    LIE = "lie"
    LIES = "lies"
    ALSO = "also"
    REVEAL = "reveal"
    SOURCE = "source"
    KIND = "kind"
    PICTURE = "picture"
    DESCRIPTION = "description"


@cache
def languages() -> dict[str, dict[str, Any]]:
    files = sorted((Path(__file__).parent / "languages").glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in files}


def column(text: str) -> Column | None:
    """Numbers and remarks do not count: "Frage 2 (kurz)" heads questions."""
    if len(text) > _LONGEST_HEADING or "?" in text:
        return None
    name = _meanings("columns").get("".join(_words(_REMARK.sub("", text))))
    return Column(name) if name else None


@lru_cache(maxsize=1024)
def bluff_column(text: str) -> Column | None:
    """Nor does counting in words or letters: "Second lie", "Lüge B"."""
    if len(text) > _LONGEST_HEADING or "?" in text:
        return None
    name = _meanings("bluff-columns").get(_unpadded(_REMARK.sub("", text), "counting"))
    return Column(name) if name else column(text)


@lru_cache(maxsize=1024)
def kind(text: str) -> Kind | None:
    if len(text) > _LONGEST_HEADING or "?" in text:
        return None
    name = _meanings("kinds").get(_unpadded(_REMARK.sub("", text)))
    return Kind(name) if name else None


@lru_cache(maxsize=1024)
def level(text: str) -> Level | None:
    if len(text) > _LONGEST_HEADING or "?" in text:
        return None
    levels = _meanings("levels")
    name = levels.get(_unpadded(text)) or levels.get(_unpadded(_REMARK.sub("", text)))
    return Level(name) if name else None


def misspelt_level(text: str) -> str | None:
    """The level's name that this heading just misses."""
    if not text.isalpha():
        return None
    near = difflib.get_close_matches(text.casefold(), _meanings("levels"), 1, _A_SLIP_OF_THE_FINGER)
    return near[0] if near and len(near[0]) > len("child") else None


def language(text: str) -> str | None:
    """The code for "de", "de-AT", "Deutsch" or "German"."""
    name = _words(re.sub(r"[-_][A-Za-z]{2}$", "", text))
    for code, words in languages().items():
        if name in map(_words, words["names"]):
            return code
    return None


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _unpadded(text: str, padding: str = "padding") -> str:
    return "".join(word for word in _words(text) if word not in _padding(padding))


@cache
def _padding(key: str) -> set[str]:
    return {word.casefold() for words in languages().values() for word in words[key]}


@cache
def _meanings(section: str) -> dict[str, str]:
    return {
        "".join(_words(way)): meaning
        for words in languages().values()
        for meaning, ways in words[section].items()
        for way in ways
    }
