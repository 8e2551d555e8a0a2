"""Markdown, a line at a time: what is pasted is seldom a well-formed document."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

_MARKUP = re.compile(r"[*_`#>\[\\&~]")
_MEANT_AS_WRITTEN = re.compile(r"(?<=[^\W_])[*`](?=\w)|^>(?= ?\d+(?![\d.)]))")  # 2*3, geht`s, > 5
_CITATION = r" ?(?:\(\[[^][]*\][(\[][^][()]*[])]\)|\[\^?\d+\](?:\(\S*\))?(?!:))"
_ASIDE = re.compile(rf"{_CITATION}|(?:(?<=\?)|(?<=\?\*\*)) ([*_])\([^()]*\)\1$")
_EMOJI = "(?:(?![☐-☒✅✓-✘❌❖])[⌚-⏿☀-➓⬀-⯿\U0001f000-\U0001faff][\u200d\ufe0f]*)+"
_ORNAMENT = re.compile(rf"^([-*#] |\d+[.)] |){_EMOJI} ?(?=[^\Wa-z])|(?<=[?!.)]) ?{_EMOJI}$")
_FENCE = re.compile(r"^[ \t]*(?:```+|~~~+) ?\w*[ \t]*$", re.MULTILINE)


def words(source: str) -> tuple[str, str]:
    """A line without markup and decoration, though a heading keeps a "#". Then its bold part."""
    text, bold = re.sub("\ufe0f?\N{COMBINING ENCLOSING KEYCAP}", ".", source), ""
    if _MARKUP.search(text):
        blocks = _parser().parse(_MEANT_AS_WRITTEN.sub(r"\\\g<0>", _ASIDE.sub("", text)))
        tokens = [token for block in blocks for token in block.children or ()]
        text = "# " * any(block.type == "heading_open" for block in blocks)
        for token in tokens:  # A picture is known by its file.
            text += "\n" if "break" in token.type else str(token.attrs.get("src", token.content))
        # Stars are left where emphasis runs on into the next line, or has a space inside it.
        text = re.sub(r"(?<!\d)\*\*+|\*\*+(?!\d)", "", text)
        bold = "".join(token.content for token in tokens if token.level)
    return _ORNAMENT.sub(r"\1", text), bold


@cache
def _parser() -> Any:
    """Lists are left to `lines`, which also knows those of word processors."""
    from markdown_it import MarkdownIt  # Most games start without it.

    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough").disable("list")


def cells(source: str) -> list[str]:
    """Of a row of a table. The parser would drop a cell too many in silence."""
    row = re.sub("(?:<br ?/?>)+", "\n", source.strip())
    return [words(cell.strip())[0] for cell in re.split(r"(?<!\\)\|", row)[1:] if row[0] == "|"]


def code_then_all(text: str) -> Iterator[str]:
    """What stands in code blocks, if any, and then the whole. Each line keeps its number."""
    if len(parts := _FENCE.split(text)) > 1:
        yield "".join(part if n % 2 else "\n" * part.count("\n") for n, part in enumerate(parts))
    yield "".join(parts)
