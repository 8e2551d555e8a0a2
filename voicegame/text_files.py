"""Text as people save it, and text that is safe to show."""

import os
import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path

from voicegame.problem import Problem

LARGEST_MB = 10
LONGEST_LINE = 10_000
UNFINISHED = ".unfinished-"
"""Begins the name of a file while it is written."""

# The last two are Excel's "CSV (MS-DOS)" and "CSV (Macintosh)".
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp850", "mac-roman"
)  # fmt: skip
_ESCAPE_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_JOINER, _EMOJI = "\N{ZERO WIDTH JOINER}", "[\u2194-\u2b55\ufe0f\U0001f300-\U0001faff]"
_WITHIN_AN_EMOJI = re.compile(f"(?<={_EMOJI}){_JOINER}(?={_EMOJI})")
_MOST_BYTES_A_LETTER = 4


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_MB * 1_000_000 + 1)
    except OSError as error:
        raise Problem(
            f"Cannot open {path}: {error.strerror}. Check its name, and that no program locks it."
        ) from error
    if len(data) > LARGEST_MB * 1_000_000:
        raise Problem(f"{path} is larger than {LARGEST_MB} MB. Split it into several files.")
    return data


def replace_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Whole or not at all: a full disk leaves the old file as it was, and nothing beside it."""
    path = path.resolve()
    unfinished = path.with_name(f"{UNFINISHED}{os.getpid()}-{threading.get_ident()}")
    try:
        with open(unfinished, "wb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def decode(data: bytes) -> str:
    """With any kind of line ending. What is not text comes out garbled."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    text = unicodedata.normalize("NFC", data.decode(found["encoding"] or "utf-8", "replace"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def typed_lines(descriptor: int) -> Iterator[list[str]]:
    """Lines of a terminal or a pipe, as soon as all that have come are whole."""
    waiting = b""
    # Unbuffered, because Python cannot exit while a thread waits in a buffered read.
    while data := os.read(descriptor, 1 << 16):
        waiting += data
        endless = len(waiting) - waiting.rfind(b"\n") > _MOST_BYTES_A_LETTER * LONGEST_LINE
        if endless or waiting.endswith((b"\n", b"\n\0")):
            yield from _lines(waiting)
            waiting = b""
    if waiting:
        yield from _lines(waiting)


def _lines(data: bytes) -> Iterator[list[str]]:
    lines = decode(data).removesuffix("\n").split("\n")
    fitting = list(takewhile(lambda line: len(line) <= LONGEST_LINE, lines))
    yield list(map(printable, fitting))
    if len(fitting) < len(lines):
        raise Problem(f"A line is longer than {LONGEST_LINE} characters. Give one answer a line.")


def printable(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    spaced = " ".join(_ESCAPE_CODE.sub("", text).split())
    if spaced.isprintable():
        return spaced
    return _JOINER.join(
        "".join(c for c in part if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
        for part in _WITHIN_AN_EMOJI.split(spaced)
    )
