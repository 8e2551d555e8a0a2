"""The entry point. It imports nothing heavy before Ctrl-C is in hand."""

import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn

from voicegame import native
from voicegame.problem import Problem
from voicegame.stopping import INTERRUPTED, Stopping


def main() -> NoReturn:
    stopping = Stopping()
    try:
        stopping.on_signals()
        status = _run()
    except BaseException as error:
        # An interrupted import can come out as any error at all.
        if stopping.asked or isinstance(error, KeyboardInterrupt):
            status = INTERRUPTED
        elif problem := native.explained(error):
            status = _failed(problem)
        else:
            raise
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
        gc.disable()  # Looking for garbage takes a tenth of the imports' time.
        from voicegame.cli.app import run

        gc.freeze()
        gc.enable()
        run(sys.argv[1:])
    except SystemExit as done:
        return done.code if isinstance(done.code, int) else 0
    except Problem as problem:
        return _failed(problem)
    except BrokenPipeError:
        return 1
    return 0


def _failed(problem: Problem) -> int:
    from voicegame.notices import notify

    notify(str(problem))
    return 1


if __name__ == "__main__":
    main()
