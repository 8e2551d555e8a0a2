"""Reads a file that a long run has written piece by piece, as far as it got."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any


def pickles_in(path: Path) -> Iterator[Any]:
    with path.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(file)
