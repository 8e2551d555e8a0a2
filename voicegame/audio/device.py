"""The real microphone and loudspeaker, as one stream so that they stay in step."""

import ctypes
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import numpy as np
import soxr

from voicegame.audio.mixer import Mixer
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, Samples, silence, ticks
from voicegame.problem import Problem

_BLOCK_S = 0.016
_LATENCY_S = 0.05
"""With less, a busy machine drops sound. With more, the bell is late."""
_STALLED_S = 4
_CLOSING_S = 0.5
_WITHOUT_SOUND = "To play without sound: voicegame --input keyboard --output text"


class Device:
    def __init__(self, sounddevice: Any, microphone: bool, loudspeaker: bool) -> None:
        kinds = [kind for kind, on in (("input", microphone), ("output", loudspeaker)) if on]
        rates = [_default_rate(sounddevice, kind) for kind in kinds]
        self._blocks: queue.SimpleQueue[tuple[Samples, Samples]] = queue.SimpleQueue()
        opener, callback = {
            (True, True): (sounddevice.Stream, self._exchange),
            (True, False): (sounddevice.InputStream, self._record),
            (False, True): (sounddevice.OutputStream, self._play),
        }[microphone, loudspeaker]
        rate, self._stream = _first_that_opens(sounddevice, opener, callback, [*rates, 48_000])
        self.mixer = Mixer(rate)
        self.round_trip = ticks(float(np.sum(self._stream.latency)))
        # The better qualities hold back tens of milliseconds, for nothing a recogniser can hear.
        self._resampler = soxr.ResampleStream(rate, RATE, 2, quality="LQ")
        self.dropouts = 0
        self._stream.start()

    def read(self) -> Block:
        try:
            both = self._blocks.get(timeout=_STALLED_S)
        except queue.Empty:
            raise Problem(
                "The sound device has stopped. Check its cable and start the game again."
            ) from None
        heard, played = self._resampler.resample_chunk(np.column_stack(both)).T
        return Block(heard, played)

    def close(self) -> None:
        # On a frozen sound server, closing never returns.
        closing = threading.Thread(target=self._stream.close, daemon=True)
        closing.start()
        closing.join(_CLOSING_S)

    def _take(self, count: int, trouble: object) -> Samples:
        # A stream stumbles as it starts, before anything has been said.
        self.dropouts += bool(trouble) and self.mixer.now > RATE
        return self.mixer.take(count)

    def _exchange(
        self, heard: Samples, played: Samples, count: int, _: object, trouble: object
    ) -> None:
        block = self._take(count, trouble)
        played[:, 0] = block
        self._blocks.put((heard[:, 0].copy(), block))

    def _record(self, heard: Samples, count: int, _: object, trouble: object) -> None:
        self._blocks.put((heard[:, 0].copy(), self._take(count, trouble)))

    def _play(self, played: Samples, count: int, _: object, trouble: object) -> None:
        block = self._take(count, trouble)
        played[:, 0] = block
        # With no microphone a block is only a sign of life, and nobody reads while a player types.
        if self._blocks.empty():
            self._blocks.put((silence(count), block))


@contextmanager
def opened(microphone: bool, loudspeaker: bool) -> Iterator[Device]:
    sounddevice = _portaudio()
    try:
        device = Device(sounddevice, microphone, loudspeaker)
    except sounddevice.PortAudioError as error:
        raise Problem(
            f"The sound device does not open ({error.args[0]}). {_WITHOUT_SOUND}"
        ) from error
    try:
        yield device
    finally:
        device.close()


def check(microphone: bool, loudspeaker: bool) -> None:
    """Fails at once if a device is missing, before any model is fetched or loaded."""
    for kind, wanted in (("input", microphone), ("output", loudspeaker)):
        if wanted:
            _default_rate(_portaudio(), kind)


def _portaudio() -> Any:
    _silence_alsa()
    try:
        import sounddevice
    except OSError as error:
        raise Problem(
            f"The sound library is missing (Debian: apt install libportaudio2). {_WITHOUT_SOUND}"
        ) from error
    except Exception as error:  # Its PortAudioError cannot be named before the import succeeds.
        raise Problem(f"The sound system does not answer ({error}). {_WITHOUT_SOUND}") from error
    return sounddevice


@cache
def _silence_alsa() -> object:
    """ALSA prints each dropout across the game's screen. Gives the handler, to keep it alive."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler


def _default_rate(sounddevice: Any, kind: str) -> int:
    try:
        return int(sounddevice.query_devices(kind=kind)["default_samplerate"])
    except (sounddevice.PortAudioError, ValueError) as error:
        name = "microphone" if kind == "input" else "loudspeaker"
        raise Problem(f"No {name} was found. {_WITHOUT_SOUND}") from error


def _first_that_opens(
    sounddevice: Any, opener: Any, callback: Any, rates: list[int]
) -> tuple[int, Any]:
    """The microphone and the loudspeaker may each refuse the other's rate."""
    rate, *others = rates
    try:
        return rate, opener(
            samplerate=rate,
            blocksize=round(_BLOCK_S * rate),
            channels=1,
            dtype="float32",
            latency=_LATENCY_S,
            callback=callback,
        )
    except sounddevice.PortAudioError:
        if not others:
            raise
        return _first_that_opens(sounddevice, opener, callback, others)
