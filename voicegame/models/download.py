"""Fetches a catalogue entry's files and checks them."""

import hashlib
from pathlib import Path

import requests
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from voicegame.models.catalogue import Entry
from voicegame.problem import Problem

_CONNECT_AND_READ_S = (10, 120)


def fetch(entry: Entry, folder: Path) -> None:
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console) as progress:
        for name in entry.sha256:
            causes = []
            for source in entry.sources():
                if not (cause := _failure(f"{source}/{name}", folder / name, entry, progress)):
                    break
                causes.append(cause)
            else:
                raise Problem(f"{entry.name} could not be downloaded ({causes[0]}).")


def _failure(url: str, path: Path, entry: Entry, progress: Progress) -> str | None:
    """Downloads one file, and says why if that failed."""
    digest = hashlib.sha256()
    try:
        with requests.get(url, stream=True, timeout=_CONNECT_AND_READ_S) as response:
            if not response.ok:
                return f"the server answered {response.status_code}"
            length = response.headers.get("content-length", "")
            bar = progress.add_task(path.name, total=int(length) if length.isdigit() else None)
            with path.open("wb") as file:
                for block in response.iter_content(1 << 16):
                    file.write(block)
                    digest.update(block)
                    progress.advance(bar, len(block))
                    if file.tell() > 2_000_000 * entry.megabytes:
                        return "the file is far too large"
    except requests.RequestException:
        return "the connection failed"
    return None if digest.hexdigest() == entry.sha256[path.name] else "its checksum is wrong"
