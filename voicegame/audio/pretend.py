"""A room with no hardware, whose clock runs as fast as it is read."""

import numpy as np

from voicegame.audio.health import MicrophoneHealth
from voicegame.audio.mixer import Mixer
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, VOICE_RATE, Samples, resample, silence, ticks

_BLOCK = 512
_ECHO_GAIN = 0.5


class PretendRoom:
    """What `people` play reaches the microphone, and so does the loudspeaker's echo."""

    round_trip = ticks(0.06)
    lags = False

    def __init__(self, recorded: bool = False) -> None:
        self.health = MicrophoneHealth()
        self._recorded = recorded
        self.mixer = Mixer(RATE)
        self.people = Mixer(RATE)
        self._in_the_air = silence(self.round_trip)
        self._recording: list[Samples] = []

    def read(self) -> Block:
        played, spoken = self.mixer.take(_BLOCK), self.people.take(_BLOCK)
        echo, self._in_the_air = np.split(np.concatenate([self._in_the_air, played]), [_BLOCK])
        if self._recorded:
            self._recording.append(spoken + echo)
        block = Block(spoken + _ECHO_GAIN * echo, played)
        self.health.note(block.heard, played, _BLOCK / RATE)
        return block

    def mend(self) -> bool:
        return True

    def recording(self) -> Samples:
        """All that was said and played, at VOICE_RATE."""
        return resample(np.concatenate([*self._recording, self._in_the_air]), RATE, VOICE_RATE)
