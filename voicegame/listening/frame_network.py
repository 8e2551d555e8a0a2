"""Runs one of our causal convolutional networks on the sound, a frame at a time."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from safetensors import safe_open

from voicegame import folders
from voicegame.audio.samples import Samples, silence
from voicegame.listening.spectra import HOP, Levelling, mel_power

_FRONT = 4


@cache
def _model(name: str) -> tuple[dict[str, Samples], dict[str, list[str]]]:
    with safe_open(folders.shipped("models") / f"{name}.safetensors", "numpy") as file:
        weights = {key: file.get_tensor(key).astype(np.float32) for key in file.keys()}  # noqa: SIM118
        return weights, {key: names.split() for key, names in file.metadata().items()}


class _Convolution:
    """Over time and pitch, one step of time at a call. It keeps the past that it needs."""

    def __init__(self, weights: Mapping[str, Samples], name: str, dilation: int = 1) -> None:
        weight, self._bias = (weights[f"{name}.{part}"] for part in ("weight", "bias"))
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


class FrameNetwork:
    """Wants every frame in turn."""

    def __init__(self, name: str, dilations: Sequence[int]) -> None:
        self._weights, self.names = weights, _ = _model(name)
        self._levelling = Levelling()
        self._front = [_Convolution(weights, f"front.{n}") for n in range(_FRONT)]
        self._blocks = [_Convolution(weights, f"blocks.{n}", d) for n, d in enumerate(dilations)]
        self._lead_in = silence(HOP)

    def __call__(self, frame: Samples) -> Samples:
        x = self._levelling(mel_power(np.concatenate([self._lead_in, frame])))
        self._lead_in = frame[-HOP:]
        for layer in self._front:
            x = layer(x)
        for block in self._blocks:
            x = x + block(x)
        return np.asarray(x[0, 0] @ self._weights["output.weight"] + self._weights["output.bias"])
