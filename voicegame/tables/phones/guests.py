"""Who has been let in, and under which name. A name at the table is a seat."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field

from voicegame.rules.players import Level
from voicegame.tables.phones import limits


@dataclass(eq=False)
class Guest:
    screen: bool
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    name: str = ""
    level: Level = Level.ADULT
    connections: int = 0
    left_at: float = 0

    def away_s(self, now: float) -> float:
        return 0 if self.connections else now - self.left_at


class Guests:
    def __init__(self) -> None:
        self._by_token: dict[str, Guest] = {}

    def __iter__(self) -> Iterator[Guest]:
        return iter(list(self._by_token.values()))

    def admit(self, screen: bool, now: float) -> Guest | None:
        """None if the house is full."""
        if len(self._by_token) >= limits.GUESTS:
            gone = [g for g in self if not g.connections and (not g.name or self._is_lost(g, now))]
            if not gone:
                return None
            del self._by_token[min(gone, key=lambda guest: guest.left_at).token]
        guest = Guest(screen, left_at=now)
        self._by_token[guest.token] = guest
        return guest

    def with_token(self, token: str) -> Guest | None:
        offered = token.encode("utf-8", "replace")
        return next((g for g in self if secrets.compare_digest(g.token.encode(), offered)), None)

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
        self._by_token[guest.token] = self._by_token.pop(guest.token)

    def _is_lost(self, guest: Guest, now: float) -> bool:
        return guest.away_s(now) > limits.SEAT_KEPT_S
