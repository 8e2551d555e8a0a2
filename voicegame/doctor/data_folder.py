"""Whether games and settings can be kept."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from voicegame.doctor.findings import Finding, Grade
from voicegame.problem import Problem
from voicegame.storage import private
from voicegame.storage.database import Database

_TOPIC = "Data folder"
_ENOUGH_MB = 250
"""The cache of the host's sentences, usually on the same disk, grows to 200 MB."""


def check(folder: Path, database: Path) -> Iterator[Finding]:
    """A game goes on unsaved, so nothing here stops one."""
    elsewhere = "or set VOICEGAME_HOME to another folder."
    try:
        private.make_folder(folder)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
        free_mb = shutil.disk_usage(folder).free // 1_000_000
    except OSError as error:
        text = f"{folder} cannot be written to ({error.strerror}), so no game would be saved."
        yield Finding(Grade.WARNING, _TOPIC, text, f"Make room, allow writing, {elsewhere}")
        return
    text = f"{folder} can be written to, and has {free_mb:,} MB free."
    if free_mb < _ENOUGH_MB:
        yield Finding(Grade.WARNING, _TOPIC, text, f"Make room for {_ENOUGH_MB} MB, {elsewhere}")
    else:
        yield Finding(Grade.GOOD, _TOPIC, text)
    if database.exists():
        try:
            Database(database, None).run("UPDATE games SET turn = turn WHERE 0")
        except Problem as problem:
            yield Finding(Grade.WARNING, "Saved games", "No game would be saved.", str(problem))
