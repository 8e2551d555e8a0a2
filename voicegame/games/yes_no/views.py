"""What there is to see of yes-no."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from voicegame.host.views import Shown, Terminal
from voicegame.rules.fouls import Ruling, Verdict


@dataclass(frozen=True)
class Ruled(Shown):
    answerer: str
    heard: str
    verdict: Verdict
    bell: str
    """What stands for its sound, if it has rung."""
    warning: bool
    """A foul that costs nothing."""
    word: str = ""
    """The one that slipped."""
    scorers: tuple[str, ...] = ()
    rang_wrongly: tuple[str, ...] = ()

    def event(self) -> dict[str, object]:
        return {
            "event": "ruling",
            "verdict": self.verdict,
            "player": self.answerer,
            "heard": self.heard,
            "rung": bool(self.bell),
            "warning": self.warning,
        }

    def write(self, terminal: Terminal) -> None:
        if self.bell:
            terminal.say(self.bell, "bold yellow")


@dataclass(frozen=True)
class CardOver(Shown):
    """It ended without a bell."""

    answerer: str
    clean: bool
    missed: Ruling | None = None
    """A foul for which nobody rang."""


@dataclass(frozen=True)
class Climbing(Shown):
    rung: int
    """One beyond the last is the top."""
    of: int
    lives: int
    asker: str
    name: str
    hardships: tuple[str, ...]
    forbidden: tuple[str, ...]
    once: bool

    def event(self) -> dict[str, object]:
        fields = ("rung", "lives", "asker", "forbidden", "once")
        return {"event": "ladder", **{name: getattr(self, name) for name in fields}}


@dataclass(frozen=True)
class TheDay(Shown):
    day: str
    won: int
    lost: int
    of: int
    streak: int

    def event(self) -> dict[str, object]:
        return {"event": "daily", **vars(self)}


@dataclass(frozen=True)
class Pieces(Shown):
    board: str
    places: Mapping[str, int]
    legend: str

    def write(self, terminal: Terminal) -> None:
        """One lane for each player, under a row of the spaces' numbers."""
        spaces, width = [*self.board, "M"], max(map(cell_len, self.places)) + 3
        rows = [" " * width + "".join(f"{number:^4}" for number in range(len(spaces)))]
        for seat, (name, at) in enumerate(self.places.items(), 1):
            lane = (f"[{space}]" if number == at else space for number, space in enumerate(spaces))
            rows.append(set_cell_size(f"{seat} {name}", width) + "".join(f"{c:^4}" for c in lane))
        terminal.draw(Text("\n".join([*rows, " " * (width + 1) + self.legend, ""])))
