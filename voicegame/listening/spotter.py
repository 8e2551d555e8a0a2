"""Our own small network. It hears speech and forbidden words in the sound, with no recogniser."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from safetensors import safe_open

from voicegame import folders
from voicegame.audio.samples import Samples, silence
from voicegame.listening.spectra import HOP, Levelling, mel_power

DILATIONS = (1, 2, 4, 1, 2, 6)
_FRONT = 4


@dataclass(frozen=True)
class Spotting:
    """What the spotter makes of one frame."""

    speech: float
    """The chance that someone is speaking nearby."""
    sounds: Mapping[str, float]
    """For each forbidden word's sound, the chance that it has just been said."""


NOTHING = Spotting(0, {})


@cache
def _model() -> tuple[dict[str, Samples], list[str]]:
    with safe_open(folders.shipped("models") / "spotter.safetensors", "numpy") as file:
        weights = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
        return weights, file.metadata()["sounds"].split()


class _Convolution:
    """Over time and pitch, one step of time at a call. It keeps the past that it needs."""

    def __init__(self, name: str, dilation: int = 1) -> None:
        weight, self._bias = (_model()[0][f"{name}.{part}"] for part in ("weight", "bias"))
        self._steps, self._width = weight.shape[:2]
        self._weight = weight.reshape(-1, len(self._bias))
        self._dilation = dilation
        self._past: Samples | None = None

    def __call__(self, new: Samples) -> Samples:
        """From (steps, pitches, channels) to one step. It halves the pitches or takes them all."""
        steps, pitches, channels = new.shape
        margin = 0 if self._width == pitches else self._width // 2
        if self._past is None:
            span = (self._steps - 1) * self._dilation + 1
            self._past = np.zeros((span, pitches + 2 * margin, channels), np.float32)
            starts = np.arange(0, pitches + 2 * margin - self._width + 1, 2)
            places = np.arange(self._past.size).reshape(self._past.shape)[:: self._dilation]
            self._places = np.stack([places[:, at : at + self._width].ravel() for at in starts])
        self._past[:-steps] = self._past[steps:]
        self._past[-steps:, margin : margin + pitches] = new
        result: Samples = np.maximum(self._past.take(self._places) @ self._weight + self._bias, 0)
        return result[None]


class Spotter:
    """Wants every frame in turn. It remembers a little over a second."""

    def __init__(self) -> None:
        self._levelling = Levelling()
        self._front = [_Convolution(f"front.{n}") for n in range(_FRONT)]
        self._blocks = [_Convolution(f"blocks.{n}", step) for n, step in enumerate(DILATIONS)]
        self._lead_in = silence(HOP)

    def hear(self, frame: Samples) -> Spotting:
        weights, sounds = _model()
        x = self._levelling(mel_power(np.concatenate([self._lead_in, frame])))
        self._lead_in = frame[-HOP:]
        for layer in self._front:
            x = layer(x)
        for block in self._blocks:
            x = x + block(x)
        logits = x[0, 0] @ weights["output.weight"] + weights["output.bias"]
        odds = np.exp(logits[1:] - logits[1:].max())
        chances = (odds / odds.sum()).tolist()[1:]  # The first is that of no forbidden word.
        return Spotting(
            float(np.tanh(logits[0] / 2) + 1) / 2, dict(zip(sounds, chances, strict=True))
        )
