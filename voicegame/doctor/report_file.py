"""A report to pass on. It is made of figures and of our own words, and never of a finding's text,
which quotes what was heard, a family's own words and their folders."""

import json
import os
import platform
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import psutil

from voicegame import engines
from voicegame.audio import portaudio
from voicegame.doctor.device_names import without_names
from voicegame.doctor.devices import SIDES
from voicegame.doctor.findings import Finding
from voicegame.models.catalogue import entries
from voicegame.problem import Problem
from voicegame.storage import faults
from voicegame.storage.settings import Settings

_FORMAT = 1
_SETTINGS = ("engine", "lang", "speed", "voice_volume", "screen_reader", "car")


def check_writable(path: Path) -> None:
    """Fails before the checks, not after them."""
    there = os.access(path, os.F_OK)
    place = path if there else f"{path.parent}{os.sep}"
    if not os.access(place, os.W_OK) or (there and path.is_dir()):
        raise Problem(f"Cannot write {path}. Name a file in a folder that exists and is yours.")


def write(path: Path, settings: Settings, findings: Sequence[Finding]) -> None:
    report = {
        "format": _FORMAT,
        "written": datetime.now(UTC).isoformat(timespec="minutes"),
        "versions": dict(_versions()),
        "machine": _machine(),
        "models": _models(),
        "settings": {name: getattr(settings, name) for name in _SETTINGS},
        "devices": _devices(settings),
        "checks": [{"topic": f.topic, "grade": f.grade, **f.facts} for f in findings],
        "timings": {k: round(v, 3) for f in findings for k, v in f.seconds.items()},
        "faults": faults.latest(),
    }
    there = os.access(path, os.F_OK)
    try:
        path.write_text(json.dumps(report, indent=2) + "\n")
    except OSError as error:
        if not there:
            with suppress(OSError):
                path.unlink()
        raise Problem(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def _versions() -> Iterator[tuple[str, str]]:
    yield "voicegame", metadata.version("voicegame")
    yield "python", platform.python_version()
    for requirement in metadata.requires("voicegame") or ():
        name = re.split(r"[^\w.-]", requirement)[0]
        with suppress(metadata.PackageNotFoundError):
            yield name, metadata.version(name)
    with suppress(Problem):
        yield "portaudio", portaudio.library().get_portaudio_version()[1]


def _machine() -> dict[str, Any]:
    release = platform.mac_ver()[0] or platform.release()
    system = platform.system()
    with suppress(OSError):
        distribution = platform.freedesktop_os_release()
        system = f"{distribution['ID']} {distribution.get('VERSION_ID', '')} {system}"
    return {
        "system": system,
        "release": re.split(r"[^\d.]", release)[0],  # A kernel's may end in its builder's name.
        "processor": platform.machine(),
        "cores": os.cpu_count(),
        "memory_mb": psutil.virtual_memory().total // 1_000_000,
    }


def _models() -> list[str]:
    with suppress(OSError, Problem):
        return [name if name in entries() else "own" for name in engines.store().names()]
    return []


def _devices(settings: Settings) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {kind: [] for kind in SIDES}
    for kind, side in SIDES.items():
        in_use = None
        with suppress(Problem):
            in_use = portaudio.chosen(side, getattr(settings, kind))["index"]
        with suppress(Problem):
            found[kind] = [
                {
                    "name": without_names(name),
                    "host_api": portaudio.library().query_hostapis(about["hostapi"])["name"],
                    "channels": about[f"max_{side}_channels"],
                    "usual_rate": about["default_samplerate"],
                    "in_use": about["index"] == in_use,
                }
                for name, about in portaudio.devices(side).items()
            ]
    return found
