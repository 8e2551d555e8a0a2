"""The host's sentences and signals, one after another on the mixer's clock."""

import asyncio
import time
from collections.abc import Sequence

import numpy as np

from voicegame.audio.mixer import Mixer
from voicegame.audio.samples import RATE, VOICE_RATE, Samples, resample, ticks
from voicegame.host.table import Signal, Speaker
from voicegame.problem import Fault, Problem, VoiceFailed
from voicegame.speaking import characters, effects, sounds
from voicegame.speaking.voice import Voice
from voicegame.storage.settings import Preferences

_RETRY_S = 1
_BREATH = ticks(0.2)
_BELLS_TAIL = ticks(0.25)
"""The host speaks over it."""
_READING_A_LETTER = ticks(0.06)
_SOFTLY = 0.18
"""15 dB less: enough for one who leans to it, and not for ears that are covered."""
_SOUNDS = {
    Signal.OPENING: sounds.opening_bell,
    Signal.YOUR_TURN: sounds.your_turn,
    Signal.RUNNING_OUT: sounds.running_out,
    Signal.BELL: sounds.bell,
    Signal.POINT: sounds.point,
    Signal.FANFARE: sounds.fanfare,
}


class Loudspeaker(Speaker):
    def __init__(self, mixer: Mixer, voice: Voice | None, preferences: Preferences) -> None:
        """With no voice, it leaves the time to read each line, or to have it read out."""
        self._mixer = mixer
        self._voice = voice
        self._preferences = preferences
        self._free = 0
        self._has_spoken, self._unspoken = False, ""
        self._in_a_car = False

    @property
    def has_a_voice(self) -> bool:
        return self._voice is not None

    def drive(self, driving: bool) -> None:
        self._in_a_car = driving

    def prepare(self, *lines: str) -> None:
        for line in lines:
            if self._voice:
                self._voice.prepare(characters.words_of(line))

    def signal(self, signal: Signal) -> None:
        sound = effects.at_volume(_SOUNDS[signal](), self._preferences.settings.sound_volume)
        self._free = self._mixer.play(sound, self._free).stop - _BELLS_TAIL * (
            signal is Signal.BELL
        )

    def ring(self) -> None:
        """A player's own bell, at once and from any thread."""
        self._mixer.play(effects.at_volume(sounds.ring(), self._preferences.settings.sound_volume))

    async def begin(
        self, lines: Sequence[str], pace: float, asking: bool, softly: bool = False
    ) -> range:
        """Gives the span of the clock in which players may speak up."""
        speed = pace * self._preferences.settings.speed
        start = self._free = max(self._free, self._mixer.now)
        if self._voice:
            renderings = [self._voice.render(characters.words_of(line)) for line in lines]
            for number, (line, rendering) in enumerate(zip(lines, renderings, strict=True)):
                try:
                    sound = await asyncio.wrap_future(rendering)
                except Problem as problem:
                    if not self._has_spoken:  # Then it is not broken, but missing.
                        raise
                    self._unspoken = characters.words_of(line)
                    raise VoiceFailed(str(problem)) from problem
                self._has_spoken = True
                shaped = await asyncio.to_thread(
                    self._shaped, sound * (_SOFTLY if softly else 1), speed, line
                )
                self._free = self._mixer.play(shaped, self._free + (number > 0) * _BREATH).stop
        else:
            # A screen reader's voice is not ours to cancel, so nobody is heard over it.
            start = self._free = start + round(sum(map(len, lines)) * _READING_A_LETTER / speed)
        if asking:
            self.signal(Signal.YOUR_TURN)
        return range(start, self._free)

    def mend(self, fault: Fault) -> bool:
        """True once the voice can say the line that it failed at."""
        failed = isinstance(fault, VoiceFailed)
        if failed and self._voice and self._voice.render(self._unspoken).exception():
            time.sleep(_RETRY_S)
            return False
        return True

    def replay(self, sound: Samples) -> None:
        # A quiet answer is turned up, but a quiet room is not turned into a roar.
        louder = sound * (0.7 / max(float(np.abs(sound).max()), 0.05))
        played = self._shaped(resample(louder, RATE, VOICE_RATE), 1)
        self._free = self._mixer.play(played, self._free).stop + _BREATH

    def hush(self) -> None:
        self._mixer.hush()
        self._free = 0

    def _shaped(self, sound: Samples, speed: float, line: str = "") -> Samples:
        sound = characters.as_said(line, sound, speed)
        sound = effects.over_engine_noise(sound) if self._in_a_car else sound
        return effects.at_volume(sound, self._preferences.settings.voice_volume)
