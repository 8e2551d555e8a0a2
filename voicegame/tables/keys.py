"""What is typed, as whole lines and as single presses of the bell keys."""

import codecs
import ctypes
import os
import re
import select
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Protocol

from voicegame.problem import Problem
from voicegame.rules.players import MOST_PLAYERS
from voicegame.tables.inbox import Inbox
from voicegame.tables.windows_console import WindowsConsole
from voicegame.text_files import LONGEST_LINE, printable, typed_lines

_BELL_KEYS = "123456789"[:MOST_PLAYERS]
_FIRST_LINE_S = 5
_ERASE, _ERASE_LINE, _END = "\b\x7f", "\x15", "\x04"
_ESCAPES = re.compile(r"\x1b(\[[0-9;]*[~A-Za-z]|O.)?")


class Editor(Protocol):
    """Shows what is being typed, in place of the usual echo."""

    def dismissed_by(self, key: str) -> bool:
        """True if the key only put a note away."""

    def changed(self) -> None: ...


class Keys:
    """Reads standard input in a thread."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self.by_hand = inbox.by_hand
        self._echo = True
        self._editor: Editor | None = None
        self._typing = ""

    @property
    def typing(self) -> str:
        return self._typing

    def replace_typing(self, text: str) -> None:
        self._typing = text

    def show_in(self, editor: Editor | None) -> None:
        self._editor = editor

    def stop_echoing(self) -> None:
        self._echo = False

    @contextmanager
    def reading(self) -> Iterator[None]:
        with _key_by_key() if self.by_hand else nullcontext():
            piped_ahead = not self.by_hand and _has_input()
            batches = ([line] for line in self._edited_lines()) if self.by_hand else typed_lines(0)
            threading.Thread(target=self._read, args=[batches], daemon=True).start()
            if piped_ahead:  # Or a slow machine would begin as if nothing had been typed.
                self._inbox.wait(_FIRST_LINE_S)
            yield

    def _read(self, batches: Iterator[list[str]]) -> None:
        try:
            for lines in batches:
                self._inbox.put(lines)
        except Problem as problem:
            self._inbox.put([problem])
        except OSError:
            pass  # A closed input is an ended one.
        self._inbox.end()

    def _edited_lines(self) -> Iterator[str]:
        for key in _key_presses():
            if self._editor and self._editor.dismissed_by(key):
                self._show("")
            elif key in "\r\n":
                line, self._typing = self._typing, ""
                self._show("\n")
                yield printable(line)
            elif key in _ERASE + _ERASE_LINE:
                before, self._typing = self._typing, self._typing[:-1] if key in _ERASE else ""
                self._show("\b \b" * (len(before) - len(self._typing)))
            elif key == _END and not self._typing:
                return
            elif key in _BELL_KEYS and self._inbox.bells_live and not self._typing:
                self._inbox.press(_BELL_KEYS.index(key))
            elif key.isprintable() and len(self._typing) < LONGEST_LINE:
                self._typing += key
                self._show(key)

    def _show(self, echo: str) -> None:
        if editor := self._editor:
            editor.changed()
        elif self._echo:
            print(echo, end="", file=sys.stderr, flush=True)


def at_a_terminal() -> bool:
    """A job in the background would be stopped for touching its terminal."""
    if sys.platform == "win32":
        return _console().mode() is not None
    if not os.isatty(0):
        return False
    try:
        return os.tcgetpgrp(0) == os.getpgrp()
    except OSError:
        return True  # It is a terminal, though not the one that controls this process.


def _console() -> WindowsConsole:
    if sys.platform == "win32":
        return WindowsConsole(ctypes.WinDLL("kernel32"))
    raise OSError("This is not Windows.")


def _has_input() -> bool:
    with suppress(OSError):  # Windows cannot tell.
        return bool(select.select([0], [], [], 0)[0])
    return False


def _key_presses() -> Iterator[str]:
    if sys.platform == "win32":
        yield from _console().key_presses()
    else:
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        while data := os.read(0, 4096):
            yield from _ESCAPES.sub("", decoder.decode(data))


@contextmanager
def _key_by_key() -> Iterator[None]:
    if sys.platform == "win32":
        with _console().key_by_key():
            yield
    else:
        import termios
        import tty

        modes = termios.tcgetattr(0)
        try:
            tty.setcbreak(0, termios.TCSANOW)
            yield
        finally:
            with suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(0, termios.TCSANOW, modes)
