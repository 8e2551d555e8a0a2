"""What there is to see."""

from collections.abc import Mapping
from dataclasses import dataclass

from voicegame.listening.events import Listening, Pressed, Speaking
from voicegame.rules.bluff.board import Board
from voicegame.rules.bluff.cards import Kind
from voicegame.rules.bluff.sight import Sight
from voicegame.rules.fouls import Answer, Verdict
from voicegame.rules.games import GameName
from voicegame.rules.setup import Player, Seat


@dataclass(frozen=True)
class Said:
    text: str


@dataclass(frozen=True)
class Door:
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
class Troubled:
    fault: str
    cleared: bool


@dataclass(frozen=True)
class Gathered:
    """Those who have joined so far."""

    players: tuple[Player, ...]
    open: bool = True


@dataclass(frozen=True)
class Seated:
    """A game begins."""

    game: GameName
    players: tuple[Player, ...]
    race: bool = False
    secret: bool = False
    """Nothing that is typed may stay on the screen."""


@dataclass(frozen=True)
class Asked:
    answerer: str
    question: str
    number: int
    of: int
    ringers: tuple[str, ...]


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
class Ruled:
    answerer: str
    answer: Answer
    verdict: Verdict
    rung: bool
    warning: bool
    """A foul that costs nothing."""


@dataclass(frozen=True)
class Scores:
    scores: Mapping[str, int]
    target: int | None
    board: str = ""
    """Of yes-no."""
    spaces: Board = ()
    """Of bluff."""


@dataclass(frozen=True)
class GameOver:
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Posed:
    """A round of bluff begins."""

    chef: str
    kind: Kind
    question: str
    picture: str
    """The file's path, for the table to draw and never to show. Empty if nobody is to look."""
    description: str


@dataclass(frozen=True)
class Prompted:
    """Whose turn it is, at the keyboard or aloud."""

    seat: Seat | None
    name: str
    voting: bool
    secret: bool


@dataclass(frozen=True)
class HandedIn:
    name: str
    voted: bool


@dataclass(frozen=True)
class Lettered:
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Revealed:
    place: int
    true: bool
    authors: tuple[str, ...]
    voters: tuple[str, ...]
    jokers: tuple[str, ...]


@dataclass(frozen=True)
class Note:
    """For one player's eyes."""

    text: str
    final: bool
    """Nothing more is wanted of them."""


View = (
    Said | Offered | Listening | Speaking | Meters | Heard | Gathered | Seated | Scores | GameOver
    | Door | Waiting | Troubled | Asked | Pressed | Ruled
    | Posed | Sight | Prompted | HandedIn | Lettered | Revealed
)  # fmt: skip
Secret = Sight | Note
