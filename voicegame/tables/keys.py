"""What is typed, as whole lines and as single presses of the bell keys."""

import codecs
import os
import re
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from voicegame.listening.events import Pressed
from voicegame.problem import Problem
from voicegame.rules.setup import MOST_PLAYERS
from voicegame.text_files import LONGEST_LINE, printable, typed_lines

_LINES_AHEAD = 1000
_BELL_KEYS = "123456789"[:MOST_PLAYERS]
_ERASE, _ERASE_LINE, _END = "\b\x7f", "\x15", "\x04"
_ESCAPES = re.compile(r"\x1b(\[[0-9;]*[~A-Za-z]|O.)?")


class Keys:
    """Reads standard input in a thread. Lines that are typed ahead wait in order."""

    def __init__(self) -> None:
        self.clock: Callable[[], int] = lambda: 0
        self.by_hand = _at_a_terminal()
        self.echo = True
        self.bells_live = False
        """While it is set, a digit at the start of a line is that seat's bell."""
        self.typing = ""
        self.ended = False
        self._waiting: deque[str | Pressed | Problem] = deque()
        self._changed = threading.Condition()

    def peek(self, timeout_s: float | None = 0) -> str | Pressed | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self.ended, timeout_s)
            first = self._waiting[0] if self._waiting else None
        if isinstance(first, Problem):
            raise first
        return first

    def take(self) -> None:
        with self._changed:
            self._waiting.popleft()
            self._changed.notify_all()

    @contextmanager
    def reading(self) -> Iterator[None]:
        with _key_by_key() if self.by_hand else nullcontext():
            lines = self._edited_lines() if self.by_hand else typed_lines(0)
            threading.Thread(target=self._read, args=[lines], daemon=True).start()
            yield

    def _read(self, items: Iterator[str | Pressed]) -> None:
        try:
            for item in items:
                self._put(item)
        except Problem as problem:
            self._put(problem)
        except OSError:
            pass  # A closed input is an ended one.
        with self._changed:
            self.ended = True
            self._changed.notify_all()

    def _put(self, item: str | Pressed | Problem) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._waiting) < _LINES_AHEAD)
            self._waiting.append(item)
            self._changed.notify_all()

    def _edited_lines(self) -> Iterator[str | Pressed]:
        for key in _key_presses():
            if key in "\r\n":
                line, self.typing = self.typing, ""
                self._show("\n")
                yield printable(line)
            elif key in _ERASE + _ERASE_LINE:
                kept = self.typing[:-1] if key in _ERASE else ""
                self._show("\b \b" * (len(self.typing) - len(kept)))
                self.typing = kept
            elif key == _END and not self.typing:
                return
            elif key in _BELL_KEYS and self.bells_live and not self.typing:
                yield Pressed(self.clock(), _BELL_KEYS.index(key))
            elif key.isprintable() and len(self.typing) < LONGEST_LINE:
                self.typing += key
                self._show(key)

    def _show(self, text: str) -> None:
        if self.echo:
            print(text, end="", file=sys.stderr, flush=True)


def _at_a_terminal() -> bool:
    """A job in the background would be stopped for touching its terminal."""
    if sys.platform == "win32" or not os.isatty(0):
        return os.isatty(0)
    try:
        return os.tcgetpgrp(0) == os.getpgrp()
    except OSError:
        return True  # It is a terminal, though not the one that controls this process.


def _key_presses() -> Iterator[str]:
    if sys.platform == "win32":
        import msvcrt

        yield from iter(msvcrt.getwch, "\x1a")
    else:
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        while data := os.read(0, 4096):
            yield from _ESCAPES.sub("", decoder.decode(data))


@contextmanager
def _key_by_key() -> Iterator[None]:
    if sys.platform == "win32":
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
