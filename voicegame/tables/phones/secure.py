"""What HTTPS needs, and the speaker's number. Both are kept, so a phone is set up only once."""

import secrets
import ssl
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from voicegame import native
from voicegame.problem import Problem
from voicegame.storage import private

_VALID = timedelta(days=820)
"""Apple's devices refuse a certificate that lasts over 825."""
_RENEWED_AFTER = timedelta(days=800)
_DIGITS = 8


def context(path: Path, hosts: Sequence[str]) -> ssl.SSLContext:
    """A new address keeps the certificate: a browser warns of it either way, but only once."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError):
        if time.time() - path.stat().st_mtime < _RENEWED_AFTER.total_seconds():
            tls.load_cert_chain(path, password="")
            return tls
    _keep(path, _certificate(hosts))
    tls.load_cert_chain(path)
    return tls


def speakers_number(path: Path) -> str:
    with suppress(OSError):
        if (kept := path.read_bytes().strip()).isdigit() and len(kept) == _DIGITS:
            return kept.decode()
    _keep(path, (number := str(secrets.randbelow(10**_DIGITS)).zfill(_DIGITS)).encode())
    return number


def _certificate(hosts: Sequence[str]) -> bytes:
    """Its authority's key is thrown away, so it can vouch for nothing else."""
    with native.loading("cryptography"):
        import trustme
    now = datetime.now(UTC)
    made = trustme.CA(organization_name="voicegame").issue_cert(
        *hosts,
        "localhost",
        common_name="voicegame",
        not_before=now - timedelta(days=1),
        not_after=now + _VALID,
        organization_name="voicegame",
    )
    return made.private_key_and_cert_chain_pem.bytes()


def _keep(path: Path, data: bytes) -> None:
    try:
        private.write(path, data)
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Make room, or allow it.") from error
