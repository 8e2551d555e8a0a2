"""A pretend room in which the host and the people reach the microphone through a response."""

from collections import defaultdict

import numpy as np

from voicegame.audio.pretend import PretendRoom
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, Samples, convolve, silence
from voicegame.bench.scenes import direct_sound, in_the_room
from voicegame.listening.voice_detector import FRAME

_HISS = 2e-4


class RecordedRoom(PretendRoom):
    def __init__(self, response: Samples, echo_gain: float) -> None:
        super().__init__()
        self.response = response
        direct = response[direct_sound(response) :]
        self._echo_path = direct * (echo_gain / np.linalg.norm(direct))
        self._coming: dict[int, Samples] = defaultdict(lambda: silence(FRAME))
        self._rng = np.random.default_rng(0)

    def play(self, sound: Samples, at: int) -> None:
        """As one of the people."""
        self._add(in_the_room(sound, self.response), at)

    def read(self) -> Block:
        at, played = self.mixer.now, self.mixer.take(FRAME)
        if played.any():
            self._add(convolve(played, self._echo_path), at + self.round_trip)
        hiss = self._rng.normal(0, _HISS, FRAME).astype("f")
        heard = (self._coming.pop(at // FRAME, 0) + hiss).clip(-1, 1)
        self.health.note(heard, played, FRAME / RATE)
        return Block(heard, played)

    def _add(self, sound: Samples, at: int) -> None:
        frames = np.pad(sound, (at % FRAME, -(at + len(sound)) % FRAME)).reshape(-1, FRAME)
        for number, frame in enumerate(frames, at // FRAME):
            self._coming[number] += frame
