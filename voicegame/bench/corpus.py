"""A folder of recordings with a manifest, and its split into parts."""

import csv
import hashlib
import io
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from voicegame.problem import Problem
from voicegame.rules.fouls import Verdict
from voicegame.text_files import read_text

MANIFEST = "manifest.tsv"
_DOMINANT_SHARE = 0.1
_DOMINANT_TIMES_THE_MEAN = 3
"""A voice with more of a folder's clips than both is split by clip, or one part would be it."""


class Part(StrEnum):
    TRAIN = "train"
    TUNE = "tune"
    HELD_OUT = "held-out"


@dataclass(frozen=True)
class Clip:
    path: Path
    lang: str
    text: str
    speaker: str
    source: str
    child: bool
    near_miss: bool
    part: Part
    verdict: Verdict | None = None
    """Where it is given, it goes before the text."""


def read_manifest(folder: Path) -> list[Clip]:
    rows = rows_of(folder / MANIFEST)
    voices = Counter(row.get("speaker", "") for row in rows)
    dominant = len(rows) * max(_DOMINANT_SHARE, _DOMINANT_TIMES_THE_MEAN / max(1, len(voices)))
    clips = []
    for row in rows:
        speaker = row.get("speaker", "")
        by_clip = not speaker or voices[speaker] > dominant
        clips.append(
            Clip(
                path=folder / row["path"].replace("\\", "/"),
                lang=row["lang"].lower(),
                text=row["text"],
                speaker=speaker,
                source=row.get("source", ""),
                child=row.get("age", "").lower() == "child",
                near_miss=row.get("pick", "").lower() == "near",
                part=_part(row["path"] if by_clip else speaker, row.get("licence", "")),
                verdict=Verdict(row["verdict"].lower()) if row.get("verdict") else None,
            )
        )
    return clips


def _part(key: str, licence: str) -> Part:
    # Salted, because a corpus may itself have been cut from a larger one by a plain hash.
    lot = hashlib.sha256(f"part {key}".encode()).digest()[0] / 256
    if lot >= 0.65:
        return Part.HELD_OUT
    # Weights trained on share-alike recordings might have to carry their licence.
    return Part.TUNE if lot >= 0.5 or "-SA" in licence else Part.TRAIN


def rows_of(manifest: Path) -> list[dict[str, str]]:
    needed = ("path", "lang", "text")
    text = read_text(manifest)
    for delimiter in "\t;,":
        try:
            table = csv.reader(io.StringIO(text), delimiter=delimiter)
            lines = [(table.line_num, [cell.strip() for cell in cells]) for cells in table]
        except csv.Error:
            continue
        for place, (_, cells) in enumerate(lines):
            names = [cell.lower() for cell in cells]
            if all(name in names for name in needed):
                body = [line for line in lines[place + 1 :] if any(line[1]) and line[1] != cells]
                return [_row(manifest, number, names, values) for number, values in body]
    raise Problem(f"{manifest} has no headings. It needs the columns {', '.join(needed)}.")


def _row(manifest: Path, number: int, names: list[str], cells: list[str]) -> dict[str, str]:
    row = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
    if not (row["path"] and row["lang"] and (row["text"] or row.get("verdict"))):
        raise Problem(f"{manifest}, line {number}: fill in path, lang and text, or delete it.")
    if row.get("verdict", "").lower() not in ("", *Verdict):
        raise Problem(f"{manifest}, line {number}: write one of {', '.join(Verdict)} as verdict.")
    return row
