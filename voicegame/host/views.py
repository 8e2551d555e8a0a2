"""What there is to see."""

from collections.abc import Mapping
from dataclasses import dataclass

from voicegame.listening.events import Listening, Speaking
from voicegame.rules.fouls import Answer, Verdict


@dataclass(frozen=True)
class Said:
    text: str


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


@dataclass(frozen=True)
class GameOver:
    winners: tuple[str, ...]


View = Said | Asked | Offered | Listening | Speaking | Meters | Heard | Ruled | Scores | GameOver
