"""The game in a terminal: a transcript that scrolls, and under it a panel that is redrawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.cells import cell_len, set_cell_size
from rich.console import Console, Group
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from voicegame.host.views import Asked, Heard, Meters, Ruled, Said, Scores, View
from voicegame.listening.events import Speaking
from voicegame.locales.language import Language
from voicegame.tables.table import Display
from voicegame.text_files import printable

_BAR = 20
_QUIETEST_DB = -60


class Transcript:
    def __init__(self, console: Console, language: Language, draw: bool, echo: bool = True) -> None:
        """With `draw` the board is drawn too. Without `echo`, what was typed is not shown again."""
        self._console = console
        self._labels = language.screen
        self._draw = draw
        self._echo = echo

    def __call__(self, view: View) -> None:
        match view:
            case Said(text):
                self._print(text)
            case Asked():
                self._print(f"({view.number}/{view.of}) {view.question}", "bold", indent=2)
            case Heard() if self._echo:
                doubt = "" if view.understood else f" {self._labels['unclear']}"
                heard = view.text + doubt or self._labels["silence"]
                self._print(f"{view.by}: {heard}" if view.by else f"> {heard}", "cyan", indent=4)
            case Ruled(rung=True):
                self._print(self._labels["bell"], "bold yellow")
            case Scores():
                self._print("")
                if view.board and self._draw:
                    self._console.print(_board(view, self._labels["board"]), "", sep="\n")

    def _print(self, text: str, style: str = "", indent: int = 0) -> None:
        self._console.print(Text(" " * indent + printable(text), style), soft_wrap=True)


def _board(view: Scores, legend: str) -> Text:
    """One lane for each player, under a row of the spaces' numbers."""
    spaces = [*view.board, "M"]
    width = max(map(cell_len, view.scores)) + 3
    rows = [" " * width + "".join(f"{number:^4}" for number in range(len(spaces)))]
    for seat, (name, at) in enumerate(view.scores.items(), 1):
        lane = (f"[{space}]" if number == at else space for number, space in enumerate(spaces))
        rows.append(set_cell_size(f"{seat} {name}", width) + "".join(f"{cell:^4}" for cell in lane))
    return Text("\n".join([*rows, " " * (width + 1) + legend]))


class _Status:
    def __init__(self, language: Language, typing: Callable[[], str]) -> None:
        self._typing = typing
        self._labels = language.screen
        self._asked: Asked | None = None
        self._heard = ""
        self._meters = Meters(_QUIETEST_DB, None, None)
        self._scores = Scores({}, None)

    def __call__(self, view: View) -> None:
        match view:
            case Asked():
                self._asked, self._heard = view, ""
            case Speaking() | Heard():
                self._heard = view.text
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
            *([Text(f"{labels['typing']:<11} {self._typing()}")] if self._typing() else []),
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
