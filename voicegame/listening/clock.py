"""The time that is left to begin in. Talk and laughter put it back, but never for good."""

from voicegame.listening.parameters import CLOCK, PHRASES


class Clock:
    def __init__(self, since: int, time: int) -> None:
        self._time = time
        self.limit = self._first_limit = since + time
        self._knocks: int | None = self.limit - CLOCK.last_warning
        self._first_laugh: int | None = None
        """Its end, so far."""

    def may_be_put_back(self, now: int) -> bool:
        return now < self._first_limit + CLOCK.interruption

    def interrupted(self, until: int) -> None:
        self._restart(until, CLOCK.interruption)

    def laughter(self, until: int) -> None:
        """The first restarts it. During any other, it does not run out."""
        if self._first_laugh is None or until - self._first_laugh <= PHRASES.full_stop:
            self._first_laugh = until
            self._restart(until, CLOCK.laughter)
        else:
            self._put_back(until + PHRASES.full_stop, CLOCK.laughter)

    def knocks(self, now: int) -> bool:
        """True once, when the last second begins."""
        if due := self._knocks is not None and now >= self._knocks:
            self._knocks = None
        return due

    def _restart(self, since: int, most: int) -> None:
        if self._put_back(since + self._time, most):
            self._knocks = self.limit - CLOCK.last_warning

    def _put_back(self, limit: int, most: int) -> bool:
        before, self.limit = self.limit, max(self.limit, min(limit, self._first_limit + most))
        return self.limit > before
