"""The entry point. It imports nothing heavy before Ctrl-C is in hand."""

import os
import signal
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from voicegame.problem import Problem

_INTERRUPTED = 130
_GRACE_S = 1.5


def main() -> NoReturn:
    # Our arrays are small: a pool of threads for them only burns the cores.
    for pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(pool, "1")
    stopping = threading.Timer(_GRACE_S, os._exit, [_INTERRUPTED])
    try:
        _stop_on_signals(stopping)
        status = _run()
    except BaseException as error:
        # An interrupted import can come out as any error at all.
        if not stopping.is_alive() and not isinstance(error, KeyboardInterrupt):
            raise
        status = _INTERRUPTED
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
        from voicegame.cli.app import run

        run(sys.argv[1:])
    except SystemExit as done:
        return done.code if isinstance(done.code, int) else 0
    except Problem as problem:
        from voicegame.cli.notices import notify

        notify(str(problem))
        return 1
    except BrokenPipeError:
        return 1
    return 0


def _stop_on_signals(stopping: threading.Timer) -> None:
    def stop(*_: object) -> None:
        for name in names:
            signal.signal(name, signal.SIG_IGN)  # A second one must not break the clearing up.
        stopping.start()
        raise KeyboardInterrupt

    stopping.daemon = True
    names = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]
    for name in names:
        signal.signal(name, stop)


if __name__ == "__main__":
    main()
