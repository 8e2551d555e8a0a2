"""Soft and whispered speech, and a table that hums. All of it is made up: we have no recordings."""

import subprocess

import numpy as np
from numpy.random import Generator

from voicegame.audio.samples import RATE, Samples, rms, silence, ticks
from workshop.surroundings import in_a_room

LEVEL = 10 ** (-36 / 20)
"""Of a lie at the microphone, which a table's usual speech exceeds by 10 to 15 dB."""
HUM_DB = -15
_SCALE = np.array([0, 2, 4, 5, 7, 9])


def whispered(sound: Samples) -> Samples:
    """ffmpeg gives each 8 ms random phases, which leaves no pitch, and thins the low end."""
    angle = "st(1,random(0)*2*PI)"
    breath = f"real='hypot(re,im)*cos({angle})':imag='hypot(re,im)*sin({angle})'"
    raw = ["-f", "f32le", "-ar", str(RATE)]
    filters = f"afftfilt={breath}:win_size=128:overlap=0.75,highpass=f=600"
    command = ["ffmpeg", "-v", "error", *raw, "-i", "-", "-af", filters, *raw, "-"]
    done = subprocess.run(command, input=sound.tobytes(), capture_output=True, check=True)
    return np.frombuffer(done.stdout, np.float32)


def softly(sound: Samples) -> Samples:
    return sound * (LEVEL / rms(sound))


def humming(seconds: float, rng: Generator, below_db: float = HUM_DB) -> Samples:
    """Two to four people, each with a tune of their own, and breaths."""
    count = ticks(seconds)
    choir = sum(in_a_room(_tune(count, rng), rng) for _ in range(rng.integers(2, 5)))
    return np.asarray(softly(choir) * 10 ** (below_db / 20), np.float32)


def _tune(count: int, rng: Generator) -> Samples:
    """From a closed mouth, whose overtones fall by 18 dB an octave, to a buzz with 6."""
    notes, loudness = silence(0), silence(0)
    while len(notes) < count:
        length = ticks(rng.uniform(0.25, 1.2))
        notes = np.append(notes, np.full(length, rng.choice(_SCALE)))
        loudness = np.append(loudness, np.full(length, rng.uniform(0.6, 1) * (rng.random() > 0.15)))
    glide = np.hanning(ticks(0.08)) / np.hanning(ticks(0.08)).sum()
    notes, loudness = (np.convolve(steps[:count], glide, "same") for steps in (notes, loudness))
    vibrato = rng.uniform(0.1, 0.4) * np.sin(2 * np.pi * 5.5 * np.arange(count) / RATE)
    phase = 2 * np.pi * np.cumsum(rng.uniform(95, 260) * 2 ** ((notes + vibrato) / 12)) / RATE
    fall = rng.uniform(1, 3)
    tones = sum(np.sin(n * phase) / n**fall for n in range(1, 16))
    return np.asarray(tones * loudness, np.float32)
