"""A table put together from a way to speak, a way to hear, and displays."""

from collections.abc import Callable, Sequence
from typing import Protocol

from voicegame.audio.samples import Samples
from voicegame.host.table import Capabilities, Secrecy, Signal
from voicegame.host.views import Note, Secret, View
from voicegame.listening.events import Event
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.problem import Fault
from voicegame.rules.players import Player
from voicegame.tables.loudspeaker import Loudspeaker

Display = Callable[[View], None]


class Input(Protocol):
    async def get_ready(self) -> None:
        """The host is about to speak, so a gap in the sound would do no harm now."""

    async def open(self, question: range, expected: Expectation) -> None:
        """`question` is the span of the sample clock in which the host speaks."""

    async def next_event(self) -> Event:
        """Raises Fault."""

    def mend(self, fault: Fault) -> bool:
        """Waits a moment at most, and is true once the source works again."""


class Conversation(Protocol):
    async def say(self, lines: Sequence[str], expected: Expectation, pace: float) -> None: ...

    async def next_event(self) -> Event: ...


class Turns:
    def __init__(self, loudspeaker: Loudspeaker | None, source: Input) -> None:
        self._loudspeaker = loudspeaker
        self._source = source

    async def say(self, lines: Sequence[str], expected: Expectation, pace: float) -> None:
        asking = bool(lines) and expected.type is not TurnType.ASIDE
        if lines:
            await self._source.get_ready()
        span = await self._loudspeaker.begin(lines, pace, asking) if self._loudspeaker else range(0)
        await self._source.open(span, expected)

    async def next_event(self) -> Event:
        return await self._source.next_event()


class PrivateSeats(Protocol):
    """The players' own phones."""

    def confide(self, name: str, secret: Secret) -> None: ...

    def has_phone(self, name: str) -> bool: ...

    def take_moves(self) -> Sequence[object]: ...

    def guests(self) -> Sequence[Player]: ...


def on_all(displays: Sequence[Display]) -> Display:
    def show(view: View) -> None:
        for display in displays:
            display(view)

    return show


class LocalTable:
    def __init__(
        self,
        loudspeaker: Loudspeaker | None,
        turns: Conversation,
        display: Display,
        capabilities: Capabilities | None = None,
        to_the_typist: Callable[[Note], None] | None = None,
        phones: PrivateSeats | None = None,
    ) -> None:
        self.capabilities = capabilities or Capabilities()
        self._to_the_typist = to_the_typist
        self._phones = phones
        self._loudspeaker = loudspeaker
        self._turns = turns
        self._display = display

    def prepare(self, *lines: str) -> None:
        if self._loudspeaker:
            self._loudspeaker.prepare(lines)

    def signal(self, signal: Signal) -> None:
        if self._loudspeaker:
            self._loudspeaker.signal(signal)

    async def say(self, lines: Sequence[str], expected: Expectation, pace: float = 1) -> None:
        await self._turns.say(lines, expected, pace)

    async def next_event(self) -> Event:
        return await self._turns.next_event()

    def replay(self, sound: Samples) -> None:
        if self._loudspeaker:
            self._loudspeaker.replay(sound)

    def hush(self) -> None:
        if self._loudspeaker:
            self._loudspeaker.hush()

    def drive(self, driving: bool) -> None:
        if self._loudspeaker:
            self._loudspeaker.drive(driving)

    def show(self, view: View) -> None:
        self._display(view)

    def confide(self, name: str, secret: Secret) -> None:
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
