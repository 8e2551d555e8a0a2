"""Turns Ctrl-C and SIGTERM into one KeyboardInterrupt, at a moment when it does no harm.

Raised just anywhere, it can leave a lock held that the clearing up then waits for. So while an
event loop runs, it is raised between two of the loop's steps.
"""

import os
import signal
import sys
import threading
import time
from _thread import interrupt_main

INTERRUPTED = 130
"""The exit status."""
_FOR_THE_STEP_S = 0.7
_FOR_CLEARING_UP_S = 1.0


class Stopping:
    def __init__(self) -> None:
        self.asked = False
        self._overdue = self._raised = False

    def on_signals(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._ask)

    def _ask(self, *_: object) -> None:
        if not self.asked:
            self.asked = True
            threading.Thread(target=self._insist, daemon=True).start()
        try:
            # Importing asyncio here would slow every start, and without it no loop runs.
            loop = None if self._overdue else sys.modules["asyncio"].get_running_loop()
        except (KeyError, AttributeError, RuntimeError):
            loop = None
        if loop:
            loop.call_soon_threadsafe(self._raise)
        else:
            self._raise()

    def _raise(self) -> None:
        if not self._raised:  # A second one would break the clearing up.
            self._raised = True
            raise KeyboardInterrupt

    def _insist(self) -> None:
        time.sleep(_FOR_THE_STEP_S)
        self._overdue = True
        interrupt_main()
        time.sleep(_FOR_CLEARING_UP_S)
        os._exit(INTERRUPTED)
