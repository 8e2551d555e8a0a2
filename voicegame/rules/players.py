"""Who plays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NewType

MOST_PLAYERS = 6
LONGEST_NAME = 40

PlayerId = NewType("PlayerId", int)
"""A player's for the whole game, wherever they sit and whoever comes or goes."""


class Level(StrEnum):
    CHILD = "child"
    ADULT = "adult"
    ANY = "any"


@dataclass(frozen=True)
class Player:
    name: str
    level: Level = Level.ADULT
    animal: str = ""
    """What the recogniser knows the player by."""
    driver: bool = False
    blind: bool = False
    types: bool = False
    teen: bool = False
    """An adult of 11 to 17."""


@dataclass(frozen=True)
class Roster:
    players: Mapping[PlayerId, Player]
    """All who have taken part."""
    seated: tuple[PlayerId, ...]
    """Those who are playing now, clockwise."""

    @classmethod
    def of(cls, players: Iterable[Player]) -> "Roster":
        numbered = {PlayerId(number): player for number, player in enumerate(players)}
        return cls(numbered, tuple(numbered))

    def __getitem__(self, player: PlayerId) -> Player:
        return self.players[player]

    @property
    def playing(self) -> tuple[Player, ...]:
        return tuple(self[player] for player in self.seated)

    def names(self, players: Iterable[PlayerId]) -> tuple[str, ...]:
        return tuple(self[player].name for player in players)

    def id_of(self, name: str) -> PlayerId:
        """Whoever comes back has their old id. Any other name gets the next."""
        known = (key for key, player in self.players.items() if player.name.lower() == name.lower())
        return next(known, PlayerId(max(self.players, default=-1) + 1))

    def clockwise(self, first: PlayerId) -> tuple[PlayerId, ...]:
        seat = self.seated.index(first)
        return self.seated[seat:] + self.seated[:seat]

    def left_of(self, player: PlayerId) -> PlayerId:
        return self.clockwise(player)[1 % len(self.seated)]

    def has_room_for(self, player: Player) -> bool:
        return len(self.seated) < MOST_PLAYERS and self.id_of(player.name) not in self.seated

    def joined_by(self, player: Player) -> "Roster":
        joining = self.id_of(player.name)
        return Roster({**self.players, joining: player}, (*self.seated, joining))

    def changed(self, player: PlayerId, now: Player) -> "Roster":
        return Roster({**self.players, player: now}, self.seated)

    def without(self, player: PlayerId) -> "Roster":
        return Roster(self.players, tuple(other for other in self.seated if other != player))
