"""Made-up rooms, noises and microphones. The recorded ones are kept for the benchmark."""

import numpy as np
from numpy.random import Generator

from voicegame.audio.samples import RATE, Samples, convolve, rms, silence, ticks


def coloured(sound: Samples, rng: Generator, spread_db: float, tilt_db: float = 0) -> Samples:
    """Through a random smooth filter. `tilt_db` is the change from one octave to the next."""
    size = 1 << len(sound).bit_length()
    octaves = np.log2(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 40) / 1000)
    gain_db = np.interp(octaves, np.linspace(-4, 3, 12), rng.normal(0, spread_db, 12))
    gain = 10 ** ((gain_db + tilt_db * octaves) / 20)
    return np.fft.irfft(np.fft.rfft(sound, size) * gain, size)[: len(sound)].astype(np.float32)


def in_a_room(sound: Samples, rng: Generator) -> Samples:
    decay_s = rng.uniform(0.15, 0.9)
    time = np.arange(ticks(decay_s)) / RATE
    response = rng.standard_normal(len(time)) * 10 ** (-3 * time / decay_s)
    response[rng.integers(20, ticks(0.04), 12)] += rng.normal(0, 5, 12)
    tail = coloured(response.astype(np.float32), rng, 3, rng.uniform(-3, 1))
    tail *= 10 ** (rng.uniform(-10, 12) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return convolve(sound, tail)[: len(sound)]


def noise(count: int, rng: Generator) -> Samples:
    """One to three kinds of household or traffic noise together, at an RMS of 1."""
    kinds = rng.choice(4, rng.integers(1, 4), p=[0.25, 0.4, 0.25, 0.1])
    parts = [(_hiss, _clatter, _splashing, _motor)[kind](count, rng) for kind in kinds]
    mix = np.sum([p / (rms(p) + 1e-9) * rng.uniform(0.2, 1) for p in parts], axis=0)
    return np.asarray(mix / (rms(mix) + 1e-9), np.float32)


def _hiss(count: int, rng: Generator) -> Samples:
    return coloured(rng.standard_normal(count, np.float32), rng, 4, rng.uniform(-8, 2))


def _splashing(count: int, rng: Generator) -> Samples:
    knots = rng.normal(0, rng.uniform(0.3, 1), 2 + int(count / RATE * rng.uniform(3, 60)))
    swell = np.exp(np.interp(np.linspace(0, len(knots) - 1, count), range(len(knots)), knots))
    return np.asarray(_hiss(count, rng) * swell, np.float32)


def _clatter(count: int, rng: Generator) -> Samples:
    sound = silence(count)
    for _ in range(1 + rng.poisson(count / RATE * rng.uniform(1, 7))):
        ring_s = np.exp(rng.uniform(np.log(0.004), np.log(0.12)))
        time = np.arange(ticks(5 * ring_s), dtype=np.float32) / RATE
        hertz = np.exp(rng.uniform(np.log(rng.choice([150, 900])), np.log(7500), (6, 1)))
        modes = (np.sin(2 * np.pi * hertz * time) * rng.random((6, 1))).sum(axis=0)
        knock = _hiss(len(time), rng) * np.exp(-time / ring_s * rng.uniform(1, 6))
        hit = modes * np.exp(-time / ring_s) + knock / np.abs(knock).max() * rng.uniform(0, 5)
        start = rng.integers(count)
        sound[start : start + len(hit)] += hit[: count - start] * rng.lognormal(0, 0.8)
    return in_a_room(sound, rng)


def _motor(count: int, rng: Generator) -> Samples:
    phase = np.cumsum(np.linspace(1, rng.uniform(0.9, 1.1), count)) * rng.uniform(25, 130) / RATE
    tones = [np.sin(2 * np.pi * n * phase) * rng.random() / n for n in range(1, 8)]
    return np.asarray(np.sum(tones, axis=0), np.float32)
