"""A table put together from a way to speak, a way to hear, and displays."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from voicegame.host.table import Capabilities, Secrecy, Speaker
from voicegame.host.views import Display, Note, Reseated, Shown, View
from voicegame.listening.events import Event
from voicegame.listening.expectation import Expectation
from voicegame.rules.players import Player
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.turns import Turns

if TYPE_CHECKING:
    from voicegame.tables.phones.phones import Phones


def on_all(displays: Sequence[Display]) -> Display:
    def show(view: View) -> None:
        for display in displays:
            display(view)

    return show


class LocalTable:
    def __init__(
        self,
        loudspeaker: Loudspeaker | None,
        turns: Turns,
        display: Display,
        capabilities: Capabilities | None = None,
        to_the_typist: Callable[[Note], None] | None = None,
        phones: "Phones | None" = None,
    ) -> None:
        self.capabilities = capabilities or Capabilities()
        self._to_the_typist = to_the_typist
        self._phones = phones
        self.speaker = loudspeaker or Speaker()
        self._turns = turns
        self._display = display

    async def say(self, lines: Sequence[str], expected: Expectation, pace: float = 1) -> None:
        await self._turns.say(lines, expected, pace)

    async def next_event(self) -> Event:
        return await self._turns.next_event()

    def show(self, view: View) -> None:
        if isinstance(view, Reseated) and view.renamed:
            self._turns.rename(*view.renamed)
        self._display(view)

    def confide(self, name: str, secret: Shown) -> None:
        if self._phones:
            self._phones.confide(name, secret)
        at_the_keyboard = self.secrecy_for(name) is Secrecy.IN_TURN
        if self._to_the_typist and at_the_keyboard and isinstance(secret, Note):
            self._to_the_typist(secret)

    def secrecy_for(self, name: str) -> Secrecy:
        if self._phones and self._phones.has_phone(name):
            return Secrecy.AT_ONCE
        return Secrecy.IN_TURN if self._to_the_typist else Secrecy.NONE

    def take_moves(self) -> Sequence[object]:
        return self._phones.take_moves() if self._phones else ()

    def guests(self) -> Sequence[Player]:
        return self._phones.guests() if self._phones else ()

    def has_lost_phone(self, name: str) -> bool:
        return self._phones is not None and self._phones.has_lost_phone(name)
