"""Writes beside a trained model what made it."""

import hashlib
import json
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def recorded(model: Path, seed: int, speech: Path, folders: Iterable[str]) -> Iterator[None]:
    """Around a run that writes `model` and learns from these `folders` of `speech`. The code and
    the data are noted before it, since work on them goes on meanwhile."""
    describe = ["git", "describe", "--always", "--abbrev=40", "--dirty", "--exclude=*"]
    origin = {
        "commit": subprocess.check_output(describe, cwd=Path(__file__).parent, text=True).strip(),
        "seed": seed,
        "manifests": {name: _sha256(speech / name / "manifest.tsv") for name in sorted(folders)},
    }
    yield
    text = json.dumps(origin | {"sha256": _sha256(model)}, indent=2)
    model.with_suffix(".origin.json").write_text(f"{text}\n")


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
