"""Puts each run of a pipeline through to the one table, begins one, or says that it is taken.

A hearing does not say whose it is. Only the handling that follows does, so no ending reaches the
host before that has named the table's device.
"""

import asyncio
import queue
import time
from collections.abc import Callable

from voicegame.audio.samples import Samples
from voicegame.locales import language
from voicegame.locales.impersonal import Impersonal
from voicegame.speaking import sounds
from voicegame.tables.assistant.conversation import TO_COME_BACK_S, Conversation
from voicegame.tables.assistant.stages import Caller, Hearing, Reply

Speak = Callable[[str, str], Samples]
"""Takes a language's code, and a line."""


class Switchboard:
    def __init__(self, speak: Speak) -> None:
        self.arrivals: queue.SimpleQueue[Conversation] = queue.SimpleQueue()
        """For the host's thread."""
        self._speak = speak
        self._table: Conversation | None = None
        self._promised: Reply | None = None
        self._parting: tuple[Caller, float] | None = None
        self._someone_starts_until = 0.0
        self._busy = {language.load(code).lines["busy"][0]: code for code in language.codes()}
        self._spoken: dict[str, asyncio.Task[Samples]] = {}

    def hear(self) -> Hearing:
        """One that the table does not expect is ended at once, to learn whose it is."""
        hearing, starts = Hearing(), time.monotonic() < self._someone_starts_until
        self._someone_starts_until = 0
        if starts or not (self._table and self._table.adopts(hearing)):
            hearing.end()
        return hearing

    def handle(self, text: str, caller: Caller) -> tuple[str, bool]:
        """The reply's text, and whether the microphone is to open after it."""
        if self._parting and self._parting[0] == caller and time.monotonic() < self._parting[1]:
            self._parting = None  # The last reply began before it was known to be the last.
            return "", False
        if not self._table:
            self._table = Conversation(caller)
            self.arrivals.put(self._table)
            self._promised = self._table.reply
        elif reply := self._table.handled(text, caller):
            self._promised = reply
        else:
            return language.load(caller.lang).lines["busy"][0], False
        return self._promised.token, True

    def reply_to(self, text: str) -> Reply:
        """Any text that is not ours, such as the blueprint's first, is the opening bell."""
        if self._promised and text.strip() == self._promised.token:
            reply, self._promised = self._promised, None
            return reply
        reply = Reply()
        if code := self._busy.get(text := text.strip()):
            if text not in self._spoken:
                self._spoken[text] = asyncio.create_task(
                    asyncio.to_thread(self._speak, code, Impersonal(text))
                )
            self._spoken[text].add_done_callback(lambda done: _fill(reply, done.result()))
        else:
            self._someone_starts_until = time.monotonic() + TO_COME_BACK_S
            _fill(reply, sounds.opening_bell())
        return reply

    async def part(self) -> None:
        if table := self._table:
            until = await table.close()
            self._table, self._parting = None, (table.caller, until)


def _fill(reply: Reply, sound: Samples) -> None:
    reply.add(sound)
    reply.close()
