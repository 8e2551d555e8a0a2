"""Windows' console, read key by key.

`msvcrt.getwch` will not do: it turns Ctrl-C off while it waits, and announces an arrow key with
the same code as the letter à.
"""

import codecs
import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes
from typing import Any

_STANDARD_INPUT = -10
_CTRL_C_IS_A_SIGNAL, _WHOLE_LINES, _ECHO, _ESCAPE_CODES = 0x1, 0x2, 0x4, 0x200
_CTRL_Z = "\x1a"
_UNITS = 1024


class WindowsConsole:
    def __init__(self, kernel32: Any) -> None:
        self._kernel32 = kernel32
        kernel32.GetStdHandle.restype = wintypes.HANDLE
        self._input = wintypes.HANDLE(kernel32.GetStdHandle(_STANDARD_INPUT))

    def mode(self) -> int | None:
        """None if the input is no console. `isatty` would take NUL for one."""
        mode = wintypes.DWORD()
        found = self._kernel32.GetConsoleMode(self._input, ctypes.pointer(mode))
        return mode.value if found else None

    @contextmanager
    def key_by_key(self) -> Iterator[None]:
        before = self.mode() or 0
        bare = before & ~(_WHOLE_LINES | _ECHO | _ESCAPE_CODES)
        try:
            self._kernel32.SetConsoleMode(self._input, bare | _CTRL_C_IS_A_SIGNAL)
            yield
        finally:
            self._kernel32.SetConsoleMode(self._input, before)

    def key_presses(self) -> Iterator[str]:
        """An emoji comes in two halves, and a key with no character does not come at all."""
        decoder = codecs.getincrementaldecoder("utf-16-le")("ignore")
        units, count = ctypes.create_string_buffer(2 * _UNITS), wintypes.DWORD()
        while self._kernel32.ReadConsoleW(self._input, units, _UNITS, ctypes.pointer(count), None):
            keys, end, _ = decoder.decode(units.raw[: 2 * count.value]).partition(_CTRL_Z)
            yield from keys
            if end:
                return
