"""The game in a terminal: a transcript that scrolls."""

import errno
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

from rich.console import Console
from rich.text import Text

from voicegame.host.views import Asked, Heard, Posed, Ruled, Said, Scores, View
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
                self._say(text)
            case Asked():
                self._say(f"({view.number}/{view.of}) {view.question}", "bold", indent=2)
            case Heard() if self._echo:
                doubt = "" if view.understood else f" {self._labels['unclear']}"
                heard = view.text + doubt or self._labels["silence"]
                self._say(f"{view.by}: {heard}" if view.by else f"> {heard}", "cyan", indent=4)
            case Ruled(rung=True):
                self._say(self._labels["bell"], "bold yellow")
            case Posed() if view.picture and self.shows_pictures:
                with suppress(Problem):  # The description follows in any case.
                    self._print(drawings.picture(view.picture, self._console))
            case Scores():
                self._say("")
                if self._draw and (board := self._board(view)):
                    self._print(board.append("\n"))

    def _board(self, view: Scores) -> Text | None:
        labels = self._labels
        if view.board:
            return drawings.yes_no_board(view, labels["board"])
        if 0 < len(view.spaces) < self._console.width:
            return drawings.bluff_board(view, labels["kinds"], labels["bluff_board"])
        return None

    def _say(self, text: str, style: str = "", indent: int = 0) -> None:
        self._print(Text(" " * indent + printable(text), style))

    def _print(self, text: Text) -> None:
        with self._aside():
            try:
                self._console.print(text, soft_wrap=True)
            except OSError as error:
                if error.errno != errno.ENOSPC:  # A transcript on a full disk stops nothing.
                    raise
