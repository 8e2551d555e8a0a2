"""What there is to see, in any game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from rich.text import Text

from voicegame.audio.samples import Samples
from voicegame.listening.events import Listening, Pressed, Speaking
from voicegame.rules.fouls import Verdict
from voicegame.rules.players import Player

Event = dict[str, object] | None


class Terminal(Protocol):
    @property
    def width(self) -> int: ...

    def say(self, text: str, style: str = "") -> None: ...

    def draw(self, drawing: Text) -> None:
        """Left out for a screen reader."""

    def picture(self, path: str) -> None: ...


class Shown:
    """It presents itself. A game's own views are of this class too, and its page sees them."""

    def event(self) -> Event:
        """For --events."""
        return None

    def write(self, terminal: Terminal) -> None:
        return

    def headline(self) -> str | None:
        """A question for the panel under the transcript."""
        return None


@dataclass(frozen=True)
class Said(Shown):
    text: str
    written: str = ""
    """For a caption, where the text is spelt out for the voice."""


@dataclass(frozen=True)
class Invitation(Shown):
    """Where phones come in."""

    address: str
    code: str
    others: tuple[str, ...] = ()
    """The computer's other addresses, in case phones do not reach the first."""
    secure_port: int = 0
    """Of the same pages over HTTPS, where a phone's microphone is wanted."""
    speakers_code: str = ""
    """For the page that is the table's microphone and loudspeaker, if there is to be one."""

    @property
    def link(self) -> str:
        """What follows the # is never sent in a request, so no log holds the code."""
        return f"http://{self.address}/#{self.code}"

    @property
    def screen_link(self) -> str:
        return f"http://{self.address}/screen#{self.code}"

    @property
    def speaker_link(self) -> str:
        host = self.address.rpartition(":")[0]
        return f"https://{host}:{self.secure_port}/speaker#{self.speakers_code}"

    def event(self) -> Event:
        links = {"url": self.link, "screen": self.screen_link}
        links |= {"speaker": self.speaker_link} if self.speakers_code else {}
        return {"event": "phones", **links, "code": self.code}


@dataclass(frozen=True)
class Waiting(Shown):
    """For the waking phrase."""

    def event(self) -> Event:
        return {"event": "waiting"}


@dataclass(frozen=True)
class FaultChanged(Shown):
    fault: str
    cleared: bool

    def event(self) -> Event:
        return {"event": "cleared" if self.cleared else "fault", "fault": self.fault}


@dataclass(frozen=True)
class Lobby(Shown):
    """Those who have joined so far."""

    players: tuple[Player, ...]
    open: bool = True


@dataclass(frozen=True)
class GameStarted(Shown):
    game: str
    players: tuple[Player, ...]
    secret: bool = False
    """Nothing that is typed may stay on the screen."""
    resumed: bool = False


@dataclass(frozen=True)
class Reseated(Shown):
    """Somebody has come, gone or changed in a running game."""

    players: tuple[Player, ...]
    renamed: tuple[str, str] | None = None
    """The old name and the new."""

    def event(self) -> Event:
        return {"event": "players", "players": [player.name for player in self.players]}


@dataclass(frozen=True)
class Asked(Shown):
    answerer: str
    question: str
    number: int
    of: int
    ringers: tuple[str, ...] = ()
    race: bool = False
    """Whether the ringers ring for themselves."""
    hot_word: str = ""
    trap: str = ""
    """Of a question that takes up an answer."""
    asker: str = ""
    """Who is invited to put the question in their own words."""
    typed: bool = False
    """Whether the answer is written."""

    def event(self) -> Event:
        asked = {"player": self.answerer, "text": self.question}
        asked |= {key: value for key in ("hot_word", "trap", "asker") if (value := vars(self)[key])}
        return {"event": "question", **asked, "may_ring": self.ringers}


@dataclass(frozen=True)
class Prompted(Shown):
    """Whose turn it is, at the keyboard or aloud. Without a name, nobody's."""

    name: str
    wanted: str
    secret: bool

    def event(self) -> Event:
        return {"event": "turn", "player": self.name, "wanted": self.wanted} if self.name else None


@dataclass(frozen=True)
class Offered(Shown):
    menu: str
    choices: tuple[str, ...]
    by: str = ""
    """Who is to choose, unless anyone may."""
    intents: tuple[str, ...] = ()
    """What each choice means."""
    in_play: bool = False
    """Whether all else that may be asked in a game may be asked meanwhile."""
    back: bool = False
    """Whether "go back" leads anywhere."""

    def event(self) -> Event:
        return {"event": "menu", "menu": self.menu, "choices": self.choices} if self.menu else None


@dataclass(frozen=True)
class Meters(Shown):
    level_db: float
    seconds_left: float | None
    seconds: float | None


@dataclass(frozen=True)
class Heard(Shown):
    """An answer, a command or a choice."""

    text: str
    by: str = ""
    understood: bool = True


@dataclass(frozen=True)
class Scores(Shown):
    scores: Mapping[str, int]
    target: int | None

    def event(self) -> Event:
        return {"event": "score", "scores": self.scores}


@dataclass(frozen=True)
class Objected(Shown):
    """The last ruling is being looked at again."""


class Decision(StrEnum):
    STANDS = auto()
    CANCELLED = auto()
    ASK_AGAIN = auto()
    CORRECTED = auto()


@dataclass(frozen=True)
class Decided(Shown):
    """What has come of an objection."""

    decision: Decision


@dataclass(frozen=True)
class Disputed(Shown):
    """A spoken answer, once an objection to its ruling has been heard."""

    sound: Samples
    lang: str
    answerer: Player
    heard: str
    ruled: Verdict
    truth: Verdict
    """As the table has it, for this answer alone."""
    by_an_umpire: bool


@dataclass(frozen=True)
class Won(Shown):
    """The finale begins. Until `GameOver`, an objection may still undo it."""

    winners: tuple[str, ...]
    lines: tuple[str, ...] = ()
    """What is said of a game for one."""


@dataclass(frozen=True)
class Awarded(Shown):
    award: str
    player: str
    text: str
    """For a screen."""

    def event(self) -> Event:
        return {"event": "award", "award": self.award, "player": self.player}


@dataclass(frozen=True)
class GameOver(Shown):
    winners: tuple[str, ...]

    def event(self) -> Event:
        return {"event": "game_over", "winners": self.winners}


@dataclass(frozen=True)
class Note(Shown):
    """For one player's eyes."""

    text: str
    final: bool
    """Nothing more is wanted of them."""


View = Shown | Listening | Speaking | Pressed
Display = Callable[[View], None]
