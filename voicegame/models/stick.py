"""Carries models to a computer with no internet: a zip for each, so that half a copy shows."""

import errno
import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from voicegame.models.catalogue import Engine, entries
from voicegame.problem import Problem

_ENDING = ".voicegame.zip"
_OWN = re.compile(r"own-(whisper|(vosk|piper)-\w+)")


def can_carry(name: str) -> bool:
    return name in entries() or bool(_OWN.fullmatch(name))


def write(model: Path, folder: Path) -> Path:
    """The zip appears whole or not at all. What is converted from the model is left out."""
    if damaged := wrong_file(model.name, model):
        raise Problem(
            f"{model.name} is damaged ({damaged} has the wrong checksum), so it is left out. "
            f"Remove it and get it again: voicegame models remove {model.name}"
        )
    files = [
        path
        for path in sorted(model.rglob("*"))
        if path.is_file() and not path.relative_to(model).parts[0].startswith("converted-")
    ]
    target, unfinished = folder / f"{model.name}{_ENDING}", folder / f"{model.name}.unfinished"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
                for path in files:
                    archive.write(path, path.relative_to(model.parent))
            file.flush()
            os.fsync(file.fileno())  # People pull a stick as soon as we say that it is done.
        return unfinished.replace(target)
    except OSError as error:
        megabytes = 1 + sum(path.stat().st_size for path in files) // 10**6
        advice = {
            errno.ENOSPC: f"It needs {megabytes} MB: make room, or take a larger stick.",
            errno.EROFS: "Unlock the stick, or take another.",
        }.get(error.errno or 0, "Name a folder that you can write to.")
        raise Problem(
            f"Cannot write {model.name} to {folder}: {error.strerror or error}. {advice}"
        ) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def zips_in(source: Path) -> list[Path]:
    """What `write` left in a folder, or one level down. `source` may also be one such zip."""
    if source.name.endswith(_ENDING):
        return [source]
    return sorted(source.glob(f"[!.]*{_ENDING}")) or sorted(source.glob(f"[!.]*/[!.]*{_ENDING}"))


def name_of(archive: Path) -> str:
    if not can_carry(name := archive.name.removesuffix(_ENDING)):
        raise Problem(
            f"{archive} is named after no model that this version knows. "
            "Give it back its name, or update voicegame."
        )
    return name


def wrong_file(name: str, model: Path) -> str | None:
    """A file that differs from the catalogue. Of Vosk, that knows only the zip as published."""
    if not (entry := entries().get(name)) or entry.engine is Engine.VOSK:
        return None
    return next(iter(entry.wrong_files(model)), None)
