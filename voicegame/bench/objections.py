"""Keeps the answers that a table has objected to, as a folder that `bench` reads."""

import csv
import io
import os
import secrets
from collections.abc import Callable
from datetime import date
from pathlib import Path

from voicegame.audio import files
from voicegame.audio.samples import RATE
from voicegame.bench.corpus import MANIFEST, rows_of
from voicegame.host.views import Disputed, View
from voicegame.problem import Problem
from voicegame.rules.words import split
from voicegame.text_files import replace_file


class Objections:
    """A display. Players have numbers in it, and no names."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._folder, self._notify = folder, notify
        self._speakers: dict[str, int] = {}
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Problem(f"Cannot make {folder}: {error.strerror}. Choose another.") from error
        if not os.access(folder, os.W_OK):
            raise Problem(f"Cannot write in {folder}. Choose a folder that is yours.")
        self._rows()
        notify(f"The sound of each answer that is objected to is kept in {folder}.")

    def __call__(self, view: View) -> None:
        if isinstance(view, Disputed):
            try:
                self._keep(view)
            except (Problem, OSError) as trouble:
                self._notify(f"That answer was not kept. {trouble}")

    def _keep(self, view: Disputed) -> None:
        speaker = self._speakers.setdefault(view.answerer.name, len(self._speakers) + 1)
        row = {
            "path": f"{date.today()}-{secrets.token_hex(4)}.flac",
            "lang": view.lang,
            "text": " ".join(split(view.heard)),  # Words alone, so that no cell is a formula.
            "verdict": view.truth,
            "ruled": view.ruled,
            "source": "umpire" if view.by_an_umpire else "objection",
            "speaker": f"{date.today()} player {speaker}",
            "age": view.answerer.level,
        }
        rows, table = [*self._rows(), row], io.StringIO()
        columns = list(dict.fromkeys(column for each in rows for column in each))
        writer = csv.DictWriter(table, columns, delimiter="\t")
        writer.writeheader()
        writer.writerows(rows)
        files.write(self._folder / row["path"], view.sound, RATE)
        replace_file(self._folder / MANIFEST, table.getvalue().encode())

    def _rows(self) -> list[dict[str, str]]:
        """Read anew each time, since the family may have corrected them."""
        return rows_of(self._folder / MANIFEST) if (self._folder / MANIFEST).exists() else []
