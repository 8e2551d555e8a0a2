"""The game in a terminal: a transcript that scrolls."""

import errno
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

from rich.console import Console
from rich.text import Text

from voicegame.host.views import Asked, Heard, Said, Scores, Shown, View
from voicegame.locales.language import Language
from voicegame.problem import Problem
from voicegame.tables import drawings
from voicegame.text_files import printable


class Transcript:
    def __init__(
        self,
        console: Console,
        language: Language,
        draw: bool,
        echo: bool = True,
        aside: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        """With `draw`, boards and pictures are drawn. Without `echo`, what was typed is not shown
        again. Each line is printed within `aside`."""
        self._console = console
        self._labels = language.screen
        self._draw = draw
        self._echo = echo
        self._aside = aside
        self.shows_pictures = draw and drawings.can_draw_pictures(console)

    def __call__(self, view: View) -> None:
        match view:
            case Said(text):
                self.say(text)
            case Asked():
                self.say(f"({view.number}/{view.of}) {view.question}", "bold", indent=2)
            case Heard() if self._echo:
                doubt = "" if view.understood else f" {self._labels['unclear']}"
                heard = view.text + doubt or self._labels["silence"]
                self.say(f"{view.by}: {heard}" if view.by else f"> {heard}", "cyan", indent=4)
            case Scores():
                self.say("")
            case Shown():
                view.write(self)

    @property
    def width(self) -> int:
        return self._console.width

    def draw(self, drawing: Text) -> None:
        if self._draw:
            self._print(drawing)

    def picture(self, path: str) -> None:
        if self.shows_pictures:
            with suppress(Problem):  # The description follows in any case.
                self._print(drawings.picture(path, self._console))

    def say(self, text: str, style: str = "", indent: int = 0) -> None:
        self._print(Text(" " * indent + printable(text), style))

    def _print(self, text: Text) -> None:
        with self._aside():
            try:
                self._console.print(text, soft_wrap=True)
            except OSError as error:
                if error.errno != errno.ENOSPC:  # A transcript on a full disk stops nothing.
                    raise
