"""Fetches a catalogue entry's files and checks them. What has arrived is kept, to go on from."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from time import sleep

from voicegame.models.catalogue import Entry
from voicegame.models.transfer import (
    Absent,
    Failed,
    Interrupted,
    Spoilt,
    Unreachable,
    append_the_rest,
)
from voicegame.notices import notify
from voicegame.problem import Problem

_PAUSES_S = (1, 2, 4, 8, 15)
"""Between tries that bring nothing. After the last we give up."""
_PAUSES_WHEN_OFFLINE = 2
"""With a server that has never answered, the players should not be kept waiting."""
_MOST_WAITING_S = 60
"""In all, while nothing arrives, however long the server asks for."""


def fetch(entry: Entry, folder: Path) -> None:
    for name in entry.wrong_files(folder):
        causes = []
        for addresses in entry.sources():
            try:
                _fetch_from_a_host(addresses, folder / name, entry)
                break
            except Failed as failure:
                causes.append(failure)
        else:
            kept = sum(path.stat().st_size for path in folder.iterdir()) // 10**6
            raise Problem(
                f"{entry.name} could not be downloaded ({causes[0]})."
                + (f" The next try goes on from {kept} MB." if kept else "")
            )


def _fetch_from_a_host(addresses: Sequence[str], path: Path, entry: Entry) -> None:
    """From the first address that has the file."""
    first, *others = addresses
    try:
        _fetch_file(f"{first}/{path.name}", path, entry)
    except Absent:
        if not others:
            raise
        _fetch_from_a_host(others, path, entry)


def _fetch_file(url: str, path: Path, entry: Entry) -> None:
    from_an_earlier_try = path.exists()
    try:
        _keep_trying(lambda: append_the_rest(url, path, 2_000_000 * entry.megabytes), path)
        if not entry.is_right(path):
            raise Spoilt("its checksum is wrong: the server has another file than the one we know")
    except Spoilt:
        path.unlink()
        if not from_an_earlier_try:
            raise
        _fetch_file(url, path, entry)  # A power cut may have damaged that part.
    finally:
        if path.exists() and not path.stat().st_size:
            path.unlink()


def _keep_trying(append: Callable[[], None], path: Path) -> None:
    """For as long as the file grows, and then a little longer."""
    path.touch()
    pauses: list[int] = []
    answered = False
    while True:
        size = path.stat().st_size
        try:
            return append()
        except Interrupted as fault:
            answered = answered or not isinstance(fault, Unreachable)
            if path.stat().st_size > size:
                pauses.clear()
            if len(pauses) == (len(_PAUSES_S) if answered else _PAUSES_WHEN_OFFLINE):
                raise
            pauses.append(max(_PAUSES_S[len(pauses)], fault.wait_s))
            if sum(pauses) > _MOST_WAITING_S:
                later = f"; try again in {math.ceil(pauses[-1] / 60)} min"
                raise Failed(f"{fault}{later}") from fault
            notify(f"{path.name}: {fault}. Trying again in {pauses[-1]} s.")
            sleep(pauses[-1])
