"""Our network for a table where several are heard at once. It knows a ring, laughter and a
forbidden word through other voices, which a recogniser does not."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.listening.frame_network import FrameNetwork
from voicegame.listening.parameters import CROWD, PHRASES
from voicegame.listening.spotter import Spotting
from voicegame.listening.voice_detector import FRAME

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

    def over(self, spotting: Spotting) -> Spotting:
        """The spotter has only ever heard one voice at a time, so under laughter it gives way."""
        return Spotting(self.words, self.sounds) if self.wordless > 0.5 else spotting


CALM = Hubbub()


class Crowd:
    """Wants every frame in turn. It remembers two seconds."""

    def __init__(self) -> None:
        self._network = FrameNetwork("crowd", DILATIONS)
        self._without_words = 0
        """For so long has the laughter that goes on been heard by itself."""

    def hear(self, frame: Samples) -> Hubbub:
        sounds, rings = self._network.names["sounds"], self._network.names["rings"]
        logits, ages_s = np.split(self._network(frame), [-len(rings)])
        words, wordless, rivals, *chances = (np.tanh(logits / 2) / 2 + 0.5).tolist()
        # One shouted or sung word sounds much like a laugh, but never like one alone.
        alone = FRAME * (wordless > CROWD.plain and words < 1 - CROWD.plain)
        self._without_words = self._without_words + alone if wordless > 0.5 else 0
        rung = zip(chances[len(sounds) :], (RATE * ages_s).astype(int).tolist(), strict=True)
        return Hubbub(
            words,
            wordless * (self._without_words >= PHRASES.syllable),
            rivals,
            dict(zip(sounds, chances, strict=False)),
            dict(zip(rings, rung, strict=True)),
        )
