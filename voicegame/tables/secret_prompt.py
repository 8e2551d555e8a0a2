"""The line in which secrets are typed. It never wraps and is wiped, so it never scrolls away."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from voicegame.host.views import GameOver, GameStarted, Note, Offered, Prompted, Reseated, View
from voicegame.tables.keys import Keys
from voicegame.text_files import printable

_LAST_NOTE_S = 5
"""For how long a note stays up when the keyboard is to be passed on."""
_FIRST_WIDE = 0x1100
"""Terminals disagree about the width of characters from here on, so each is given two cells."""


class SecretPrompt:
    def __init__(self, keys: Keys, draws: bool) -> None:
        """Unless it `draws`, a panel shows the `line`."""
        self._keys = keys
        self._prompted: Prompted | None = None
        self._note: Note | None = None
        self._put_by: tuple[Prompted, str] | None = None
        """What was half written when a menu came."""
        self._drawn = ""
        self._lock = threading.RLock()
        self._draws = draws and sys.stderr.isatty()
        self._active = False

    @property
    def line(self) -> str:
        if not self._active:
            return self._keys.typing
        if self._note:
            return printable(self._note.text)
        name = self._prompted.name if self._prompted else ""
        return f"{name}> {self._keys.typing}" if name or self._keys.typing else ""

    def __call__(self, view: View) -> None:
        match view:
            case GameStarted():
                self._activate(view.secret)
            case GameOver():
                self._keys.replace_typing("")
                self._activate(False)
            case Offered() if view.menu and self._prompted and self._prompted.name:
                self._put_by = self._prompted, self._keys.typing
                self._keys.replace_typing("")
                self._prompted = None
            case Reseated(renamed=(old, new)):
                if self._prompted and self._prompted.name == old:
                    self._prompted = replace(self._prompted, name=new)
                if self._put_by and self._put_by[0].name == old:
                    self._put_by = replace(self._put_by[0], name=new), self._put_by[1]
            case Prompted(secret=True):
                if self._put_by and self._put_by[0] == view:
                    self._keys.replace_typing(self._put_by[1])
                self._put_by = None
                if self._prompted and self._prompted.name not in ("", view.name):
                    self._keys.replace_typing("")  # It is not the next player's.
                    self._note = self._note if self._note and self._note.final else None
                self._prompted = view
            case _:
                return
        self.changed()

    def confide(self, note: Note) -> None:
        if not self._keys.by_hand:
            print(printable(note.text), file=sys.stderr, flush=True)
            return
        self._note = note
        self.changed()
        if note.final:
            timer = threading.Timer(_LAST_NOTE_S, self._hide, [note])
            timer.daemon = True
            timer.start()

    def dismissed_by(self, key: str) -> bool:
        note, self._note = self._note, None
        return bool(note and note.final and key in "\r\n")

    def changed(self) -> None:
        with self._lock:
            self._draw(_fitted(self.line, bool(self._note)) if self._active else "")

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For something else to be printed."""
        with self._lock:
            self._draw("")
            yield
            self.changed()

    def close(self) -> None:
        self._activate(False)
        self.changed()

    def _activate(self, active: bool) -> None:
        self._active = active
        self._keys.show_in(self if active else None)

    def _hide(self, note: Note) -> None:
        if self._note is note:
            self._note = None
            self.changed()

    def _draw(self, line: str) -> None:
        if not self._draws or line == self._drawn:
            return
        # Adding to the line spares a screen reader from reading all of it again.
        grown = line.startswith(self._drawn)
        # Spaces would leave the secret's length behind, for whoever selects the line.
        plain = os.environ.get("TERM", "dumb") == "dumb"
        wipe = f"\r{' ' * _cells(self._drawn)}\r" if plain else "\r\x1b[K"
        text = line[len(self._drawn) :] if grown else wipe + line
        self._drawn = line
        with suppress(OSError):  # The terminal may have been closed.
            print(text, end="", file=sys.stderr, flush=True)


def _cells(text: str) -> int:
    return sum(1 + (ord(character) >= _FIRST_WIDE) for character in text)


def _fitted(line: str, keep_the_start: bool) -> str:
    try:
        room = (os.get_terminal_size(2).columns or 80) - 1
    except OSError:
        room = 79
    line = line[:room] if keep_the_start else line[-room:]
    while _cells(line) > room:
        line = line[:-1] if keep_the_start else line[1:]
    return line
