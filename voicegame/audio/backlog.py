"""Notices when the microphone's sound has begun to queue up before it reaches us."""

import math
from collections import deque

_BLOCKS = 16
"""They come in bursts, so only what holds for this many in a row counts."""


class Backlog:
    """A sound server keeps what it recorded while we stalled. A duplex stream takes no more than
    it plays, so it never catches up. Each stall would make all later bells later, and PortAudio
    spins on a core for as long as anything is queued."""

    def __init__(self) -> None:
        self._least_age = self._least_lost = math.inf
        self._lately: deque[float] = deque([0] * _BLOCKS, maxlen=_BLOCKS)
        self.seconds = 0.0

    def note(self, age: float, lost: float) -> None:
        """`age` is the block's, as its driver tells it, and `lost` is the machine's clock less the
        stream's. Drivers guess and clocks drift, so both must have grown."""
        self._least_age, self._least_lost = min(self._least_age, age), min(self._least_lost, lost)
        self._lately.append(min(age - self._least_age, lost - self._least_lost))
        self.seconds = min(self._lately)
