"""What there is to see, in any game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from rich.text import Text

from voicegame.listening.events import Listening, Pressed, Speaking
from voicegame.rules.players import Player


class Terminal(Protocol):
    @property
    def width(self) -> int: ...

    def say(self, text: str, style: str = "") -> None: ...

    def draw(self, drawing: Text) -> None:
        """Left out for a screen reader."""

    def picture(self, path: str) -> None: ...


class GameView:
    """Something that only one game shows. It presents itself, and its page sees it too."""

    def event(self) -> dict[str, object] | None:
        """For --events."""
        return None

    def write(self, terminal: Terminal) -> None:
        return

    def headline(self) -> str | None:
        """A question for the panel under the transcript."""
        return None


@dataclass(frozen=True)
class Said:
    text: str


@dataclass(frozen=True)
class Invitation:
    """Where phones come in."""

    address: str
    code: str

    @property
    def link(self) -> str:
        """What follows the # is never sent in a request, so no log holds the code."""
        return f"http://{self.address}/#{self.code}"

    @property
    def screen_link(self) -> str:
        return f"http://{self.address}/screen#{self.code}"


@dataclass(frozen=True)
class Waiting:
    """For the waking phrase."""


@dataclass(frozen=True)
class FaultChanged:
    fault: str
    cleared: bool


@dataclass(frozen=True)
class Lobby:
    """Those who have joined so far."""

    players: tuple[Player, ...]
    open: bool = True


@dataclass(frozen=True)
class GameStarted:
    game: str
    players: tuple[Player, ...]
    secret: bool = False
    """Nothing that is typed may stay on the screen."""


@dataclass(frozen=True)
class Asked:
    answerer: str
    question: str
    number: int
    of: int
    ringers: tuple[str, ...] = ()
    race: bool = False
    """Whether the ringers ring for themselves."""


@dataclass(frozen=True)
class Prompted:
    """Whose turn it is, at the keyboard or aloud. Without a name, nobody's."""

    name: str
    wanted: str
    secret: bool


@dataclass(frozen=True)
class Offered:
    menu: str
    choices: tuple[str, ...]
    by: str = ""
    """Who is to choose, unless anyone may."""


@dataclass(frozen=True)
class Meters:
    level_db: float
    seconds_left: float | None
    seconds: float | None


@dataclass(frozen=True)
class Heard:
    """An answer, a command or a choice."""

    text: str
    by: str = ""
    understood: bool = True


@dataclass(frozen=True)
class Scores:
    scores: Mapping[str, int]
    target: int | None


@dataclass(frozen=True)
class GameOver:
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Note:
    """For one player's eyes."""

    text: str
    final: bool
    """Nothing more is wanted of them."""


View = (
    Said | Offered | Listening | Speaking | Meters | Heard | Lobby | GameStarted | Scores | GameOver
    | Invitation | Waiting | FaultChanged | Asked | Prompted | Pressed | GameView
)  # fmt: skip
Secret = Note | GameView
