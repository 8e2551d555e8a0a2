"""Fetches a catalogue entry's files and checks them. What has arrived is kept, to go on from."""

import io
import logging
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import constants
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.file_download import http_get
from tqdm import tqdm

from voicegame.models.catalogue import Entry
from voicegame.problem import Problem

_MOST_RESTARTS = 5
_AS_STORED = {"Accept-Encoding": "identity"}
"""A place in a compressed stream is no place in the file."""

constants.DOWNLOAD_CHUNK_SIZE = 1 << 16  # A cut loses the unfinished chunk, by default of 10 MB.
logging.getLogger("huggingface_hub").setLevel(logging.ERROR)


class _Failed(Exception):
    """What has arrived may be good."""


class _Spoilt(_Failed):
    """What has arrived is of no use."""


class _Part(io.BufferedWriter):
    """Ends a download that would never end by itself."""

    def __init__(self, path: Path, most_bytes: int) -> None:
        super().__init__(io.FileIO(path, "a"))
        self._most_bytes, self._restarts = most_bytes, 0

    def write(self, block: Any, /) -> int:
        if self.tell() > self._most_bytes:
            raise _Spoilt("the file is far too large")
        return super().write(block)

    def truncate(self, size: int | None = None, /) -> int:
        self._restarts += 1
        if self._restarts > _MOST_RESTARTS:
            raise _Failed("the connection keeps breaking, and the server cannot resume")
        return super().truncate(size)


def fetch(entry: Entry, folder: Path) -> None:
    for name in entry.wrong_files(folder):
        causes = []
        for source in entry.sources():
            try:
                _fetch_file(f"{source}/{name}", folder / name, entry)
                break
            except _Failed as failure:
                causes.append(failure)
        else:
            kept = sum(path.stat().st_size for path in folder.iterdir()) // 10**6
            raise Problem(
                f"{entry.name} could not be downloaded ({causes[0]})."
                + (f" The next try goes on from {kept} MB." if kept else "")
            )


def _fetch_file(url: str, path: Path, entry: Entry) -> None:
    from_an_earlier_try = path.exists()
    try:
        _append_the_rest(url, path, 2_000_000 * entry.megabytes)
        if not entry.is_right(path):
            raise _Spoilt("its checksum is wrong")
    except _Spoilt:
        path.unlink()
        if not from_an_earlier_try:
            raise
        _fetch_file(url, path, entry)  # A power cut may have damaged that part.
    finally:
        if path.exists() and not path.stat().st_size:
            path.unlink()


def _append_the_rest(url: str, path: Path, most_bytes: int) -> None:
    try:
        with _Part(path, most_bytes) as part:
            bar: Any = partial(tqdm, mininterval=1)
            http_get(
                url,
                part,
                resume_size=part.tell(),
                headers=_AS_STORED,
                displayed_filename=path.name,
                tqdm_class=bar,
            )
    except HfHubHTTPError as error:
        status = error.response.status_code
        kind = _Spoilt if status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE else _Failed
        raise kind(f"the server answered {status}") from error
    except OfflineModeIsEnabled as error:
        raise _Failed("HF_HUB_OFFLINE is set") from error
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, ImportError, ValueError) as error:
        raise _Failed(f"HF_ENDPOINT or the proxy's address cannot be used: {error}") from error
    except (httpx2.HTTPError, RecursionError) as error:  # Each retry is one call deeper.
        raise _Failed("the connection failed") from error
    except OSError as error:
        if error.errno:
            raise  # That is the disk's trouble.
        raise _Spoilt("its length is wrong") from error
