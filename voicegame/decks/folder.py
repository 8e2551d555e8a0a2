"""The folder that a family drops its decks into."""

import os
import re
from pathlib import Path

from voicegame import folders
from voicegame.decks import headings

_NO_DECK = re.compile(
    r"(\.|~\$|__macosx|desktop\.ini|thumbs\.db).*|.*(~|\.bak|\.tmp)"  # Hidden, locks and backups.
    r"|.*\.(jpe?g|jfif|png|webp|gif|svg|hei[cf]|avif|bmp|tiff?|dng|mov|mp4|aae|xmp)"  # A camera's.
)


def path() -> Path:
    return folders.home() / "decks"


def decks() -> list[Path]:
    found: list[Path] = []
    for parent, subfolders, names in os.walk(path()):
        subfolders[:] = (name for name in subfolders if not _NO_DECK.fullmatch(name.lower()))
        found += (Path(parent, name) for name in names if not _NO_DECK.fullmatch(name.lower()))
    return sorted(filter(os.path.isfile, found))


def language_of(deck: Path) -> str | None:
    """The language that a subfolder above this deck is named after."""
    deck, root = deck.absolute(), path().absolute()
    above = deck.relative_to(root).parts[:-1] if deck.is_relative_to(root) else ()
    return next(filter(None, map(headings.language, above)), None)
