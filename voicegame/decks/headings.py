"""What people call columns, levels and the like. A deck may mix the words of all languages."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from voicegame.locales.language import FOLDER, codes, names_of, words_in

_WORD, _REMARK = re.compile(r"[^\W\d_]+"), re.compile(r"\([^()]*\)")
_MARKED = re.compile(r"#+ ?(.*)|\[([^?\[\]]+)\]|[=_-]{2,} ?([^?]+?) ?[=_-]{2,}:?")
_NUMBERED = re.compile(r"\W*(?:\d+\. )?([^\W\d]+) ?#?\d+(?: [-–—|]|[:.)]?)(?: (.*))?")
_LONGEST = 60


@lru_cache(maxsize=4096)
def meaning(section: str, text: str, words: Path = FOLDER) -> str | None:
    """By our words and a game's. Numbers and remarks do not count: "Frage 2 (kurz)"."""
    if len(text) > _LONGEST or "?" in text:
        return None
    padding = phrases("counting", words) if section == "column" else phrases("padding")
    ways = (_WORD.findall(_folded(way)) for way in (text, _REMARK.sub("", text)))
    bare = ("".join(word for word in way if not padding.fullmatch(word)) for way in ways)
    return next(filter(None, map(meanings(section, words).get, bare)), None)


@cache
def meanings(section: str, words: Path = FOLDER) -> dict[str, str]:
    pairs = (pair for table in _of_all_languages(section, words) for pair in table.items())
    return {"".join(_WORD.findall(_folded(way))): name for name, ways in pairs for way in ways}


@cache
def phrases(kind: str, words: Path = FOLDER) -> re.Pattern[str]:
    """Matches the whole words of any phrase of that kind."""
    ways = "|".join(re.escape(way) for some in _of_all_languages(kind, words) for way in some)
    return re.compile(rf"\b(?:{ways})\b".replace("'", "['’]"), re.IGNORECASE)


def heading_of(text: str) -> str | None:
    """The words of a line that is a heading wherever it stands."""
    if marked := _MARKED.fullmatch(text):
        return (marked[1] or marked[2] or marked[3] or "").strip("# ")
    if "?" in text or text[:1] == "|" or (is_sentence(text) and after_card_number(text) is None):
        return None
    label, _, value = text.partition(": ")
    if value and meaning("column", label) in ("level", "title"):
        return value
    named = meaning("level", text) or after_card_number(text) is not None
    return text if named else "" if meaning("column", text) else None


def after_card_number(text: str) -> str | None:
    """The "Zoo" of "Card 1: Zoo"."""
    found = _NUMBERED.fullmatch(text)
    return found[2] or "" if found and meaning("column", found[1]) == "card" else None


def is_sentence(text: str) -> bool:
    return "?" in text or text.rstrip("\"'“”„«»’) ").endswith((".", "!", "…"))


def language(text: str) -> str | None:
    """The code for "de", "de-AT", "Deutsch" or "German"."""
    ways = {_folded(way): c for c in codes() for s in codes() for way in (c, *names_of(c, s))}
    return ways.get("".join(_WORD.findall(_folded(re.sub(r"[-_][A-Za-z]{2}$", "", text)))))


def _of_all_languages(key: str, words: Path) -> list[Any]:
    tables = (words_in(f, code).get("decks", {}) for f in (FOLDER, words) for code in codes())
    return [table[key] for table in tables if key in table]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
