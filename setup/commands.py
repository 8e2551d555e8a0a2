"""Running other programs and talking to the user. Standard output is left to the game."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path


class Failure(Exception):
    """Its text names the cause and the way out."""


class WrongPython(Failure):
    """Another Python may do better."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path) -> int:
    """The user sees what it prints."""
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode


def ask(*command: str | Path) -> subprocess.CompletedProcess[str]:
    """Keeps what it prints. A program that cannot be started fails like any other."""
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        return subprocess.CompletedProcess(command, 127, "", str(error))


def last_words(done: subprocess.CompletedProcess[str]) -> str:
    lines = (done.stderr.strip() or done.stdout.strip()).splitlines()
    return lines[-1].strip() if lines else f"it ended with status {done.returncode}"
