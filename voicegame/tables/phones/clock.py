"""A phone's clock, so that rings are ordered by when they were tapped."""

from collections import deque

from voicegame.tables.phones import limits

_PINGS_KEPT = 10


class PhoneClock:
    """All in seconds. The quickest of the last pings tells the offset best, as in NTP."""

    def __init__(self) -> None:
        self._sent: dict[int, float] = {}
        self._count = 0
        self._pings: deque[tuple[float, float]] = deque(maxlen=_PINGS_KEPT)

    def ping(self, now: float) -> int:
        self._count += 1
        self._sent.pop(self._count - _PINGS_KEPT, None)
        self._sent[self._count] = now
        return self._count

    def pong(self, ping: int, theirs: float, now: float) -> None:
        if (sent := self._sent.pop(ping, None)) is not None:
            self._pings.append((now - sent, (sent + now) / 2 - theirs))

    def age(self, theirs: float, now: float) -> float:
        """How long ago the phone's clock showed this."""
        if not self._pings:
            return 0
        _, offset = min(self._pings)
        return min(max(now - (theirs + offset), 0), limits.OLDEST_TAP_S)
