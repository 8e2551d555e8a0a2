"""What there is to see of bluff, and the moves that come back from phones."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from voicegame.games.bluff.rules.board import Board
from voicegame.games.bluff.rules.cards import Category
from voicegame.games.bluff.rules.game import LETTERS, Vote
from voicegame.games.bluff.rules.player_view import PlayerView
from voicegame.host.views import Shown, Terminal
from voicegame.rules.players import PlayerId

BLUFF, VOTE = "bluff", "vote"
"""What may be wanted of a player."""
_COLOURS = {Category.BLUE: "blue", Category.YELLOW: "yellow", Category.PICTURE: "red", None: ""}


def new_round_id() -> str:
    """Random, so that neither it nor the picture's address says anything about the card."""
    return secrets.token_urlsafe(12)


@dataclass(frozen=True)
class RoundStarted(Shown):
    chef: str
    kind: Category
    question: str
    picture: str
    """The file's path, for the table to draw and never to show. Empty if nobody is to look."""
    description: str
    id: str = ""

    def event(self) -> dict[str, object]:
        return {"event": "round", "chef": self.chef, "kind": self.kind, "text": self.question}

    def write(self, terminal: Terminal) -> None:
        if self.picture:
            terminal.picture(self.picture)

    def headline(self) -> str:
        return self.question


@dataclass(frozen=True)
class RoundChanged(Shown):
    waiting: tuple[str, ...]
    known: PlayerView
    player: PlayerId | None = None
    """Whose view it is, unless it is the table's."""
    note: str = ""
    """What they were last told in private, if it still holds."""


@dataclass(frozen=True)
class HandedIn(Shown):
    name: str
    what: str

    def event(self) -> dict[str, object]:
        return {"event": self.what, "player": self.name}


@dataclass(frozen=True)
class Lettered(Shown):
    answers: tuple[str, ...]

    def event(self) -> dict[str, object]:
        return {"event": "answers", "answers": self.answers}


@dataclass(frozen=True)
class Revealed(Shown):
    place: int
    true: bool
    authors: tuple[str, ...]
    voters: tuple[str, ...]
    jokers: tuple[str, ...]

    def event(self) -> dict[str, object]:
        fields = {name: value for name, value in vars(self).items() if name != "place"}
        return {"event": "reveal", "letter": LETTERS[self.place], **fields}


@dataclass(frozen=True)
class Spotlight(Shown):
    """The answer that the reveal has come to. None, before the truth."""

    place: int | None
    voters: tuple[str, ...] = ()
    gain: int = 0
    """For each of its authors."""
    remark: str = ""
    over: bool = False
    """All have had their turn."""


@dataclass(frozen=True)
class Pieces(Shown):
    board: Board
    places: Mapping[str, int]
    labels: Mapping[str, str]
    """For the start, the finish and each category."""

    def write(self, terminal: Terminal) -> None:
        """One lane for each player, which says in words what kind of card their space brings."""
        width, finish, labels = max(map(cell_len, self.places)) + 1, len(self.board), self.labels
        ends = labels["start"].ljust(finish + 1 - len(labels["finish"])) + labels["finish"]
        rows = [Text(" " * (width + 3) + ends, "dim")]
        for name, at in self.places.items():
            row = Text(f"{set_cell_size(name, width)}{at:>2} ")
            row.append("=" * min(at, finish)).append("O", "bold")
            ahead = "".join(f"+{s.bonus}" if s.bonus else "." for s in self.board[at + 1 :])
            rest = ahead.replace(".+", "+").ljust(finish - at - 1, ".")[: max(0, finish - at - 1)]
            for space, mark in zip(self.board[at + 1 :], rest, strict=True):
                row.append(mark, _COLOURS[space.kind])
            if at < finish and (kind := self.board[at].kind):
                row.append("| ").append(labels[kind], _COLOURS[kind])
            else:
                row.append("|" * (at < finish))
            row.truncate(terminal.width)
            rows.append(row)
        if finish < terminal.width:
            terminal.draw(Text("\n").join([*rows, Text()]))


@dataclass(frozen=True)
class Bluffed:
    round: str
    player: PlayerId
    text: str | None
    """None asks for a house lie."""


@dataclass(frozen=True)
class Voted:
    round: str
    player: PlayerId
    vote: Vote
