"""The set-up behind ./play, play.cmd and ./check: python setup/prepare.py play|check

It does nothing if it was done for these pins in this place. This folder uses only the standard
library and runs on Python 3.8, so that a Python too old for the game can still find a newer one.
"""

from __future__ import annotations

import hashlib
import signal
import sys
from pathlib import Path

import debian
import pythons
from commands import Failure, WrongPython, run, say
from environment import Environment
from packages import NoWheel

INTERRUPTED = 130


def set_up(root: Path, purpose: str) -> None:
    venv, state, stamp = Environment(root), _state(root), f"ready-to-{purpose}"
    if venv.stamped(stamp, state):
        return
    try:
        with venv.locked():
            if venv.stamped(stamp, state):  # By the set-up that we waited for.
                return
            if sys.platform == "linux":
                debian.install_what_is_missing(checking=purpose == "check")
            if not venv.stamped("ready-to-check", state):  # Those pins include the game's.
                _build(venv, root / "setup" / f"{purpose}.txt")
            venv.stamp(stamp, state)
    except (Failure, OSError) as error:
        failure = error if isinstance(error, Failure) else _cannot_write(root, error)
        if purpose != "play" or not venv.starts_the_game():
            raise failure from error
        say(f"{failure}\nGoing on with the packages from before. The next start tries again.")
        return
    if purpose == "play":
        _download_models(venv)


def _state(root: Path) -> str:
    """What an environment depends on. The settings of the tools are no part of that."""
    project = (root / "pyproject.toml").read_bytes().partition(b"\n[tool.")[0]
    pins = [(root / "setup" / name).read_bytes() for name in ("play.txt", "check.txt")]
    return hashlib.sha256(b"\0".join([bytes(root), project, *pins])).hexdigest()


def _build(venv: Environment, pins: Path) -> None:
    """With the first Python that works."""
    say(f"Installing voicegame into {venv.folder}. This takes a minute or two, once.")
    unfit, defects, another_cause = [], [], False
    for python in pythons.found(venv.python):
        title = f"{python.name} ({python.system}) at {python.path}"
        if defect := python.defect():
            unfit.append(python)
            defects.append(f"{title} will not do. {defect}")
            continue
        say(f"Trying {title}.")
        try:
            return venv.build(python.path, pins)
        except WrongPython as failure:
            say(f"{python.name} will not do. {failure}")
            unfit.append(python)
            another_cause |= python.is_usual and not isinstance(failure, NoWheel)
    way_out = "Mend what is named above, then run this again."
    way_out = way_out if another_cause else pythons.advice(unfit)
    raise Failure("\n".join([*defects, f"No Python here could set up voicegame. {way_out}"]))


def _cannot_write(root: Path, error: OSError) -> Failure:
    return Failure(
        f"Cannot set up in {root}: {error}. Close any game that runs from this folder, make room, "
        "or move the folder to where you may write."
    )


def _download_models(venv: Environment) -> None:
    if status := run(venv.python, "-P", "-m", "voicegame", "models", "download"):
        if status == INTERRUPTED:
            raise KeyboardInterrupt
        say("Going on without that. A game will try again.")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        set_up(Path(__file__).absolute().parent.parent, sys.argv[1])
    except Failure as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        say("Set-up was stopped. It goes on the next time.")
        sys.exit(INTERRUPTED)
