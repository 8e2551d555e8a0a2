"""Text as people save it, and text that is safe to show."""

import codecs
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from voicegame.problem import Problem

LARGEST_MB = 10
LONGEST_LINE = 10_000
_AS_WINDOWS_1252 = "as-windows-1252"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_LINE_END = re.compile(r"\r?\n|\r(?=[^\n])")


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


def decode(data: bytes) -> str:
    """UTF-8 with or without a mark, UTF-16 or Windows-1252, with any kind of line ending."""
    text = data.decode(_encoding(data), _AS_WINDOWS_1252)
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def typed_lines(descriptor: int) -> Iterator[str]:
    """Lines of a terminal or a pipe, each as soon as it is whole."""
    waiting, decoder = "", None
    # Unbuffered, because Python cannot exit while a thread waits in a buffered read.
    while data := os.read(descriptor, 1 << 16):
        decoder = decoder or codecs.getincrementaldecoder(_encoding(data))(_AS_WINDOWS_1252)
        *whole, waiting = _LINE_END.split(waiting + decoder.decode(data))
        for line in whole:
            yield _typed(line)
        _typed(waiting)
    if waiting:
        yield _typed(waiting)


def _typed(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise Problem(f"A line is longer than {LONGEST_LINE} characters. Give one answer a line.")
    return printable(unicodedata.normalize("NFC", line))


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[:200].count(0) > len(start[:200]) // 4:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS_1252, _as_windows_1252)


def printable(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    spaced = " ".join(_COLOUR_CODE.sub("", text).split())
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
