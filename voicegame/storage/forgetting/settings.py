"""Takes players out of the settings and their copies. All other lines stay as they were written."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from voicegame.storage import data_files, private
from voicegame.storage.forgetting.names import Names
from voicegame.storage.loose_toml import Statement, parsed, statements
from voicegame.text_files import read_text


def stored_names() -> Iterator[str]:
    for path in data_files.settings():
        yield from _players(read_text(path))


def forget(names: Names, template: str, notify: Callable[[str], None]) -> None:
    """The comments of the `template` are ours, also where a player is called Tiger."""
    ours = {line[line.index("#") :] for line in template.splitlines() if "#" in line}
    for path in data_files.settings():
        text = read_text(path)
        if "\0" in text or text.startswith("{\\rtf"):  # An editor's own format.
            private.write(path, names.blotted(path.read_bytes()))
            continue
        lines = (_uncommented(s.written, names, ours) for s in _of_the_others(text, names))
        if (rest := _without_inline_parts("\n".join(lines), names)) != text:
            private.write(path, rest.replace("\n", os.linesep).encode())
        _point_out(path, rest, names, notify)


def _players(text: str) -> Iterator[str]:
    for statement in statements(text):
        if statement.keys == ("players",):
            inline = (parsed(statement.toml) or {}).get("players")
            yield from inline if isinstance(inline, dict) else ()
        elif statement.keys[:1] == ("players",):
            yield statement.keys[1]


def _of_the_others(text: str, names: Names) -> list[Statement]:
    """A comment between two lines of a player's part goes with them."""
    kept: list[Statement] = []
    since: list[Statement] = []
    last_part = None
    for statement in statements(text):
        if not statement.keys:
            since.append(statement)
            continue
        part = statement.keys[:2]
        theirs = len(part) > 1 and part[0] == "players" and part[1] in names
        kept += [] if theirs and part == last_part else since
        kept += [] if theirs else [statement]
        since, last_part = [], part
    return kept + since


def _without_inline_parts(text: str, names: Names) -> str:
    """Such as: players = { Ann = { time = 2 } }"""
    import tomlkit

    if theirs := {name for name in _players(text) if name in names}:
        with suppress(ValueError, KeyError):
            document = tomlkit.parse("\n".join(statement.toml for statement in statements(text)))
            for name in theirs:
                del document["players"][name]
            return tomlkit.dumps(document)
    return text


def _uncommented(written: str, names: Names, ours: set[str]) -> str:
    """Without the comments in which a name occurs."""

    def kept(found: re.Match[str]) -> str:
        comment = found["comment"]
        return "" if comment and comment not in ours and names.occur_in(comment) else found[0]

    return re.sub(r""""[^"\n]*"|'[^'\n]*'|[ \t]*(?P<comment>(?:#|^;|^//).*)""", kept, written)


def _point_out(path: Path, text: str, names: Names, notify: Callable[[str], None]) -> None:
    """A device's name or a forbidden word would no longer work without it."""
    for statement in statements(text):
        if names.occur_in(statement.written.partition("#")[0].split("=", 1)[-1]):
            notify(f"{path}, line {statement.line}, has the name in a setting. It stays as it is.")
