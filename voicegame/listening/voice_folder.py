"""Learns the players' voices from recordings, for judging at a table without playing there."""

import unicodedata
from collections.abc import Callable
from pathlib import Path

import numpy as np

from voicegame.audio import files
from voicegame.audio.samples import Samples, ticks
from voicegame.listening.levels import frames
from voicegame.listening.spotter import Spotter
from voicegame.listening.voice_detector import FRAME
from voicegame.listening.voices import Voices
from voicegame.problem import Problem

MOST_PLAYERS = 50
_ENOUGH = ticks(60)
"""Of one player's recordings. The rest is not read."""


def read(folder: Path, answerer: str, notify: Callable[[str], None]) -> tuple[Voices, str]:
    """The voices, and the answerer's name as its folder spells it."""
    try:
        players = {path.name: path for path in _visible(folder) if path.is_dir()}
        if not 0 < len(players) <= MOST_PLAYERS:
            raise Problem(
                f"{folder} must hold a folder of recordings for each player, "
                f"1 to {MOST_PLAYERS} of them. It holds {len(players)}."
            )
        alike = [name for name in players if _plain(name) == _plain(answerer)]
        if not alike:
            raise Problem(f"{folder} has no {answerer!r}. Choose from: {', '.join(players)}.")
        voices = Voices()
        for name, own in players.items():
            _learn(voices, name, own, notify)
            if not voices.knows(name):
                notify(f"{own} has too little speech to know the voice by. Add a few seconds.")
    except OSError as error:
        raise Problem(f"Cannot open {error.filename}: {error.strerror}. Check its name.") from error
    return voices, answerer if answerer in players else alike[0]


def speech_in(sound: Samples) -> Samples:
    """Without the quiet and the noise around and between its words."""
    spotter, parts = Spotter(), frames(np.pad(sound - sound.mean(), 2 * FRAME))
    voiced = np.array([spotter.hear(frame).speech > 0.5 for frame in parts])
    return np.ravel(parts[voiced | np.roll(voiced, -1) | np.roll(voiced, -2)])


def _learn(voices: Voices, name: str, folder: Path, notify: Callable[[str], None]) -> None:
    left = _ENOUGH
    for path in _visible(folder):
        try:
            sound = files.read(path)[:left]
        except Problem as problem:
            notify(f"{problem} It is left out.")
            continue
        voices.learn(name, speech_in(sound))
        if not (left := left - len(sound)):
            return


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))


def _plain(name: str) -> str:
    """A Mac stores "ö" as two characters."""
    return unicodedata.normalize("NFC", name).strip().lower()
