"""Puts a clip into a room and into noise."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, convolve, rms, silence, ticks
from voicegame.problem import Problem

NAMES = ("quiet", "kitchen", "car", "babble")
LEAD = ticks(2)
"""The scene's noise before the question ends, and after the clip."""


@dataclass(frozen=True)
class Scene:
    name: str
    room: Samples | None = None
    noise: Samples | None = None
    snr_db: float = 10

    def around(self, clip: Samples, rng: Generator) -> Samples:
        """LEAD samples of the scene, the clip in it, and the scene until any turn has ended."""
        wet = clip if self.room is None else in_the_room(clip, self.room)
        sound = np.concatenate([silence(LEAD), wet, silence(3 * LEAD)])
        if self.noise is None:
            return sound
        noise = np.resize(np.roll(self.noise, rng.integers(len(self.noise))), len(sound))
        # Levels compare the RMS of whole clips: the speech and the noise that lies under it.
        level = rms(wet[: len(clip)]) / rms(noise[LEAD : LEAD + len(clip)])
        mix = sound + noise * level * 10 ** (-self.snr_db / 20)
        return np.asarray(mix / max(1, np.abs(mix).max()), np.float32)


def in_the_room(sound: Samples, room: Samples) -> Samples:
    """As loud as before, and no later: the room's direct sound is moved to its start."""
    direct = int(np.argmax(np.abs(room) > 0.5 * np.abs(room).max()))
    wet = convolve(sound, room)[direct:]
    return wet * (rms(sound) / (rms(wet[: len(sound)]) + 1e-9))


def rumble(seconds: float, rng: Generator) -> Samples:
    """A car: brown noise through a low-pass at 500 Hz, and an engine that speeds up and slows."""
    count = ticks(seconds)
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 30)
    road = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) / hertz / np.hypot(1, hertz / 500))
    phase = 2 * np.pi * np.cumsum(70 + 15 * np.sin(np.arange(len(road)) / RATE / 3)) / RATE
    engine = sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 5))
    return np.asarray(0.05 * (road / road.std() + 0.5 * engine), np.float32)


def load(name: str, surroundings: Path, room: str = "kitchen") -> Scene:
    """`surroundings` holds the folders `rooms` and `noise`."""

    def recording(relative: str) -> Samples:
        if not (surroundings / relative).is_file():
            raise Problem(f"The {name} scene needs {surroundings / relative}.")
        return files.read(surroundings / relative)

    if name == "kitchen":
        return Scene(name, recording(f"rooms/{room}.flac"), recording("noise/dishes.flac"))
    if name == "car":
        return Scene(name, noise=rumble(30, np.random.default_rng(0)), snr_db=0)
    if name == "babble":
        return Scene(name, noise=recording("noise/babble.flac"))
    return Scene(name)
