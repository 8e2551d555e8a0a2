"""The folder that a family drops its decks into."""

import os
from pathlib import Path

from voicegame import folders
from voicegame.decks import headings

# Hidden files, Office's locks, and what archives and Windows leave behind.
_IGNORED_STARTS = (".", "~$", "__macosx", "desktop.ini", "thumbs.db")
_PICTURES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".svg")
# What a camera or a phone brings along with them.
_BESIDE_PICTURES = (
    ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff", ".dng", ".mov", ".mp4", ".aae", ".xmp"
)  # fmt: skip
_IGNORED_ENDS = ("~", ".bak", ".tmp", *_PICTURES, *_BESIDE_PICTURES)


def path() -> Path:
    return folders.home() / "decks"


def decks() -> list[Path]:
    found: list[Path] = []
    for parent, subfolders, names in os.walk(path()):
        subfolders[:] = filter(_is_meant, subfolders)
        found += (Path(parent, name) for name in filter(_is_meant, names))
    return sorted(filter(os.path.isfile, found))


def language_of(deck: Path) -> str | None:
    """The language that a subfolder above this deck is named after."""
    deck, root = deck.absolute(), path().absolute()
    above = deck.relative_to(root).parts[:-1] if deck.is_relative_to(root) else ()
    return next(filter(None, map(headings.language, above)), None)


def _is_meant(name: str) -> bool:
    return not (name.lower().startswith(_IGNORED_STARTS) or name.lower().endswith(_IGNORED_ENDS))
