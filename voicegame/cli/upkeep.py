"""Brings what is stored into line with what may be kept, whichever release stored it."""

from contextlib import suppress

from voicegame import folders
from voicegame.cli import games
from voicegame.problem import Problem
from voicegame.speaking import scratch
from voicegame.storage import data_files, private
from voicegame.storage.database import Database
from voicegame.tables.phones.guest_book import GuestBook


def tidy() -> None:
    """What cannot be done now is tried again the next time. The command names the trouble."""
    with suppress(OSError):
        _shut_others_out()
    with suppress(OSError):
        _clear_the_former_cache()
    scratch.sweep()
    GuestBook(folders.guest_book()).expire()
    with suppress(OSError, Problem):
        if folders.database().exists():
            games.saves_in(Database(folders.database(), None)).trim_earlier()


def _shut_others_out() -> None:
    """A data folder that the user has chosen keeps its mode: it may be shared for other things."""
    ours = [folders.usual_home()] if folders.home() == folders.usual_home() else []
    for path in (*ours, folders.crash_dumps(), *data_files.everything()):
        private.restrict(path)


def _clear_the_former_cache() -> None:
    for line in folders.former_spoken_lines().glob("*.npy"):
        line.unlink(missing_ok=True)
    folders.former_spoken_lines().rmdir()
