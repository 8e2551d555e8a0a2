"""Our own small network. It hears speech and forbidden words in the sound, with no recogniser.

It reads levels against the recent peak, so the microphone's gain does not matter.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.listening.frame_network import FrameNetwork

DILATIONS = (1, 2, 4, 1, 2, 6)


@dataclass(frozen=True)
class Spotting:
    """What the spotter makes of one frame."""

    speech: float
    """The chance that someone is speaking nearby."""
    sounds: Mapping[str, float]
    """For each forbidden word's sound, the chance that it has just been said."""


NOTHING = Spotting(0, {})


class Spotter:
    """Wants every frame in turn. It remembers a little over a second."""

    def __init__(self) -> None:
        self._network = FrameNetwork("spotter", DILATIONS)

    def hear(self, frame: Samples) -> Spotting:
        logits, sounds = self._network(frame), self._network.names["sounds"]
        odds = np.exp(logits[1:] - logits[1:].max())
        chances = (odds / odds.sum()).tolist()[1:]  # The first is that of no forbidden word.
        return Spotting(
            float(np.tanh(logits[0] / 2) + 1) / 2, dict(zip(sounds, chances, strict=True))
        )
