"""The panel under the transcript, which is redrawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from voicegame.host.views import Asked, Display, Heard, Meters, Scores, Shown, View
from voicegame.listening.events import Speaking
from voicegame.locales.language import Language
from voicegame.text_files import printable

_BAR = 20
_TYPING_SHOWN = 140
"""A panel that outgrew the screen would leave a secret in the scrollback."""
_QUIETEST_DB = -60


class _Status:
    def __init__(self, language: Language, typing: Callable[[], str]) -> None:
        self._typing = typing
        self._labels = language.screen
        self._asked: Asked | None = None
        self._question = self._heard = ""
        self._meters = Meters(_QUIETEST_DB, None, None)
        self._scores = Scores({}, None)

    def __call__(self, view: View) -> None:
        match view:
            case Asked():
                self._asked, self._question, self._heard = view, view.question, ""
            case Shown() if question := view.headline():
                self._question, self._heard = question, ""
            case Speaking() | Heard():
                self._heard = view.text
            case Meters():
                self._meters = view
            case Scores():
                self._scores, self._asked, self._question = view, None, ""

    def __rich__(self) -> Panel:
        labels, asked, meters = self._labels, self._asked, self._meters
        clock, typing = _bar(0), self._typing()
        if meters.seconds and meters.seconds_left is not None:
            clock = f"{_bar(meters.seconds_left / meters.seconds)} {meters.seconds_left:.1f} s"
        scores = "   ".join(f"{name} {count}" for name, count in self._scores.scores.items())
        if self._scores.target:
            scores += f"   ({labels['to_win'].format(count=self._scores.target)})"
        rows = Group(
            Text(printable(self._question), "bold"),
            Text(f"{labels['heard']:<11} {printable(self._heard)}", "cyan"),
            Text(f"{labels['microphone']:<11} {_bar(1 - meters.level_db / _QUIETEST_DB)}"),
            Text(f"{labels['clock']:<11} {clock}"),
            Text(f"{labels['score']:<11} {scores}"),
            *([Text(f"{labels['typing']:<11} {typing[-_TYPING_SHOWN:]}")] if typing else []),
        )
        title = Text(labels["question"].format_map(vars(asked))) if asked else None
        return Panel(rows, title=title, title_align="left")


@contextmanager
def status_panel(
    console: Console, language: Language, typing: Callable[[], str]
) -> Iterator[Display]:
    status = _Status(language, typing)
    with Live(status, console=console, refresh_per_second=10, transient=True):
        yield status


def _bar(share: float) -> str:
    filled = round(_BAR * min(1, max(0, share)))
    return "█" * filled + "·" * (_BAR - filled)
