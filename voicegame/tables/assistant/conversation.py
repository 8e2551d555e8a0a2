"""One table's conversation, in which speaker and host take turns. On the server's thread."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from voicegame.audio.samples import Samples, from_pcm16
from voicegame.host.table import PlayersLeft
from voicegame.problem import ConversationLost, Fault
from voicegame.tables.assistant.stages import Caller, Hearing, Reply

TO_COME_BACK_S = 10
"""After the end of a reply, or after a break."""
_STALLED_S = 3
_LONGEST_HEARING_S = 60
"""A longer one ends with its turn, since Home Assistant gives a run five minutes."""


class NotTheTable(Fault):
    """What was heard came from another speaker."""


class Floor(Enum):
    HOST = auto()
    """Home Assistant has been promised the reply, which is being filled."""
    PASSING = auto()
    """The reply is complete. The next microphone that opens is taken for the table's."""
    TABLE = auto()
    RETURNING = auto()
    """The hearing has been ended, and its handling will tell whose it was."""
    NOBODY = auto()
    """It broke off. The next microphone is asked whose it is, and is not listened to."""


class Conversation:
    def __init__(self, caller: Caller) -> None:
        self.caller, self.reply = caller, Reply()
        self._floor, self._changed = Floor.HOST, asyncio.Event()
        self._hearing: Hearing | None = None
        self._trouble: Fault | None = None
        """For the host's next call."""
        self._began_anew = False
        self._quiet_from = self._promised = time.monotonic()

    def adopts(self, hearing: Hearing) -> bool:
        if self._floor is not Floor.PASSING:
            return False
        self._hearing = hearing
        self._move(Floor.TABLE)
        return True

    def handled(self, token: str, caller: Caller) -> Reply | None:
        """None for another table."""
        adopted = self._floor is Floor.RETURNING and self._hearing and self._hearing.token == token
        if caller.device != self.caller.device:
            if adopted:
                self._hearing, self._trouble = None, NotTheTable()
                self._move(Floor.PASSING)
            return None
        if not adopted:  # They have cut the host off, and come back.
            self._end_the_hearing()
            self._trouble = ConversationLost()
            self._pass_on_the_reply()
        self._began_anew = caller.conversation != self.caller.conversation
        self.caller, self._hearing, self._promised = caller, None, time.monotonic()
        self._move(Floor.HOST)
        return self.reply

    def say(self, sound: Samples) -> None:
        self.reply.add(sound)
        self._recall()

    async def listen(self) -> None:
        """Waits until all has been said, and the table's microphone is open."""
        old = self._hearing and time.monotonic() - self._hearing.began > _LONGEST_HEARING_S
        if self._floor is Floor.RETURNING or (self._floor is Floor.TABLE and old):
            await self.take_the_floor()
        self._raise_trouble()
        if self._floor is Floor.HOST:
            self._pass_on_the_reply()
            self._move(Floor.PASSING)
        await self._expect(Floor.PASSING, self._quiet_from + TO_COME_BACK_S)

    async def read(self, count: int) -> Samples | None:
        """None once the speaker has stopped its microphone."""
        sound, hearing = None, self._hearing
        try:
            if hearing:
                sound = from_pcm16(await asyncio.wait_for(hearing.read(count), _STALLED_S))
        except TimeoutError:
            self.lose()
        except EOFError:
            pass
        if hearing and hearing.broke_off:
            self.lose()
        self._raise_trouble()
        return sound

    async def take_the_floor(self, after_silence: bool = False) -> None:
        """Raises unless it was the table that was heard. In a new conversation, a silence is not
        theirs either: they may never have heard the question."""
        self._recall()
        await self._expect(Floor.RETURNING, time.monotonic() + _STALLED_S)
        if after_silence and self._began_anew:
            raise ConversationLost

    async def regain(self) -> bool:
        """Waits a moment. Raises PlayersLeft if they have not come back in time."""
        self._recall()
        await self._until(lambda: self._floor is Floor.HOST, time.monotonic() + 1)
        if self._floor is Floor.HOST:
            self._trouble = None
        elif time.monotonic() > self._quiet_from + TO_COME_BACK_S:
            raise PlayersLeft
        return self._floor is Floor.HOST

    def lose(self) -> None:
        if self._floor is not Floor.HOST:
            if self._floor is not Floor.PASSING:
                self._quiet_from = max(self._quiet_from, time.monotonic())
            self._end_the_hearing()
            self._trouble = ConversationLost()
            self._move(Floor.NOBODY)

    async def close(self) -> float:
        """Gives the time until which the speaker may open its microphone once more."""
        if self._floor in (Floor.TABLE, Floor.RETURNING):
            with suppress(Fault):
                await self.take_the_floor()
        if self._floor is not Floor.HOST:
            return 0
        self._pass_on_the_reply()
        return self._quiet_from + TO_COME_BACK_S

    def _recall(self) -> None:
        if self._floor is Floor.TABLE and self._hearing:
            self._hearing.end()
            self._move(Floor.RETURNING)

    def _end_the_hearing(self) -> None:
        if self._hearing:
            self._hearing.end()
        self._hearing = None

    def _pass_on_the_reply(self) -> None:
        if self._floor is Floor.HOST:
            self.reply.close()
            self._quiet_from = max(self._promised + self.reply.seconds, time.monotonic())
            self.reply = Reply()

    def _move(self, floor: Floor) -> None:
        self._floor = floor
        self._changed.set()

    async def _expect(self, to_leave: Floor, by: float) -> None:
        await self._until(lambda: self._floor is not to_leave, by)
        if self._floor in (to_leave, Floor.NOBODY):
            self.lose()
        self._raise_trouble()

    async def _until(self, done: Callable[[], bool], by: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(by - time.monotonic()):
                while not done():
                    self._changed.clear()
                    await self._changed.wait()

    def _raise_trouble(self) -> None:
        trouble, self._trouble = self._trouble, None
        if trouble:
            raise trouble
