"""Laughs and shouts. Only two real voices gave any, so most are made from others' vowels."""

from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy import signal

from training.homes import faster
from voicegame.audio import files
from voicegame.audio.samples import Samples, loud_span, rms, silence, ticks
from voicegame.bench.corpus import read_manifest
from workshop.clips import VOCAL_SOUNDS_KEPT


class Laughter:
    def __init__(self, speech: Path, synthetic: list[Samples], words: list[Samples]) -> None:
        clips = [
            c for c in read_manifest(speech / "vocal-sounds") if c.speaker != VOCAL_SOUNDS_KEPT
        ]
        real = [(clip.text, files.read(clip.path)) for clip in clips]
        self._outbursts = [sound[slice(*loud_span(sound, 30))] for _, sound in real]
        self._laughs = [sound for kind, sound in real if kind in ("laughing", "crying")]
        self._synthetic, self._words = synthetic, words

    def draw(self, length: int, rng: Generator) -> Samples:
        """One person's, of about this length, at an RMS of 1."""
        kind, parts = rng.choice(5, p=(0.3, 0.3, 0.15, 0.15, 0.1)), []
        sounds = (self._laughs, self._outbursts, self._synthetic, self._words, self._outbursts)[
            kind
        ]
        speed = np.exp(rng.uniform(-0.3, 0.45))
        while sum(map(len, parts)) < length:
            sound = faster(sounds[rng.integers(len(sounds))], speed * rng.uniform(0.95, 1.05))
            sound = _repeated(sound, rng) if kind > 2 else sound[slice(*loud_span(sound, 30))]
            if kind == 0:
                sound = sound[rng.integers(len(sound) // 2) :][:: rng.choice([1, 1, 1, -1])]
            parts += [sound / (rms(sound) + 1e-9), silence(ticks(rng.uniform(0.03, 0.25)))]
        whole = np.concatenate(parts)[: length + ticks(0.4)]
        return whole * np.minimum(1, np.arange(len(whole))[::-1] / 800).astype("f")


def _repeated(sound: Samples, rng: Generator) -> Samples:
    """Its loudest vowel, four to seven times a second, falling and with breath between."""
    size, period = ticks(rng.uniform(0.06, 0.13)), ticks(rng.uniform(0.15, 0.25))
    sound = np.pad(sound, size)
    energy = np.cumsum(np.square(np.cumsum(sound) - np.cumsum(np.pad(sound, (4, 0))[:-4])))
    vowel = sound[np.argmax(energy[size:] - energy[:-size]) :][:size] * np.hanning(size) ** 0.5
    breath = signal.fftconvolve(
        rng.standard_normal(period), np.diff(vowel[size // 2 :][:100]), "same"
    )
    breath *= rms(vowel) / (rms(breath) + 1e-9) * rng.uniform(0.03, 0.5)
    calls, fall, fade = [], rng.uniform(0.94, 1.01), rng.uniform(0.8, 1)
    for number in range(rng.integers(3, 9)):
        call = faster(vowel.astype("f"), 1.2 * fall**number * rng.uniform(0.96, 1.04))[:period]
        call = np.pad(call, (period - len(call), 0)) + breath * np.hanning(period)
        calls.append(call * fade**number * rng.uniform(0.7, 1.2))
    return np.concatenate(calls).astype("f")
