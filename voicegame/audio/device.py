"""The real microphone and loudspeaker, on one sample clock."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import soxr

from voicegame.audio import portaudio
from voicegame.audio.backlog import Backlog
from voicegame.audio.downmix import Downmix
from voicegame.audio.health import MicrophoneHealth
from voicegame.audio.mixer import Mixer
from voicegame.audio.portaudio import Side
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, Samples, silence, ticks
from voicegame.audio.streams import open_stream
from voicegame.problem import Fault, FellBehind, MachineSlept, Problem, SoundLost

Wanted = dict[Side, str]
"""The sides to open, each with its device's name. Empty for the system's default."""

_BLOCK_S = 0.016
_LATENCY_S, _SHORT_LATENCY_S = 0.05, 0.035
"""With the short one the bell is 50 ms sooner, but a busy machine drops sound."""
_DROPOUTS_TO_GIVE_UP = 2
_IDLE_BLOCK_S = 0.128
_LAGGING_S = 0.04
_FAR_BEHIND_S = 0.7
"""With such a backlog, the clock of this turn can no longer be trusted."""
_STALLED_S = 3
_CLOSING_S = 0.5
_RETRY_S = 1
_SPINNING_S = 3
"""Of computing. Opening takes far less, and waiting for a frozen server next to none."""


class Device:
    def __init__(self, wanted: Wanted, idle: bool, quick: bool) -> None:
        """An `idle` one takes less CPU, and is slow to sound. A `quick` one has short buffers until
        it drops sound, and then lags until it is mended."""
        self._quick = quick
        self._wanted = wanted
        self._block_s = _IDLE_BLOCK_S if idle else _BLOCK_S
        self._blocks: queue.SimpleQueue[tuple[Samples, Samples] | Fault] = queue.SimpleQueue()
        self._stream: Any = None
        self._mending: threading.Thread | None = None
        self._cpu_before_mending_s = 0.0
        self._broken = self._closed = False
        self.rate = 0
        self._last_block = 0.0
        self._backlog, self._patience_s = Backlog(), _FAR_BEHIND_S
        self._downmix = Downmix()
        self.mixer = Mixer(RATE)
        self.health = MicrophoneHealth()
        self.round_trip = self.dropouts = 0
        self._open()

    @property
    def lags(self) -> bool:
        return self._backlog.seconds > _LAGGING_S or self._stumbles

    @property
    def _stumbles(self) -> bool:
        return self._quick and self.dropouts >= _DROPOUTS_TO_GIVE_UP

    def read(self) -> Block:
        asked = _clock()
        try:
            both = self._blocks.get(timeout=_STALLED_S)
        except queue.Empty:
            self._broken = True
            raise (MachineSlept if _clock() - asked > 2 * _STALLED_S else SoundLost)() from None
        if isinstance(both, Fault):
            raise both
        self.health.note(*both, len(both[0]) / self.rate)
        heard, played = self._resampler.resample_chunk(np.column_stack(both)).T
        return Block(heard, played)

    def mend(self) -> bool:
        """Waits a moment. True once the sound is back."""
        self._broken |= self.lags
        if self._stumbles:
            self._quick, self.dropouts = False, 0
        if not self._broken:
            return True
        # On a frozen sound server, nothing returns until it thaws.
        if not (self._mending and self._mending.is_alive()):
            self._mending = threading.Thread(target=self._open_again, daemon=True)
            self._cpu_before_mending_s = time.process_time()
            self._mending.start()
        self._mending.join(_RETRY_S)
        if self._broken and time.process_time() - self._cpu_before_mending_s > _SPINNING_S:
            portaudio.give_up()
        return not self._broken

    def close(self) -> None:
        self._closed = True
        closing = threading.Thread(target=self._close_the_stream, daemon=True)
        closing.start()
        closing.join(_CLOSING_S)

    def _open(self) -> None:
        devices = {side: portaudio.chosen(side, name) for side, name in self._wanted.items()}
        callbacks: dict[tuple[Side, ...], Callable[..., None]] = {
            ("input", "output"): self._exchange,
            ("input",): self._record,
            ("output",): self._play,
        }
        latency_s = max(_SHORT_LATENCY_S if self._quick else _LATENCY_S, 2 * self._block_s)
        try:
            self._stream = open_stream(
                devices, self._block_s, latency_s, callbacks[tuple(devices)], self._finished
            )
            self._start(round(self._stream.samplerate))
        except portaudio.library().PortAudioError as error:
            self._close_the_stream()
            raise Problem(
                f"The sound device does not open ({error.args[0]}). {portaudio.WITHOUT_SOUND}"
            ) from error

    def _start(self, rate: int) -> None:
        if rate != self.rate:
            self.rate = rate
            self.mixer.retune(rate)
            # The better qualities hold back tens of milliseconds, for nothing that can be heard.
            self._resampler = soxr.ResampleStream(rate, RATE, 2, quality="LQ")
        self.round_trip = ticks(float(np.sum(self._stream.latency)))
        self._last_block, self._backlog = 0, Backlog()
        self._stream.start()

    def _open_again(self) -> None:
        self._close_the_stream()
        portaudio.look_again()
        try:
            if not self._closed:
                self._open()
                self._broken = False
        except Problem:
            time.sleep(_RETRY_S)

    def _close_the_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            with suppress(portaudio.library().PortAudioError):
                stream.close()

    def _finished(self) -> None:
        """A dead sound server raises nothing: its stream just ends."""
        if self._stream:
            self._break(SoundLost())

    def _break(self, fault: Fault) -> None:
        if not self._broken:
            self._broken = True
            self._blocks.put(fault)

    def _take(self, count: int, trouble: object) -> Samples:
        now, before = _clock(), self._last_block
        self._last_block = now
        if before and now - before > _STALLED_S:
            self._break(MachineSlept())
        # A stream stumbles as it starts, before anything has been said.
        self.dropouts += bool(trouble) and self.mixer.now > RATE
        return self.mixer.take(count)

    def _exchange(
        self, heard: Samples, played: Samples, count: int, times: Any, trouble: object
    ) -> None:
        block = self._take(count, trouble)
        played[:, 0] = block
        self._blocks.put((self._downmix.mono(heard), block))
        age = times.currentTime - times.inputBufferAdcTime
        self._backlog.note(age, self._last_block - self.mixer.now / RATE)
        if self._backlog.seconds > self._patience_s and not self._broken:
            self._patience_s *= 2  # A machine that always stalls must still get a game.
            self._break(FellBehind())

    def _record(self, heard: Samples, count: int, _: object, trouble: object) -> None:
        block = self._take(count, trouble)
        self._blocks.put((self._downmix.mono(heard), block))

    def _play(self, played: Samples, count: int, _: object, trouble: object) -> None:
        self._last_block = 0  # With no microphone no clock runs, and a sleep does no harm.
        block = self._take(count, trouble)
        played[:, 0] = block
        # A block is then only a sign of life, and nobody reads while a player types.
        if self._blocks.empty():
            self._blocks.put((silence(count), block))


@contextmanager
def opened(wanted: Wanted, idle: bool = False, quick: bool = False) -> Iterator[Device]:
    device = Device(wanted, idle, quick)
    try:
        yield device
    finally:
        device.close()


def _clock() -> float:
    """Goes on while the machine sleeps, and is not moved when the date is set."""
    for name in ("CLOCK_BOOTTIME", "CLOCK_MONOTONIC"):
        if hasattr(time, name):
            return time.clock_gettime(getattr(time, name))
    return time.monotonic()
