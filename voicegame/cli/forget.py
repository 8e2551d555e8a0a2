"""voicegame forget"""

import sys
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Annotated

import typer

from voicegame import folders
from voicegame.cli import games, upkeep
from voicegame.games.registry import GAMES
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.storage import data_files, in_use
from voicegame.storage.forgetting import databases, settings
from voicegame.storage.forgetting.names import Names, in_json, meant_by
from voicegame.storage.settings import template
from voicegame.tables.phones.guest_book import GuestBook
from voicegame.text_files import printable, typed_lines

_AGREED = ("y", "yes", "j", "ja")


def forget(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="In any letter case.")
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Forget every player.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Take a player, or everyone, out of all that is stored."""
    if bool(names) == everyone:
        raise typer.BadParameter("name the players, or give --all, but not both.")
    try:
        stored = _stored_names()
        chosen = stored if everyone else _find(names or (), stored)
        who = "everyone" if everyone else ", ".join(sorted(chosen))
        if not yes:
            _ask(who)
        with in_use.alone(folders.home()):
            _erase(Names(chosen, stored, everyone))
    except OSError as error:
        raise Problem(
            f"Cannot change {error.filename or folders.home()}: {error.strerror}. "
            "Make room or allow writing, and run this again."
        ) from error
    print(printable(f"Forgot {who}."))


def _stored_names() -> set[str]:
    from voicegame.bench import objections

    loose = (*data_files.guest_books(), *data_files.half_written())
    return {
        *(name for path in loose for name in in_json(path.read_bytes())),
        *databases.stored_names(),
        *settings.stored_names(),
        *objections.stored_names(),
    }


def _find(given: Sequence[str], stored: Collection[str]) -> set[str]:
    """All of them or none, so that a slip of the finger does not go unnoticed."""
    for name in given:
        if not meant_by(name, stored):
            near = [f' Did you mean "{n}"?' for n in get_close_matches(name.title(), stored, 1)]
            raise Problem(
                f'No player called "{name}" is stored in {folders.home()}.{"".join(near)} '
                "Nothing was changed. To see who has played: voicegame stats"
            )
    return {meant for name in given for meant in meant_by(name, stored)}


def _ask(who: str) -> None:
    question = f"Forget {who}, with their records and settings? It cannot be undone. [y/N]"
    print(printable(question), end=" ", file=sys.stderr, flush=True)
    if not (replies := next(typed_lines(0), None) if sys.stdin else None):
        notify("")
        raise Problem("No answer came, so nothing was changed. Run it in a terminal, or add --yes.")
    if replies[0].lower() not in _AGREED:
        raise Problem("Nothing was changed.")


def _erase(names: Names) -> None:
    from voicegame.bench import objections

    upkeep.tidy()
    objections.forget(names, notify)
    settings.forget(names, template(games.OPTIONS), notify)
    for path in data_files.guest_books():
        GuestBook(path).forget(names)
    for path in data_files.half_written():
        path.unlink()
    databases.forget(names, {name: game.saves for name, game in GAMES.items()}, notify)
