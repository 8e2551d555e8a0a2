"""Finds the file that a deck means by a picture's name."""

import os
from contextlib import suppress
from pathlib import Path

from voicegame.decks import folder
from voicegame.decks.rows import Cell, tidy
from voicegame.problem import Problem


def find(cell: Cell, deck: Path) -> str:
    """The whole path of a picture that looks readable."""
    from voicegame import pictures  # Most decks have none.

    beside, dropped = (Path(os.path.normpath(p.absolute())) for p in (deck.parent, folder.path()))
    path = Path(os.path.normpath(beside / cell.text.strip("\"'“”„").replace("\\", "/")))
    # Phones get to see the picture, so a deck from elsewhere must not reach private ones.
    if not any(map(path.is_relative_to, (beside, dropped))):
        raise cell.wrong("lies outside the deck's folder. Copy it there, and write only its name.")
    try:
        pictures.check(found := str(_as_spelt_on_disk(path)))
    except Problem as problem:
        raise Problem(f"{cell.place}: {problem}") from problem
    return found


def _as_spelt_on_disk(path: Path) -> Path:
    """A deck from Windows or a Mac may spell a name in another case, or leave its ending out."""
    with suppress(OSError):
        if path.exists() or path == path.parent:
            return path
        wanted, others = path.name.casefold(), _as_spelt_on_disk(path.parent).iterdir()
        alike = [o for o in others if wanted in (tidy(o.name).casefold(), tidy(o.stem).casefold())]
        return alike[0] if len(alike) == 1 else path
    return path
