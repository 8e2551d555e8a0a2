"""Keeps the texts of errors and warnings out of a service's log. They quote whatever the code was
working on, such as a name or an answer, so only their kind and their place are shown."""

import logging
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from voicegame import native
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.storage import faults


@contextmanager
def errors_without_their_texts() -> Iterator[None]:
    """In every thread. A crash that ends the program comes out as a Problem."""
    with ExitStack() as stack:
        for module, name, hook in (
            (sys, "unraisablehook", lambda failed: notify(_recorded(failed.exc_value))),
            (threading, "excepthook", lambda failed: notify(_recorded(failed.exc_value))),
            (warnings, "showwarning", _show_warning),
            (logging, "lastResort", _Places(logging.WARNING)),
        ):
            stack.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, hook)
        _dump_no_core(stack)
        try:
            yield
        except Exception as error:
            if isinstance(error, Problem | BrokenPipeError) or native.explained(error):
                raise
            raise Problem(_recorded(error)) from None


class _Places(logging.Handler):
    """For what libraries log, asyncio among them."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            notify(_recorded(record.exc_info[1]))
        else:
            notify(f"{record.levelname.capitalize()} from {record.name}, line {record.lineno}.")


def _show_warning(_: object, category: type[Warning], file: str, line: int, *__: object) -> None:
    notify(f"{category.__name__} from {Path(file).name}, line {line}.")


def _recorded(error: BaseException | None) -> str:
    if error:
        faults.note("crash", error)
    what = "".join(" at ".join([e["error"], *e["at"][:1]]) for e in faults.described(error)[:1])
    return f"A fault in voicegame ({what}). To report it: voicegame doctor --report report.json"


def _dump_no_core(stack: ExitStack) -> None:
    """systemd would store the memory of a process that dies, with all that it has heard."""
    if sys.platform != "win32":
        import resource

        limits = resource.getrlimit(resource.RLIMIT_CORE)
        stack.callback(resource.setrlimit, resource.RLIMIT_CORE, limits)
        resource.setrlimit(resource.RLIMIT_CORE, (0, limits[1]))
