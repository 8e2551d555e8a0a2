"""Who has been let in, and under which name. A name at the table is a seat."""

import hashlib
import secrets
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from voicegame.rules.players import Level, Player
from voicegame.tables.phones import limits


@dataclass(eq=False)
class Guest:
    screen: bool
    key: str
    """The hash of its token, which only the page keeps."""
    name: str = ""
    level: Level = Level.ADULT
    needs: dict[str, bool] = field(default_factory=dict)
    """Fields of `Player` that the phone has set. They go before those of its seat."""
    out: bool = False
    """They have left the game, or are from another evening, and have not asked to join."""
    waiting: bool = False
    """For a seat in the game in play. They go on waiting if that game is resumed."""
    seen: float = field(default_factory=time.time)
    connections: int = 0
    left_at: float = 0

    def away_s(self, now: float) -> float:
        return 0 if self.connections else now - self.left_at

    def as_player(self, seat: Player | None) -> Player:
        player = seat or Player(self.name, self.level)
        needs = {"types": player.types, "blind": player.blind} | self.needs
        return replace(player, types=needs["types"], blind=needs["blind"])


class Guests:
    def __init__(self, known: Iterable[Guest] = ()) -> None:
        self._by_key = {guest.key: guest for guest in known}

    def __iter__(self) -> Iterator[Guest]:
        return iter(list(self._by_key.values()))

    def admit(self, screen: bool, now: float) -> str | None:
        """Gives a new guest's token, or None if the house is full."""
        if len(self._by_key) >= limits.GUESTS:
            gone = [g for g in self if not g.connections and (not g.name or self._is_lost(g, now))]
            if not gone:
                return None
            del self._by_key[min(gone, key=lambda guest: guest.left_at).key]
        token = secrets.token_urlsafe(24)
        self._by_key[_key_of(token)] = Guest(screen, _key_of(token), left_at=now)
        return token

    def with_token(self, token: str) -> Guest | None:
        return self._by_key.get(_key_of(token))

    def called(self, name: str) -> Guest | None:
        return next((guest for guest in self if guest.name.lower() == name.lower()), None)

    def is_free(self, name: str, now: float) -> bool:
        holder = self.called(name)
        return not holder or self._is_lost(holder, now)

    def name(self, guest: Guest, name: str) -> None:
        """Those who give their name first are seated first."""
        if holder := self.called(name):
            holder.name = ""
        guest.name = name
        self._by_key[guest.key] = self._by_key.pop(guest.key)

    def _is_lost(self, guest: Guest, now: float) -> bool:
        return guest.away_s(now) > limits.SEAT_KEPT_S


def _key_of(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()
