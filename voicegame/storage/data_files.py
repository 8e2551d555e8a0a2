"""Our files in the data folder, with the copies that people and editors make beside them."""

from fnmatch import fnmatch
from pathlib import Path

from voicegame import folders
from voicegame.text_files import UNFINISHED

_SIDE_FILES = ("-journal", "-wal", "-shm")


def databases() -> list[Path]:
    return [path for path in _like(folders.database()) if not path.name.endswith(_SIDE_FILES)]


def side_files() -> list[Path]:
    """SQLite's, of any of the databases."""
    return [path for path in _like(folders.database()) if path.name.endswith(_SIDE_FILES)]


def settings() -> list[Path]:
    return _like(folders.settings())


def guest_books() -> list[Path]:
    return _matching(f"{folders.guest_book().name}*")


def half_written() -> list[Path]:
    """Left by a power cut, by this release or an earlier one."""
    return _matching(f"{UNFINISHED}*", ".settings-[0-9]*")


def everything() -> list[Path]:
    others = _matching(f"{folders.faults().name}*", f"{folders.objections().name}*")
    others += _matching(folders.certificate().name, folders.speakers_number().name)
    return [*_like(folders.database()), *settings(), *guest_books(), *half_written(), *others]


def _like(path: Path) -> list[Path]:
    """Such as "settings.toml.bak", "settings (1).toml", "settings.old" or ".settings.toml.swp".
    The folder may be shared, so "settings-of-my-editor.toml" is not among them."""
    stem, suffix = path.stem, path.suffix
    labels = ("[ (]*", ".*", "[-_][0-9]*", "[-_]old*", "[-_]backup*", "[-_]copy*", "[-_]damaged*")
    renamed = (f"{stem}{ending}" for ending in (".bak", ".old", ".backup", ".damaged"))
    labelled = (f"{stem}{label}{suffix}*" for label in labels)
    return _matching(f"{path.name}*", f".{path.name}*", *labelled, *renamed)


def _matching(*patterns: str) -> list[Path]:
    try:
        files = sorted(path for path in folders.home().iterdir() if path.is_file())
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [path for path in files if any(fnmatch(path.name, pattern) for pattern in patterns)]
