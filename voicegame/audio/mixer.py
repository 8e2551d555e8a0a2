"""Sounds on their way to the loudspeaker, each at its place on the sample clock."""

import threading

import numpy as np

from voicegame.audio.samples import RATE, VOICE_RATE, Samples, resample, silence

_FADE_S = 0.01


class Mixer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._position = 0
        self._playing: list[tuple[int, Samples]] = []
        self._lock = threading.Lock()

    @property
    def now(self) -> int:
        return self._position * RATE // self._rate

    @property
    def silent(self) -> bool:
        return not self._playing

    def play(self, sound: Samples, not_before: int = 0) -> range:
        """Takes a sound at VOICE_RATE, and gives the span of the clock that it will fill."""
        sound = resample(sound, VOICE_RATE, self._rate)
        with self._lock:
            start = max(self._position, not_before * self._rate // RATE)
            self._playing.append((start, sound))
        return range(start * RATE // self._rate, (start + len(sound)) * RATE // self._rate)

    def retune(self, rate: int) -> None:
        """For a device with another rate. The clock goes on."""
        with self._lock:
            self._position = self._position * rate // self._rate
            self._rate, self._playing = rate, []

    def hush(self) -> None:
        """Cuts everything off, with just enough of a fade not to click."""
        with self._lock:
            fade = self._mix(round(_FADE_S * self._rate))
            fade *= np.linspace(1, 0, len(fade), dtype=np.float32)
            self._playing = [(self._position, fade)]

    def take(self, count: int) -> Samples:
        """The next block for the device. The audio callback calls this."""
        with self._lock:
            block = self._mix(count)
            self._position += count
            self._playing = [(at, s) for at, s in self._playing if at + len(s) > self._position]
        return block.clip(-1, 1)

    def _mix(self, count: int) -> Samples:
        block = silence(count)
        for start, sound in self._playing:
            ahead = start - self._position
            if ahead < count:
                part = sound[max(0, -ahead) : count - ahead]
                block[max(0, ahead) :][: len(part)] += part
        return block
