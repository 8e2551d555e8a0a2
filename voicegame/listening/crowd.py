"""Our network for a table where several are heard at once. It knows a ring, laughter and a
forbidden word through other voices, which a recogniser does not."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.listening.frame_network import FrameNetwork
from voicegame.listening.spotter import Spotting

DILATIONS = (1, 2, 4, 8, 1, 2, 4, 8)
VOICES = ("words", "wordless", "rivals")
BARE = "ding"
"""Among the rings, the first word of any."""


@dataclass(frozen=True)
class Hubbub:
    """What it makes of one frame, as chances."""

    words: float = 0
    wordless: float = 0
    """Laughter, shouts or groans."""
    rivals: float = 0
    """Two people have just been saying words at once."""
    sounds: Mapping[str, float] = field(default_factory=dict)
    """That each forbidden word has just been said."""
    rings: Mapping[str, tuple[float, int]] = field(default_factory=dict)
    """That "ding" and each animal has just been called, and how many samples ago that began."""

    @property
    def crowding(self) -> float:
        return max(self.wordless, self.rivals)

    def over(self, spotting: Spotting) -> Spotting:
        """The spotter has only ever heard one voice at a time, so in a crowd it gives way."""
        if self.crowding < 0.5:
            return spotting
        return Spotting(self.words, self.sounds)


CALM = Hubbub()


class Crowd:
    """Wants every frame in turn. It remembers two seconds."""

    def __init__(self) -> None:
        self._network = FrameNetwork("crowd", DILATIONS)

    def hear(self, frame: Samples) -> Hubbub:
        sounds, rings = self._network.names["sounds"], self._network.names["rings"]
        logits, ages_s = np.split(self._network(frame), [-len(rings)])
        words, wordless, rivals, *chances = (np.tanh(logits / 2) / 2 + 0.5).tolist()
        rung = zip(chances[len(sounds) :], (RATE * ages_s).astype(int).tolist(), strict=True)
        return Hubbub(
            words,
            wordless,
            rivals,
            dict(zip(sounds, chances, strict=False)),
            dict(zip(rings, rung, strict=True)),
        )
