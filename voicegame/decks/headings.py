"""What people call columns, levels and the like. A deck may mix the words of all languages."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from voicegame.locales.language import FOLDER, codes, names_of, words_in

_WORD = re.compile(r"[^\W\d_]+")
_REMARK = re.compile(r"\([^()]*\)")
_LONGEST = 60


def meaning(section: str, text: str, words: Path = FOLDER) -> str | None:
    """By our words and a game's. Numbers and remarks do not count: "Frage 2 (kurz)"."""
    if len(text) > _LONGEST or "?" in text:
        return None
    known, padding = meanings(section, words), _padding(section, words)
    ways = (_words(text), _words(_REMARK.sub("", text)))
    bare = ("".join(word for word in way if word not in padding) for way in ways)
    return next(filter(None, map(known.get, bare)), None)


@cache
def meanings(section: str, words: Path = FOLDER) -> dict[str, str]:
    tables = (words_in(f, code).get("decks", {}) for f in (FOLDER, words) for code in codes())
    pairs = (pair for table in tables for pair in table.get(section, {}).items())
    return {"".join(_words(way)): name for name, ways in pairs for way in ways}


def language(text: str) -> str | None:
    """The code for "de", "de-AT", "Deutsch" or "German"."""
    name = _words(re.sub(r"[-_][A-Za-z]{2}$", "", text))
    ways = {way: c for c in codes() for spoken in codes() for way in (c, *names_of(c, spoken))}
    return next((code for way, code in ways.items() if _words(way) == name), None)


@cache
def _padding(section: str, words: Path) -> set[str]:
    folder, key = (words, "counting") if section == "column" else (FOLDER, "padding")
    tables = (words_in(folder, code).get("decks", {}) for code in codes())
    return {word.casefold() for table in tables for word in table.get(key, ())}


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
