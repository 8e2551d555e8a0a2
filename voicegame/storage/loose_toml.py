"""Settings as they are typed in Notepad or TextEdit, put into TOML line for line."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

Keys = tuple[str, ...]

_QUOTES = "\"'“”„‟‘’‚«»‹›″´`"
_TABLE = re.compile(r"\[+\s*(?:players?|spieler)\s*[.: ]\s*([^\[\]]+?)\s*\]*\s*(#.*)?", re.I)
_SETTING = re.compile(r"""["“„]?([^\W\d][\w -]*?)["”“]?\s*(?:=|:)\s*(.*)""", re.DOTALL)
_NO_SETTING = re.compile(r"```\w*|(?:;|//).*")
_ITEM = re.compile(
    rf"""(?:[\s;]|,(?!\d))*+ (?: (?P<comment>\#[^\n]*)
    | [{_QUOTES}](?P<quoted>[^\n]*?)[{_QUOTES}](?=[\s,;\]\#]|$)
    | (?P<bare>[^\s;\[\]\#](?:[^,;\[\]\#\n]|(?<=\d),(?=\d))*)
    | [\[\]] )""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[-+]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)")
_TRUE, _FALSE = (
    ("true", "yes", "on", "wahr", "ja", "an"),
    ("false", "no", "off", "falsch", "nein", "aus"),
)


class Statement(NamedTuple):
    line: int
    keys: Keys
    """Of its table, and its own."""
    written: str
    toml: str
    """As it was written, if that is TOML or cannot be mended."""


def statements(text: str) -> Iterator[Statement]:
    table: Keys = ()
    for line, written in _joined(text.split("\n")):
        bare = written.strip()
        if player := _TABLE.fullmatch(bare):
            table, toml = _player(player, written)
            yield Statement(line, table, written, toml)
        elif bare.startswith("["):
            table = tuple(parsed(bare) or ())
            yield Statement(line, table, written, written)
        elif _NO_SETTING.fullmatch(bare):
            yield Statement(line, (), written, f"# {bare}")
        elif table != ("players",) and (setting := _SETTING.fullmatch(bare)):
            key = re.sub(r"[ -]+", "_", setting[1].lower())
            mended = written if key in (parsed(written) or ()) else _setting(key, setting[2])
            yield Statement(line, (*table, key), written, mended or written)
        else:
            keys = tuple(parsed(written) or ())
            yield Statement(line, keys and (*table, *keys), written, written)


def parsed(toml: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(toml)
    except (ValueError, RecursionError):
        return None


def value_of(text: str) -> bool | int | float | str:
    """What a word means to someone who knows no TOML: "1,2", "Ja"."""
    word = unicodedata.normalize("NFKC", text).strip().lower().removesuffix(".")
    if _NUMBER.fullmatch(word):
        return int(word) if word.isdigit() else float(word.replace(",", "."))
    return word in _TRUE if word in (*_TRUE, *_FALSE) else text


def _joined(lines: list[str]) -> Iterator[tuple[int, str]]:
    """A list goes on to its closing bracket, or else to the next setting."""
    start = 0
    while start < len(lines):
        end, code = start + 1, lines[start].partition("#")[0]
        for quotes in ('"""', "'''"):
            if code.count(quotes) == 1:
                end = next((n + 1 for n in range(end, len(lines)) if quotes in lines[n]), end)
        is_open = bool(re.search(r"[=:]\s*\[[^\]]*$", code))
        while is_open and end < len(lines):
            code = lines[end].partition("#")[0]
            if "=" in code or code.lstrip().startswith("["):
                break
            end, is_open = end + 1, "]" not in code
        yield start + 1, "\n".join(lines[start:end])
        start = end


def _player(found: re.Match[str], written: str) -> tuple[Keys, str]:
    if isinstance(known := (parsed(written) or {}).get("players"), dict):
        ((name, inner),) = known.items()
        if inner == {}:
            return ("players", name), written
    name = found[1].strip(f"{_QUOTES} ")
    return ("players", name), f"[players.{_toml(name)}]  {found[2] or ''}".rstrip()


def _setting(key: str, value: str) -> str | None:
    if not key.isascii():
        return None
    if parsed(f"{key} = {value}"):
        return f"{key} = {value}"
    found = list(_ITEM.finditer(value))
    items = [item for item in found if item["bare"] or item["quoted"] is not None]
    texts = [item["quoted"] or (item["bare"] or "").strip(f"{_QUOTES} \t") for item in items]
    comment = " ".join(filter(None, (item["comment"] for item in found)))
    if value.startswith("[") or len(items) > 1:
        return f"{key} = {_toml(texts)}  {comment}".rstrip()
    if not items:
        return None
    meant = value_of(texts[0]) if items[0]["bare"] else texts[0]
    return f"{key} = {_toml(meant)}  {comment}".rstrip()


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
