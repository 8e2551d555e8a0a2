"""A microphone and a loudspeaker across the network, on the sample clock of that device.

The device sends a packet for each 20 ms that it has heard, and each gets one reply. Both are two
positions on its clock as 64-bit floats, and then 16-bit samples, all little-endian.

| | first | second |
|---|---|---|
| packet | where its samples begin | where the last packet began whose reply has come |
| reply | where its packet began | where its samples are to be played |

The host's sound is sent ahead of its time, and replaces what was sent for that stretch before. So
jitter neither breaks a sentence nor moves its echo, and only a sound's start waits for the network.
"""

import queue
import struct
import threading
from collections import deque

import numpy as np
import soxr

from voicegame.audio.health import MicrophoneHealth
from voicegame.audio.mixer import MixerAhead
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, Samples, from_pcm16, pcm16, ticks
from voicegame.problem import Fault, PhoneLost

HEADER = struct.Struct("<dd")
_AHEAD_S, _A_REPLY_S = 1.5, 0.2
_TRIPS_KEPT, _TRIP_PERCENTILE = 250, 95
_LONGEST_LEAD_S = 0.4
_MISSED_S = 0.2
"""If more of the host's sound has come too late to be played, the turn is void."""
_STALLED_S = 1
_STEADY_S = 0.5
_MOST_UNREAD = ticks(60)


class RemoteRoom:
    round_trip = ticks(0.1)

    def __init__(self, plays: bool = True, mixer: MixerAhead | None = None) -> None:
        """Unless it `plays`, the device is sent no sound."""
        self.mixer = mixer or MixerAhead(RATE)
        self.health = MicrophoneHealth(is_muted=lambda: False)
        self._plays = plays
        self._blocks: queue.SimpleQueue[tuple[int, Samples, Samples] | Fault] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._steady = threading.Event()
        self._broken = True
        self._line: object = None
        self._due = self._steady_from = self._read = self._rate = 0
        """The first two are on the device's clock: its next packet, and the end of the trouble."""
        self._trips: deque[int] = deque(maxlen=_TRIPS_KEPT)
        self._unconfirmed: deque[tuple[int, int]] = deque()
        """For each reply with sound: its packet's position, and the sound's."""

    @property
    def lags(self) -> bool:
        return False

    @property
    def is_steady(self) -> bool:
        return self._steady.is_set() and not self._broken

    def exchange(self, line: object, rate: int, packet: bytes) -> bytes:
        """From the network's thread. Another `line` is another device, or one that began anew."""
        start, confirmed, heard = unpack(packet)
        with self._lock:
            if line != self._line or start != self._due:
                self._line = line
                self._begin_anew(rate, start)
            self._due = end = start + len(heard)
            self._watch(end, confirmed, rate)
            if self.mixer.now - self._read > _MOST_UNREAD:
                self._void_the_turn()
                return HEADER.pack(start, end)
            self._blocks.put((rate, heard, self.mixer.take(len(heard))))
            ahead, sound = self.mixer.unsent(round(_AHEAD_S * rate), round(_A_REPLY_S * rate))
            if not (self._plays and len(sound)):
                return HEADER.pack(start, end)
            self._unconfirmed.append((start, end + ahead))
            return HEADER.pack(start, end + ahead) + pcm16(sound)

    def read(self) -> Block:
        try:
            block = self._blocks.get(timeout=_STALLED_S)
        except queue.Empty:
            with self._lock:
                self._broken, self._line = True, None
                self._steady.clear()
            raise PhoneLost from None
        if isinstance(block, Fault):
            raise block
        rate, heard, played = block
        if rate != self._rate:
            self._rate, self._resampler = rate, soxr.ResampleStream(rate, RATE, 2, quality="LQ")
        self.health.note(heard, played, len(heard) / rate)
        heard, played = self._resampler.resample_chunk(np.column_stack([heard, played])).T
        self._read += len(heard)
        return Block(heard, played)

    def mend(self) -> bool:
        if self._broken:
            self._steady.wait(_STALLED_S)
            with self._lock:
                self._broken = not self._steady.is_set()
        return not self._broken

    def _begin_anew(self, rate: int, position: int) -> None:
        self.mixer.retune(rate)
        self._unconfirmed.clear()
        self._break(position, rate)

    def _watch(self, end: int, confirmed: int, rate: int) -> None:
        """The round trip sets how far ahead a new sound must begin: it is the jitter buffer."""
        while self._unconfirmed and self._unconfirmed[0][0] <= confirmed:
            self._unconfirmed.popleft()
        missed = any(end - at > _MISSED_S * rate for _, at in self._unconfirmed)
        if missed or end - confirmed > _STALLED_S * rate:
            self._unconfirmed.clear()
            self._break(end, rate)
            return
        self._trips.append(end - confirmed)
        usual = sorted(self._trips)[len(self._trips) * _TRIP_PERCENTILE // 100]
        self.mixer.lead = min(max(0, usual), round(_LONGEST_LEAD_S * rate))
        if end >= self._steady_from:
            self._steady.set()

    def _break(self, position: int, rate: int) -> None:
        self._steady_from = position + round(_STEADY_S * rate)
        self._steady.clear()
        self._trips.clear()
        self._void_the_turn()

    def _void_the_turn(self) -> None:
        if not self._broken:
            self._broken = True
            self._blocks.put(PhoneLost())


def unpack(packet: bytes) -> tuple[int, int, Samples]:
    """Raises ValueError."""
    if len(packet) <= HEADER.size:
        raise ValueError
    try:
        first, second = map(int, HEADER.unpack_from(packet))
    except OverflowError as error:
        raise ValueError from error
    return first, second, from_pcm16(packet[HEADER.size :])
