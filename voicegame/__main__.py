"""The entry point. It imports nothing heavy before Ctrl-C is in hand."""

import os
import sys
from contextlib import suppress
from typing import NoReturn

from voicegame.problem import Problem
from voicegame.stopping import INTERRUPTED, Stopping


def main() -> NoReturn:
    stopping = Stopping()
    try:
        stopping.on_signals()
        status = _run()
    except BaseException as error:
        # An interrupted import can come out as any error at all.
        if not stopping.asked and not isinstance(error, KeyboardInterrupt):
            raise
        status = INTERRUPTED
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()
    # All is closed by now. The sound library's own farewell can hang on a frozen server.
    os._exit(status)


def _run() -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        from voicegame import footprint

        footprint.keep_small()
        from voicegame.cli.app import run

        run(sys.argv[1:])
    except SystemExit as done:
        return done.code if isinstance(done.code, int) else 0
    except Problem as problem:
        from voicegame.notices import notify

        notify(str(problem))
        return 1
    except BrokenPipeError:
        return 1
    return 0


if __name__ == "__main__":
    main()
