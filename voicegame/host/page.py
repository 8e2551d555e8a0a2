"""A game's part of the phones and the big screen. It lives in the server's thread."""

from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from voicegame.host.views import GameStarted, Shown, View

Json = dict[str, Any]


class Message(BaseModel):
    """What a page may send."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Page:
    """One for each game that is played. Players are known by their names."""

    script: ClassVar[Path]
    """A JavaScript module, as `game.js` describes. Beside it may lie a style sheet of its name,
    and SVG files in a folder `art`."""
    messages: ClassVar[tuple[type[Message], ...]] = ()
    """What the script may send."""

    def __init__(self, started: GameStarted) -> None:
        self._started = started

    def show(self, view: View) -> None:
        """Gets all that the whole table sees."""

    def confide(self, name: str, secret: Shown) -> None:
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

    def takes_dictation(self, name: str) -> bool:
        """Whether they are to write a secret now, which they may say into their phone instead."""
        return False

    def has_secrets(self, name: str) -> bool:
        """While they do, their phone cannot change seats."""
        return False

    def seat_taken(self, name: str) -> None:
        """By a phone that did not have it before."""

    def picture(self, name: str) -> str | None:
        """The file that is served as /picture/NAME."""
        return None
