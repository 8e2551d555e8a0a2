"""What becomes of the evening when our own code raises an exception."""

import os
from contextlib import suppress

from voicegame import native
from voicegame.host.context import Context
from voicegame.host.views import FaultChanged, Offered
from voicegame.problem import Problem
from voicegame.storage import faults

STRICT = "VOICEGAME_STRICT"
"""Tests and benchmarks set this variable, so that no crash is outlived and overlooked."""


class Crashes:
    def __init__(self, context: Context) -> None:
        self._talk, self._table = context.talk, context.table
        self._recent: list[tuple[str, list[str]]] = []
        """The kind and innermost place of each, since a player last made a move."""

    def forget(self) -> None:
        self._recent.clear()

    async def outlive(self, error: Exception, game_is_saved: bool) -> None:
        """Records it and says so. Raises if it is not ours, or if it has just come before."""
        not_ours = isinstance(error, Problem | BrokenPipeError) or native.explained(error)
        if not_ours or os.environ.get(STRICT):
            raise error
        faults.note("crash", error)
        crash, *_ = faults.described(error)
        again = (signature := (crash["error"], crash["at"][:1])) in self._recent
        self._recent.append(signature)
        self._talk.discard_unsaid()
        with suppress(Exception):  # The crash may lie in showing or speaking.
            self._table.show(FaultChanged("crash", cleared=False))
            self._table.show(Offered("", ()))
            await self._talk.say(self._talk.line("fault_crash_again" if again else "fault_crash"))
            if not again:
                self._table.show(FaultChanged("crash", cleared=True))
        if again:
            saved = " The game is saved." * game_is_saved
            raise Problem(
                f"A fault in voicegame has come twice in a row ({crash['error']}).{saved} "
                "Please pass on a report: voicegame doctor --report report.json"
            ) from error
