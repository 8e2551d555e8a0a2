"""The game in a terminal: a transcript that scrolls, and under it a panel that is redrawn."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from voicegame.host.views import Asked, Commanded, Meters, Ruled, Said, Scores, View
from voicegame.listening.events import Speaking
from voicegame.locales.language import Language
from voicegame.rules.fouls import Verdict
from voicegame.tables.table import Display
from voicegame.text_files import printable

_BAR = 20
_QUIETEST_DB = -60


class Transcript:
    def __init__(self, console: Console, language: Language, echo_answers: bool) -> None:
        """A terminal has already shown what was typed into it: then `echo_answers` is off."""
        self._console = console
        self._labels = language.screen
        self._echo_answers = echo_answers

    def __call__(self, view: View) -> None:
        match view:
            case Said(text):
                self._print(text)
            case Asked():
                self._print(f"({view.number}/{view.of}) {view.question}", "bold", indent=2)
            case Commanded(text) if self._echo_answers:
                self._print(f"> {text}", "cyan", indent=4)
            case Ruled(answer=answer):
                if self._echo_answers:
                    doubt = "" if answer.understood else f" {self._labels['unclear']}"
                    heard = answer.text + doubt or self._labels["silence"]
                    self._print(f"{view.answerer}: {heard}", "cyan", indent=4)
                if view.verdict is not Verdict.CLEAN and not view.warning:
                    self._print(self._labels["bell"], "bold yellow")
            case Scores():
                self._print("")

    def _print(self, text: str, style: str = "", indent: int = 0) -> None:
        self._console.print(Text(" " * indent + printable(text), style), soft_wrap=True)


class _Status:
    def __init__(self, language: Language) -> None:
        self._labels = language.screen
        self._asked: Asked | None = None
        self._heard = ""
        self._meters = Meters(_QUIETEST_DB, None, None)
        self._scores = Scores({}, None)

    def __call__(self, view: View) -> None:
        match view:
            case Asked():
                self._asked, self._heard = view, ""
            case Speaking():
                self._heard = view.text
            case Ruled():
                self._heard = view.answer.text
            case Meters():
                self._meters = view
            case Scores():
                self._scores, self._asked = view, None

    def __rich__(self) -> Panel:
        labels, asked, meters = self._labels, self._asked, self._meters
        clock = _bar(0)
        if meters.seconds and meters.seconds_left is not None:
            clock = f"{_bar(meters.seconds_left / meters.seconds)} {meters.seconds_left:.1f} s"
        scores = "   ".join(f"{name} {count}" for name, count in self._scores.scores.items())
        if self._scores.target:
            scores += f"   ({labels['to_win'].format(count=self._scores.target)})"
        rows = Group(
            Text(asked.question if asked else "", "bold"),
            Text(f"{labels['heard']:<11} {printable(self._heard)}", "cyan"),
            Text(f"{labels['microphone']:<11} {_bar(1 - meters.level_db / _QUIETEST_DB)}"),
            Text(f"{labels['clock']:<11} {clock}"),
            Text(f"{labels['score']:<11} {scores}"),
        )
        title = Text(labels["question"].format_map(vars(asked))) if asked else None
        return Panel(rows, title=title, title_align="left")


@contextmanager
def status_panel(console: Console, language: Language) -> Iterator[Display]:
    status = _Status(language)
    with Live(status, console=console, refresh_per_second=10, transient=True):
        yield status


def _bar(share: float) -> str:
    filled = round(_BAR * min(1, max(0, share)))
    return "█" * filled + "·" * (_BAR - filled)
