"""Who is still worth waiting for, at a table with phones, or one that takes turns."""

from voicegame.host.table import Secrecy, Table

FOR_A_LOST_PHONE_S = 45.0


class Attendance:
    """Who has gone. It lasts all evening, so that nobody is waited for twice."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._given_up: set[str] = set()
        self._at_the_keyboard: set[str] = set()
        self._told_to_wait: set[str] = set()

    def has_gone(self, name: str) -> bool:
        """Whether their phone has gone, and they have not come to the keyboard instead."""
        lost = self._table.has_lost_phone(name) and name not in self._at_the_keyboard
        return lost or self.is_given_up(name)

    def is_given_up(self, name: str) -> bool:
        if self._table.secrecy_for(name) is Secrecy.AT_ONCE:
            self._given_up.discard(name)
            self._at_the_keyboard.discard(name)
        return name in self._given_up

    def may_have_been_early(self, name: str) -> bool:
        """Of a silence, once for each player, where nobody is heard until the host has finished."""
        first = not (self._table.capabilities.hears_while_speaking or name in self._told_to_wait)
        self._told_to_wait.add(name)
        return first

    def rename(self, old: str, new: str) -> None:
        for names in (self._given_up, self._at_the_keyboard, self._told_to_wait):
            if old in names:
                names.remove(old)
                names.add(new)

    def give_up(self, name: str) -> None:
        """Stops waiting for them, until their phone is back or they type."""
        self._given_up.add(name)

    def has_typed(self, name: str) -> None:
        self._given_up.discard(name)
        self._at_the_keyboard.add(name)
