"""Our own small network that turns speech into a point, near to others of the same voice."""

from functools import cache

import numpy as np
from safetensors.numpy import load_file

from voicegame import folders
from voicegame.audio.samples import Samples
from voicegame.listening.spectra import HOP, mel_power

DILATIONS = (1, 2, 3)
_RANGE = 5
"""Bels below the peak. What is softer tells of the room, not of the voice."""


def features(sound: Samples) -> Samples:
    bels = np.log10(mel_power(np.pad(sound, HOP)))
    return np.asarray(np.maximum(bels - bels.max(), -_RANGE) / 1.5 + 2, np.float32)


def embedding(sound: Samples) -> Samples:
    """Of length 1, so that the product of two is the cosine between them."""
    x = np.maximum(_convolved(features(sound), "front"), 0)
    for number, dilation in enumerate(DILATIONS):
        x = x + np.maximum(_convolved(x, f"blocks.{number}", dilation), 0)
    attention = _convolved(x, "attention")[:, 0]
    shares = np.exp(attention - attention.max())
    shares /= shares.sum()
    x = np.maximum(_convolved(x, "wide"), 0)
    mean = shares @ x
    spread = np.sqrt(np.maximum(shares @ np.square(x) - np.square(mean), 1e-4))
    return unit(_convolved(np.concatenate([mean, spread])[None], "output")[0])


def unit(vector: Samples) -> Samples:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)


def _convolved(x: Samples, name: str, dilation: int = 1) -> Samples:
    taps, bias = _weights()[f"{name}.weight"], _weights()[f"{name}.bias"]
    padded = np.pad(x, ((len(taps) // 2 * dilation,) * 2, (0, 0)))
    return np.asarray(
        sum(padded[n * dilation :][: len(x)] @ tap for n, tap in enumerate(taps)) + bias
    )


@cache
def _weights() -> dict[str, Samples]:
    stored = load_file(folders.shipped("models") / "speakers.safetensors")
    return {name: weight.astype(np.float32) for name, weight in stored.items()}
