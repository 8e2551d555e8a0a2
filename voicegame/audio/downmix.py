"""Makes one channel of a microphone's two."""

import numpy as np

from voicegame.audio.samples import Samples

_REMEMBERED = 0.998
"""Of the power so far, at each block: some eight seconds."""
_TOO_WEAK, _SOUND = 0.3, 0.7
"""The mean's power against the louder channel's. With one channel empty it is a quarter."""


class Downmix:
    """The mean, unless one channel is empty or wired the other way round. It seldom changes its
    mind, because the echo canceller must then learn again."""

    def __init__(self) -> None:
        self._powers = np.zeros(3)
        self._taken = 0

    def mono(self, channels: Samples) -> Samples:
        if channels.shape[1] == 1:
            return channels[:, 0].copy()
        ways = np.stack([channels.mean(axis=1), channels[:, 0], channels[:, -1]])
        self._powers = _REMEMBERED * self._powers + np.square(ways).sum(axis=1)
        loudest = self._powers.max()
        if self._powers[0] > _SOUND * loudest:
            self._taken = 0
        elif self._powers[self._taken] < _TOO_WEAK * loudest:
            self._taken = int(self._powers.argmax())
        return np.asarray(ways[self._taken], np.float32)
