"""One try at getting the rest of a file over HTTP, and the ways in which that can fail."""

import math
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from pathlib import Path

import httpx2
from tqdm import tqdm

_BLOCK = 1 << 16
"""A cut loses the unfinished block, so a try that brings less than this brings nothing."""
_SILENCE_S = 10.0


class Failed(Exception):
    """Another try would end the same way. What has arrived may be good."""


class Absent(Failed):
    """The server has no such file for us."""


class Spoilt(Failed):
    """What has arrived is of no use."""


class Interrupted(Failed):
    """A fault that may pass. `wait_s` is how long the server asks to be left alone."""

    def __init__(self, cause: str, wait_s: int = 0) -> None:
        super().__init__(cause)
        self.wait_s = wait_s


class Unreachable(Interrupted):
    """No connection came about."""


def append_the_rest(url: str, path: Path, most_bytes: int) -> None:
    """An `OSError` is the disk's trouble."""
    with path.open("ab") as part, _response(url, part.tell()) as response:
        position, total = _span(response)
        if position > part.tell():
            raise Spoilt("the server sent the wrong part of the file")
        repeats = position < part.tell()
        with tqdm(
            desc=path.name, initial=position, total=total, unit="B", unit_scale=True, mininterval=1
        ) as bar:
            try:
                for block in response.iter_bytes(_BLOCK):
                    # A server that cannot resume sends again what we have.
                    part.write(block[part.tell() - position :])
                    position += len(block)
                    bar.update(len(block))
                    if position > most_bytes:
                        raise Spoilt("the file is far too large")
            except httpx2.TransportError as error:
                if repeats:
                    raise Interrupted(
                        "the connection broke, and the server cannot resume"
                    ) from error
                raise
        if total and position < total:
            raise Interrupted("the server sent only a part")


@contextmanager
def _response(url: str, start: int) -> Iterator[httpx2.Response]:
    # A place in a compressed stream is no place in the file.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    try:
        with _client() as client, client.stream("GET", url, headers=headers) as response:
            _check(response)
            yield response
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
        raise Failed(f"the address in HF_ENDPOINT cannot be used: {error}") from error
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
        if "certificate" in str(error).lower():
            cause = "the server's certificate is not trusted: check this computer's date and proxy"
            raise Failed(cause) from error
        raise Unreachable(f"the connection failed: {error}") from error
    except httpx2.TimeoutException as error:
        raise Interrupted("the server fell silent") from error
    except httpx2.TooManyRedirects as error:
        raise Failed("the server redirects in a circle") from error
    except httpx2.HTTPError as error:
        raise Interrupted("the connection failed") from error


def _client() -> httpx2.Client:
    """It heeds the variables that Hugging Face's own tools do."""
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "yes", "true"):
        raise Failed("HF_HUB_OFFLINE is set")
    seconds = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT") or str(_SILENCE_S)
    if not re.fullmatch(r"\d{1,9}(\.\d*)?", seconds) or not float(seconds):
        raise Failed("HF_HUB_DOWNLOAD_TIMEOUT must be a number of seconds")
    try:
        return httpx2.Client(follow_redirects=True, timeout=float(seconds))
    except (httpx2.InvalidURL, ImportError, ValueError) as error:
        raise Failed(f"the proxy's address cannot be used: {error}") from error
    except OSError as error:
        raise Failed(f"the certificates in SSL_CERT_FILE cannot be read: {error}") from error


def _check(response: httpx2.Response) -> None:
    status = response.status_code
    cause = f"the server answered {status}"
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise Interrupted(f"{cause}: too many requests", _wait_asked_for(response.headers))
    if status == HTTPStatus.REQUEST_TIMEOUT or response.is_server_error:
        raise Interrupted(cause, _wait_asked_for(response.headers))
    if status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
        raise Spoilt(cause)
    if not response.is_success:
        raise Absent(cause)
    if response.headers.get("Content-Type", "").startswith("text/html"):
        raise Failed("a web page came in place of the file: this network may want a login")


def _span(response: httpx2.Response) -> tuple[int, int | None]:
    """Where in the file the body starts, and the file's length if the server tells it."""
    if response.status_code == HTTPStatus.PARTIAL_CONTENT:
        if found := re.match(r"bytes (\d+)-\d+/(\d+)?", response.headers.get("Content-Range", "")):
            return int(found[1]), int(found[2]) if found[2] else None
        raise Spoilt("the server does not say which part of the file it sends")
    length = response.headers.get("Content-Length", "")
    return 0, int(length) if length.isdecimal() and not _is_compressed(response) else None


def _is_compressed(response: httpx2.Response) -> bool:
    return bool(response.headers.get("Content-Encoding", "identity") != "identity")


def _wait_asked_for(headers: httpx2.Headers) -> int:
    """Retry-After holds seconds or a date. Hugging Face says `t=SECONDS` in RateLimit instead."""
    if re.fullmatch(r"\d{1,9}", after := headers.get("Retry-After", "")):
        return int(after)
    with suppress(ValueError, OverflowError):
        return max(0, math.ceil(parsedate_to_datetime(after).timestamp() - time.time()))
    used_up = re.search(r"\br=0;\s*t=(\d{1,9})", headers.get("RateLimit", ""))
    return int(used_up[1]) if used_up else 0
