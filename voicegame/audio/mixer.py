"""Sounds on their way to the loudspeaker, each at its place on the sample clock."""

import threading

import numpy as np

from voicegame.audio.samples import RATE, VOICE_RATE, Samples, resample, silence

_FADE_S = 0.01


class Mixer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._position = 0
        self.lead = 0
        """So many of its samples from now on are already on their way, and cannot be changed."""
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
            start = max(self._position + self.lead, not_before * self._rate // RATE)
            self._changes(start, start + len(sound))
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
            if not self._playing:
                return
            rest = self._mix(self.lead + round(_FADE_S * self._rate))
            rest[self.lead :] *= np.linspace(1, 0, len(rest) - self.lead, dtype=np.float32)
            self._playing = [(self._position, rest)]
            self._changes(self._position + self.lead, 0)

    def take(self, count: int) -> Samples:
        """The next block for the device. The audio callback calls this."""
        with self._lock:
            block = self._mix(count)
            self._position += count
            self._playing = [(at, s) for at, s in self._playing if at + len(s) > self._position]
        return block.clip(-1, 1)

    def _changes(self, start: int, end: int) -> None:
        pass

    def _mix(self, count: int, later: int = 0) -> Samples:
        block = silence(count)
        for start, sound in self._playing:
            ahead = start - self._position - later
            if -len(sound) < ahead < count:
                part = sound[max(0, -ahead) : count - ahead]
                block[max(0, ahead) :][: len(part)] += part
        return block


class MixerAhead(Mixer):
    """For a device that is sent its sound ahead of time, and again whatever has changed."""

    def __init__(self, rate: int) -> None:
        super().__init__(rate)
        self._sent = self._end = self._ever_sent = 0

    def retune(self, rate: int) -> None:
        super().retune(rate)
        self._sent = self._end = self._ever_sent = 0

    def unsent(self, horizon: int, most: int) -> tuple[int, Samples]:
        """The next piece within the `horizon`, and in how many samples it begins."""
        with self._lock:
            start = max(self._sent, self._position)
            count = max(0, min(most, self._end - start, self._position + horizon - start))
            self._sent = start + count
            self._ever_sent = max(self._ever_sent, self._sent)
            return start - self._position, self._mix(count, start - self._position).clip(-1, 1)

    def _changes(self, start: int, end: int) -> None:
        idle = self._end <= max(self._sent, self._position)
        self._sent = start if idle else min(self._sent, start)
        self._end = max(self._end, end) if end else self._ever_sent
