"""The models that can be downloaded."""

import hashlib
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from voicegame import folders
from voicegame.locales.language import Language

WHISPER, PARAKEET = "whisper-base", "parakeet-tdt-0.6b-v3"
_HUB = "https://huggingface.co"


class Engine(StrEnum):
    VOSK = "vosk"
    WHISPER = "whisper"
    PARAKEET = "parakeet"
    PIPER = "piper"

    def model_for(self, language: Language) -> str:
        speech = language.speech
        names = {Engine.VOSK: speech.vosk, Engine.PIPER: speech.piper, Engine.PARAKEET: PARAKEET}
        return names.get(self, WHISPER)


AUTO = "auto"
RECOGNISERS = (Engine.WHISPER, Engine.VOSK)
"""The best first. Parakeet is none by itself: it reads again what Whisper has followed."""
if TYPE_CHECKING:
    RecogniserChoice = str
else:
    RecogniserChoice = Literal[AUTO, *sorted(map(str, (*RECOGNISERS, Engine.PARAKEET)))]


@dataclass(frozen=True)
class Entry:
    name: str
    engine: Engine
    megabytes: int
    licence: str
    address: str
    sha256: Mapping[str, str]
    second_source: str = ""

    def sources(self) -> list[list[str]]:
        """For each host, where it may have the files. Whoever names a mirror wants no other asked.

        A mirror may keep only the main branch, and a commit may be squashed away. The checksums
        decide whether what the main branch has will do.
        """
        mirror = os.environ.get("HF_ENDPOINT", "").rstrip("/")
        on_main = re.sub(r"/resolve/[0-9a-f]{40}", "/resolve/main", self.address)
        hub = [f"{mirror or _HUB}/{address}" for address in dict.fromkeys([self.address, on_main])]
        return [hub, [self.second_source]] if self.second_source and not mirror else [hub]

    def wrong_files(self, folder: Path) -> list[str]:
        """Those that are missing or differ."""
        return [name for name in self.sha256 if not self.is_right(folder / name)]

    def is_right(self, file: Path) -> bool:
        return _sha256(file) == self.sha256[file.name]


def _sha256(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


@cache
def entries() -> dict[str, Entry]:
    listed = tomllib.loads((folders.shipped("models") / "catalogue.toml").read_text("utf-8"))
    return {name: Entry(name, Engine(row.pop("engine")), **row) for name, row in listed.items()}
