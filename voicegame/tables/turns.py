"""Speaks, listens, and outlives faults: it says what happened, waits, and begins the turn again."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from voicegame.host.table import PlayersLeft
from voicegame.host.views import Display, FaultChanged, Said
from voicegame.listening.events import Called, Event
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.problem import Fault
from voicegame.storage import faults
from voicegame.tables.loudspeaker import Loudspeaker

_NOTHING = Expectation(0, TurnType.ASIDE)
_A_BREAK_S = 60
"""After so long without the table, nobody is ready for a question."""


class Input(Protocol):
    async def get_ready(self) -> None:
        """The host is about to speak, so a gap in the sound would do no harm now."""

    async def open(self, question: range, expected: Expectation) -> None:
        """`question` is the span of the sample clock in which the host speaks."""

    async def next_event(self) -> Event:
        """Raises Fault."""

    def mend(self, fault: Fault) -> bool:
        """Waits a moment at most, and is true once the source works again."""

    def rename(self, old: str, new: str) -> None:
        """What it has learnt of a player follows them."""


class Turns:
    """The host never learns of a fault, so it blames nobody and changes no score."""

    def __init__(
        self,
        loudspeaker: Loudspeaker | None,
        source: Input,
        language: Language,
        display: Display,
        mishaps: deque[str] | None = None,
        gone_after_s: float | None = None,
    ) -> None:
        """`mishaps` are the names of lines about troubles that do not stop the game."""
        self._loudspeaker, self._gone_after_s = loudspeaker, gone_after_s
        self._source = source
        self._language = language
        self._display = display
        self._mishaps = deque() if mishaps is None else mishaps
        self._turn: tuple[Sequence[str], Expectation, float] = ((), _NOTHING, 1)
        self._begun = self._again = False

    async def say(self, lines: Sequence[str], expected: Expectation, pace: float) -> None:
        self._turn, self._begun = (lines, expected, pace), False
        with suppress(Fault):  # It comes again with the next event.
            await self._begin()

    async def next_event(self) -> Event:
        while True:
            try:
                if not self._begun:
                    await self._begin()
                return await self._source.next_event()
            except Fault as fault:
                self._begun = False
                a_break = await self._outlast(fault) > _A_BREAK_S and fault.may_be_meant
                pause = self._language.vocabulary.commands["pause"][0]
                if (fault.pauses_the_game or a_break) and self._turn[1].call_for(pause):
                    return Called(0, pause)

    def rename(self, old: str, new: str) -> None:
        self._source.rename(old, new)

    async def _begin(self) -> None:
        while self._mishaps:  # In a turn of their own, so that nobody's clock runs meanwhile.
            await self._open([self._said(self._mishaps.popleft())], _NOTHING, 1)
        for line in self._turn[0] if self._again and not self._turn[1].private else ():
            self._display(Said(line))
        self._again = False
        await self._open(*self._turn)
        self._begun = True

    async def _open(self, lines: Sequence[str], expected: Expectation, pace: float) -> None:
        asking = bool(lines) and expected.type is not TurnType.ASIDE
        if lines:
            await self._source.get_ready()
        span = range(0)
        if self._loudspeaker:
            span = await self._loudspeaker.begin(lines, pace, asking, softly=expected.private)
        await self._source.open(span, expected)

    async def _outlast(self, fault: Fault) -> float:
        """Gives the seconds that it took."""
        began = time.monotonic()
        self._display(FaultChanged(fault.name, cleared=False))
        faults.note(fault.name, fault)
        line, advised = self._said(f"fault_{fault.name}"), ""
        if self._loudspeaker:
            self._loudspeaker.hush()
            if not fault.silences_the_host:
                with suppress(Fault):
                    await self._loudspeaker.begin([line], 1, asking=False)
        while True:
            mended = await asyncio.to_thread(self._mend, fault)
            if fault.advice != advised:
                notify(advised := fault.advice)
            if mended:
                break
            if fault.may_be_meant and time.monotonic() - began > (self._gone_after_s or math.inf):
                raise PlayersLeft
        self._display(FaultChanged(fault.name, cleared=True))
        self._mishaps.append(f"cleared_{fault.name}")
        self._again = True
        return time.monotonic() - began

    def _mend(self, fault: Fault) -> bool:
        try:
            speaks = not self._loudspeaker or self._loudspeaker.mend(fault)
            return self._source.mend(fault) and speaks
        except Fault:
            return False

    def _said(self, key: str) -> str:
        line = self._language.lines[key][0]
        self._display(Said(line))
        return line
