"""The models that can be downloaded."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from voicegame import folders

WHISPER = "whisper-base"


class Kind(StrEnum):
    VOSK = "vosk"
    WHISPER = "whisper"
    PIPER = "piper"


@dataclass(frozen=True)
class Entry:
    name: str
    kind: Kind
    megabytes: int
    licence: str
    address: str
    sha256: Mapping[str, str]
    second_source: str = ""

    def sources(self) -> list[str]:
        """Where the files are. Whoever names a mirror wants no other host asked."""
        if mirror := os.environ.get("HF_ENDPOINT"):
            return [f"{mirror.rstrip('/')}/{self.address}"]
        return [f"https://huggingface.co/{self.address}", *filter(None, [self.second_source])]


@cache
def entries() -> dict[str, Entry]:
    listed = tomllib.loads((folders.shipped("models") / "catalogue.toml").read_text("utf-8"))
    return {name: Entry(name, Kind(row.pop("kind")), **row) for name, row in listed.items()}
