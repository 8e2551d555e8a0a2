"""Finds the file that a deck means by a picture's name."""

import os
from contextlib import suppress
from pathlib import Path

from voicegame.decks import folder
from voicegame.decks.drafts import Place, quoted, tidy
from voicegame.problem import Problem


class PictureFiles:
    def __init__(self, deck: Path) -> None:
        self._beside = _whole(deck).parent
        self._checked: dict[str, str] = {}

    def find(self, place: Place, name: str) -> str:
        """The whole path of a picture that looks readable."""
        from voicegame.decks import pictures  # Most decks have none.

        if name not in self._checked:
            path = _whole(self._beside / name.strip("\"'“”„").replace("\\", "/"))
            # Phones get to see the picture, so a deck from elsewhere must not reach private ones.
            roots = (self._beside, _whole(folder.path()))
            if not any(map(path.is_relative_to, roots)):
                raise Problem(
                    f"{place}: the picture {quoted(name)} lies outside the deck's folder. "
                    "Copy it beside the deck, and write only its name."
                )
            found = str(_as_spelt_on_disk(path))
            try:
                pictures.check(found)
            except Problem as problem:
                raise Problem(f"{place}: {problem}") from problem
            self._checked[name] = found
        return self._checked[name]


def _whole(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _as_spelt_on_disk(path: Path) -> Path:
    """A deck from Windows or a Mac may spell a name in another case, or leave its ending out."""
    with suppress(OSError):
        if path.exists() or path == path.parent:
            return path
        wanted = path.name.casefold()
        alike = [
            other
            for other in _as_spelt_on_disk(path.parent).iterdir()
            if wanted in (tidy(other.name).casefold(), tidy(other.stem).casefold())
        ]
        if len(alike) == 1:
            return alike[0]
    return path
