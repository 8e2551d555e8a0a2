"""A game in play, as those who talk to the host can change it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from voicegame.host.dialogue import Request
from voicegame.rules.players import Player, PlayerId
from voicegame.rules.state import GameState

State = TypeVar("State", bound=GameState)


class NewGame(Exception):
    """The players want to leave this game for another."""


class Changed(Exception):
    """Somebody came, went or was skipped. The game goes on from its state, with these lines."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


class Objection(Exception):
    """To the last ruling, which is still open."""

    def __init__(self, request: Request) -> None:
        self.request = request


class Running(ABC, Generic[State]):
    @property
    @abstractmethod
    def game(self) -> State: ...

    @property
    @abstractmethod
    def whose_turn(self) -> PlayerId: ...

    @property
    @abstractmethod
    def may_object(self) -> bool: ...

    @abstractmethod
    def joined_by(self, player: Player) -> State: ...

    @abstractmethod
    def without(self, player: PlayerId) -> State: ...

    @abstractmethod
    def skipping(self, player: PlayerId) -> State: ...

    @abstractmethod
    def change(self, game: State) -> list[str]:
        """Saves and shows it, and closes the last ruling. Gives what is new in the rules."""

    @abstractmethod
    def bookmark(self) -> Callable[[], None]:
        """Gives the way back to this moment."""

    @abstractmethod
    def standings(self) -> list[str]: ...

    @abstractmethod
    def help(self) -> list[str]: ...
