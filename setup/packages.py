"""Installs the pinned packages with pip, and finds the cause when that fails."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from subprocess import CompletedProcess

from commands import Failure, WrongPython, ask, last_words

SOURCE_ONLY = ("srt",)
"""Pure Python, published without a wheel. Any other source would need a compiler, and hours."""
MAKE_ROOM = "Make 1 GB of room, here and for temporary files, then run this again."

_MISSING = re.compile(r"No matching distribution found for ([\w.-]+)(?:==([\w.!+]+))?")
_DISK = re.compile(r"No space left|not enough space|Disk quota exceeded")
_CERTIFICATE = re.compile(r"CERTIFICATE_VERIFY_FAILED|certificate verify failed")
_CONNECTION = re.compile(
    r"Connection\w*Error|Connection (broken|reset|aborted)|ProtocolError|ProxyError|IncompleteRead"
    r"|Timeout(Error)?\b|Max retries exceeded|HTTP error (408|429|5\d\d)|too many \d+ error"
    r"|incomplete-download|connection-(failed|timeout)"
    r"|DO NOT MATCH THE HASHES|Wheel .* is invalid"  # Older pips miss that a file was cut short.
)


class NoWheel(WrongPython):
    """The package is there, but not for this Python on this system."""


def install(python: Path, pins: Path, project: Path, scratch: Path) -> None:
    lines = pins.read_text("utf-8").splitlines()
    if sys.platform != "darwin":
        # These pins are for macOS. pip 24.2 crashes on comparing a kernel like 6.1.0-13-amd64.
        lines = [line for line in lines if "platform_release" not in line]
    names = {line.partition("==")[0] for line in lines if re.match(r"[\w.-]+==", line)}
    wheels_only = [f"--only-binary {name}" for name in sorted(names.difference(SOURCE_ONLY))]
    (wanted := scratch / "pins.txt").write_text("\n".join(wheels_only + lines), "utf-8")
    for what in (("-r", wanted), ("-e", project)):
        if (done := _pip(python, *what)).returncode:
            raise _cause(done, python, scratch)


def _pip(python: Path, *what: str | Path) -> CompletedProcess[str]:
    quietly = ("--quiet", "--no-input", "--disable-pip-version-check")
    return ask(python, "-I", "-m", "pip", "install", "--no-deps", *quietly, *what)


def _cause(done: CompletedProcess[str], python: Path, scratch: Path) -> Failure:
    errors = re.sub(r"(?m)^\s*WARNING.*\n", "", done.stderr).strip()
    if _DISK.search(errors):
        return Failure(f"The disk is full. {MAKE_ROOM}")
    if missing := _MISSING.search(errors):
        return _why_missing(missing[1], missing[2] or "", python, scratch / "pip.log")
    if _CONNECTION.search(errors):
        return _no_connection(errors)
    return WrongPython("\n".join(["pip failed:", *(errors or last_words(done)).splitlines()[-12:]]))


def _why_missing(name: str, version: str, python: Path, log: Path) -> Failure:
    """pip says the same whether no file fits or no server answers. Only its log tells which, and
    that is kept for this one package alone: for all of them it has 40 MB."""
    pin = f"{name}=={version}" if version else name
    wheel = () if name in SOURCE_ONLY else ("--only-binary", name)
    if not _pip(python, "--dry-run", "--retries", "0", "--log", log, *wheel, pin).returncode:
        return _no_connection("")  # It is back already.
    logged, spelt = log.read_text("utf-8", "replace"), re.sub("[-_.]+", "[-_.]+", name)
    if re.search(rf"(?i)[/\\]{spelt}-{re.escape(version)}(-|\.tar|\.zip)", logged):
        return NoWheel(f"{name} {version} has no wheel (a ready-made build) for it.")
    if unanswered := re.search(r"Could not fetch URL \S+: (?!404)(.*)", logged):
        return _no_connection(unanswered[1])
    return WrongPython(
        f"The package index has no {pin}. If pip is set to use a mirror, check that: "
        "python3 -m pip config list"
    )


def _no_connection(detail: str) -> Failure:
    if _CERTIFICATE.search(detail):
        return Failure(
            "The package index's certificate is not trusted. Check this computer's date and "
            "proxy, then run this again."
        )
    if status := re.search(r"(?:^|HTTP error |too many )([45]\d\d)\b", detail):
        return Failure(
            f"The package index answered {status[1]}. Run this again later, or check pip's "
            "mirror and proxy."
        )
    return Failure("The packages could not be fetched. Check the connection, then run this again.")
