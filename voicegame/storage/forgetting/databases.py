"""Takes players out of the database, its copies and their side files."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from voicegame.storage import data_files, private
from voicegame.storage.database import Damaged, Database
from voicegame.storage.forgetting import names as written
from voicegame.storage.forgetting import saves
from voicegame.storage.forgetting.names import Names
from voicegame.storage.games import SavedGames, SaveFormat


def stored_names() -> Iterator[str]:
    """Also those that are left only in free space. A file that cannot be looked into, and so
    could not be changed, raises Problem."""
    for path in (*data_files.side_files(), *data_files.databases()):
        yield from written.in_json(path.read_bytes())
    for path in data_files.databases():
        with suppress(Damaged):  # In the file itself, a page may end within a name.
            for (save,) in Database(path, None).run("SELECT CAST(state AS BLOB) FROM games") or ():
                yield from written.in_json(save)


def forget(names: Names, formats: Mapping[str, SaveFormat], notify: Callable[[str], None]) -> None:
    for path in data_files.databases():
        try:
            SavedGames(Database(path, None), formats, notify).rewrite(
                lambda saved: saves.without(saved, names, formats[saved.game].retention),
                lambda unreadable: None if names.everyone else names.blotted(unreadable),
            )
        except Damaged:
            _out_of_the_unreadable(path, names, notify)
    for path in data_files.side_files():  # Those of a sound database are gone or empty by now.
        if not path.name.endswith("-shm") and path.stat().st_size:
            _out_of_the_unreadable(path, names, notify)


def _out_of_the_unreadable(path: Path, names: Names, notify: Callable[[str], None]) -> None:
    if names.everyone:
        path.unlink()
    elif (blotted := names.blotted(data := path.read_bytes())) != data:
        private.write(path, blotted)
        notify(
            f"{path} is damaged, so only the name has been overwritten in it. "
            "Delete it, unless you want to have it repaired."
        )
