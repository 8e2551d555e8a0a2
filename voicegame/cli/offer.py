"""Offers Parakeet before a spoken game, once, on a machine that can run it."""

import shutil

import typer

from voicegame import engines
from voicegame.locales.language import Language
from voicegame.models.catalogue import AUTO, PARAKEET, entries
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.tables.keys import at_a_terminal

_ON_THE_DISK_GB = 3.3
_SPARE_GB = 1
_LATER = f"To get it later: voicegame models download {PARAKEET}"


def parakeet(choice: str, language: Language) -> None:
    """Without it the game goes on. A no, and a download that has failed, are remembered."""
    store = engines.store()
    if choice != AUTO or store.noted(PARAKEET, "download"):
        return
    if not engines.would_gain_by_parakeet(language):
        return
    if shutil.disk_usage(store.root).free < (_ON_THE_DISK_GB + _SPARE_GB) * 1e9:
        decline()
        notify(f"The disk is too full for Parakeet, which takes {_ON_THE_DISK_GB} GB. {_LATER}")
        return
    notify(
        "This computer can run Parakeet, which finds many more of the fouls in lively talk. "
        f"It is a download of {entries()[PARAKEET].megabytes / 1000:.1f} GB, once. "
        "To play without it, use --engine whisper."
    )
    if at_a_terminal() and not _agrees():
        decline()
        notify(_LATER)
        return
    try:
        engines.download(PARAKEET)
    except Problem as problem:
        notify(f"Playing without Parakeet. {problem}")


def decline() -> None:
    engines.store().note(PARAKEET, "download", "It is not wanted.")


def _agrees() -> bool:
    try:
        return typer.prompt("Download it now? (y/n)", "y", err=True).lower()[:1] in "yj"
    except typer.Abort:
        raise KeyboardInterrupt from None
