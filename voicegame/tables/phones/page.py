"""A game's part of the phones and the big screen. It lives in the server's thread."""

from pathlib import Path
from typing import Any, ClassVar

from voicegame.host.views import GameStarted, Secret, View
from voicegame.tables.phones.messages import Message

Json = dict[str, Any]


class Page:
    """One for each game that is played. Players are known by their names."""

    script: ClassVar[Path]
    """A JavaScript module, as pages/game.js describes. A style sheet of its name may lie beside."""
    messages: ClassVar[tuple[type[Message], ...]] = ()
    """What the script may send."""

    def __init__(self, started: GameStarted) -> None:
        self._started = started

    def show(self, view: View) -> None:
        """Gets all that the whole table sees."""

    def confide(self, name: str, secret: Secret) -> None:
        pass

    def public(self) -> Json:
        """Added to the state that every page is sent."""
        return {}

    def private(self, name: str) -> Json:
        """Added to `me` in that state."""
        return {}

    def move_of(self, name: str, message: Message) -> object | None:
        """For `Table.take_moves`. None refuses it."""
        return None

    def has_secrets(self, name: str) -> bool:
        """While they do, their phone cannot change seats."""
        return False

    def seat_taken(self, name: str) -> None:
        """By a phone that did not have it before."""

    def picture(self, name: str) -> str | None:
        """The file that is served as /picture/NAME."""
        return None
