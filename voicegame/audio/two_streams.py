"""A microphone and a loudspeaker that PortAudio cannot open as one stream.

The buffers between the two should make the bell 50 to 70 ms later. That has not been timed.
"""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import numpy as np
import soxr

from voicegame.audio import portaudio
from voicegame.audio.samples import Samples, silence

Exchange = Callable[[Samples, Samples, int, Any, object], None]

_PILED_UP_S = 0.1
_FROZEN_S = 3


class TwoStreams:
    """Behaves as one, at the loudspeaker's rate. The microphone is the clock: for each block that
    it gives, as much is mixed, and waits in a short queue for the loudspeaker."""

    def __init__(
        self,
        microphone: dict[str, Any],
        loudspeaker: dict[str, Any],
        exchange: Exchange,
        finished: Callable[[], None],
    ) -> None:
        """Takes the arguments of each stream."""
        sounddevice = portaudio.library()
        self._exchange, self._finished = exchange, finished
        self.samplerate = rate = loudspeaker["samplerate"]
        # Only the quickest gives its output evenly. It is good enough unless the rate falls.
        quality = "QQ" if microphone["samplerate"] <= rate else "LQ"
        self._resampler = soxr.ResampleStream(
            microphone["samplerate"], rate, microphone["channels"], quality=quality
        )
        self._cushion = round(loudspeaker["latency"] * rate) + loudspeaker["blocksize"]
        self._queued, self._lock = silence(0), threading.Lock()
        self._flowing = self._stumbled = False
        with ExitStack() as stack:
            self._input = sounddevice.InputStream(
                **microphone, callback=self._record, finished_callback=finished
            )
            stack.callback(self._input.close)
            self._output = sounddevice.OutputStream(
                **loudspeaker, callback=self._play, finished_callback=finished
            )
            stack.callback(self._output.close)
            self.close = stack.pop_all().close
        self.latency = self._input.latency, self._cushion / rate + self._output.latency

    def start(self) -> None:
        self._output.start()
        self._input.start()

    def _record(self, heard: Samples, _: int, times: Any, trouble: object) -> None:
        heard = self._resampler.resample_chunk(heard)
        if not len(heard):
            return
        played = np.zeros((len(heard), 1), np.float32)
        stumbled, self._stumbled = self._stumbled, False
        self._exchange(heard, played, len(heard), times, trouble or stumbled)
        with self._lock:
            if frozen := len(self._queued) > _FROZEN_S * self.samplerate:
                self._queued = silence(0)
            self._queued = np.concatenate([self._queued, played[:, 0]])
        if frozen:
            self._finished()

    def _play(self, played: Samples, count: int, _: object, trouble: object) -> None:
        """Two clocks drift apart. A queue that ran dry fills again, and a long one loses quiet."""
        with self._lock:
            queued = self._queued
            excess = len(queued) - self._cushion
            if excess > _PILED_UP_S * self.samplerate and not queued[:excess].any():
                queued = queued[excess:]
            flows = len(queued) >= count if self._flowing else excess >= 0
            self._stumbled |= bool(trouble) or (self._flowing and not flows)
            self._flowing = flows
            played[:, 0], self._queued = (queued[:count], queued[count:]) if flows else (0, queued)
