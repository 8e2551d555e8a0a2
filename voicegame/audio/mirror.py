"""A remote microphone with this computer's loudspeaker, which has a clock of its own."""

from collections import deque

from voicegame.audio.device import Device
from voicegame.audio.mixer import Mixer, MixerAhead
from voicegame.audio.remote import RemoteRoom
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, Samples, ticks
from voicegame.problem import SoundLost

_PACKETS = 100
_DRIFTED, _STOPPED = ticks(0.06), ticks(0.5)


class _Mirror(MixerAhead):
    """Plays all on another mixer too, a fixed time later, so that the echo stays where it is."""

    def __init__(self, other: Mixer) -> None:
        super().__init__(RATE)
        self._other, self._offset = other, 0
        self._offsets: deque[int] = deque(maxlen=_PACKETS)

    @property
    def drift(self) -> int:
        """Going by the quickest of the last packets."""
        return abs(min(self._offsets.copy(), default=self._offset) - self._offset)

    def align(self) -> None:
        self._offset = min(self._offsets.copy(), default=0)

    def play(self, sound: Samples, not_before: int = 0) -> range:
        span = super().play(sound, not_before)
        self._other.play(sound, span.start + self._offset)
        return span

    def hush(self) -> None:
        super().hush()
        self._other.hush()

    def retune(self, rate: int) -> None:
        super().retune(rate)
        self._offsets.clear()

    def take(self, count: int) -> Samples:
        block = super().take(count)
        self._offsets.append(self._other.now - self.now)
        return block


class MirroredRoom(RemoteRoom):
    def __init__(self, loudspeaker: Device) -> None:
        self._loudspeaker, self._mirror = loudspeaker, _Mirror(loudspeaker.mixer)
        super().__init__(plays=False, mixer=self._mirror)

    @property
    def lags(self) -> bool:
        return self._mirror.drift > _DRIFTED

    def read(self) -> Block:
        if self._mirror.drift > _STOPPED and self.is_steady:
            for _ in range(2):  # The first may be old. If it has stopped, this raises.
                self._loudspeaker.read()
            raise SoundLost
        return super().read()

    def mend(self) -> bool:
        if mended := super().mend() and self._loudspeaker.mend():
            self._mirror.align()
        return mended
