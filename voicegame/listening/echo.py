"""Keeps the host's own voice out of what is judged."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples, silence
from voicegame.listening import echo_delay
from voicegame.listening.echo_filter import EchoFilter
from voicegame.listening.parameters import ECHOES, LOUDNESS
from voicegame.listening.voice_detector import FRAME, speech_power

_LEAD = FRAME // 2
"""How far the filter starts before the echo does."""


@dataclass(frozen=True)
class Cleaned:
    sound: Samples
    may_be_echo: bool
    """No louder than what the filter has lately let through of such a sound of the host's."""
    for_recognition: Samples
    disturbed: bool
    """The echo has moved, so what has just passed for a voice may have been the host's."""
    doubtful: bool
    """It swells, as no dying echo does, while a filter that was lost is learnt again."""


class Echo:
    """Where the filter works, little leaks and a player is heard over the host. Where it does
    not, the measured leak is as loud as the echo, and so listening starts when the echo ends."""

    def __init__(self, round_trip: int) -> None:
        self.delay = min(round_trip, ECHOES.longest_delay)
        """Samples from the mixer to the microphone."""
        self._heard = silence(ECHOES.memory)
        self._played = silence(ECHOES.memory)
        self._filter: EchoFilter | None = None
        self._proven = self._lost = False
        self._lead = 0
        self._candidate: int | None = None
        self._frames_on_trial = 0
        self._energy = np.zeros(2)
        self._moment = np.zeros(2)
        """The energy heard and the energy left, over a second and over a few frames."""
        self._arrivals: deque[float] = deque(maxlen=ECHOES.unseen_delay // FRAME)
        self._host_power = self._late_power = 0.0
        self._powers: deque[float] = deque(maxlen=ECHOES.unseen_delay // FRAME)
        self._leaks: deque[float] = deque(maxlen=2 * ECHOES.memory // FRAME)

    @property
    def is_lost(self) -> bool:
        """The echo has moved, and its filter is not yet learnt again."""
        return self._lost

    def remove(
        self, heard: Samples, played: Samples, players_silent: bool, speaking: bool = False
    ) -> Cleaned:
        """It learns about the room only while the players are expected to be silent. Whoever is
        already `speaking` need not stand out from the leak, or their words would fall apart."""
        self._heard = np.concatenate([self._heard[FRAME:], heard])
        self._played = np.concatenate([self._played[FRAME:], played])
        sound = self._filter.subtract(heard, self._played) if self._filter else heard
        if disturbed := self._filter_does_harm(heard, sound):
            sound = heard
            if self._proven:  # After a dropout the echo comes at another time: begin again.
                self._filter, self._proven, self._lost = None, False, True
                self._leaks.clear()
                self._energy[1] = self._energy[0]
        if played.any() and players_silent:
            self._review(heard, sound)
        arriving = self._arriving()
        power = speech_power(sound)
        if players_silent and self._host_power > ECHOES.host_power:
            self._leaks.append(power / self._host_power)
        echo_power = speech_power(heard - sound) if sound is not heard else 0
        self._late_power = max(self._late_power * ECHOES.late_fade, ECHOES.late_share * echo_power)
        audible = self._host_power > ECHOES.late_share * ECHOES.host_power
        leaking = self._leak() * self._host_power if audible else 0
        leaking /= LOUDNESS.stands_out if speaking else 1
        may_be_echo = disturbed or power < leaking + self._late_power
        muffled = (
            may_be_echo and arriving and self._energy[1] >= ECHOES.working_well * self._energy[0]
        )
        self._powers.append(power)
        swells = power > LOUDNESS.stands_out * min(self._powers)
        for_recognition = sound * ECHOES.muffled if muffled else sound
        return Cleaned(sound, may_be_echo, for_recognition, disturbed, self._lost and swells)

    def _filter_does_harm(self, heard: Samples, left: Samples) -> bool:
        """A filter that is wrong adds an echo of its own."""
        self._moment = ECHOES.room_fade * self._moment + np.array([heard @ heard, left @ left])
        return bool(self._moment[1] > ECHOES.harmful * self._moment[0])

    def _arriving(self) -> bool:
        """Whether the host's sound reaches the microphone now. Follows its power, too."""
        # A frame's window is deaf at its edges, so look half a frame ahead as well.
        ends = (ECHOES.memory - self.delay, ECHOES.memory - max(0, self.delay - FRAME // 2))
        frames = [self._played[end - FRAME : end] for end in ends]
        self._arrivals.append(max(speech_power(frame) if frame.any() else 0 for frame in frames))
        lately = self._arrivals[-1] if self._filter else max(self._arrivals)
        self._host_power = max(self._host_power * ECHOES.room_fade, lately)
        return bool(frames[0].any())

    def _leak(self) -> float:
        if len(self._leaks) < 2 * ECHOES.frames_a_review:
            return ECHOES.unknown_leak
        place = len(self._leaks) * ECHOES.leak_percentile // 100
        return LOUDNESS.stands_out * sorted(self._leaks)[place]

    def _review(self, heard: Samples, left: Samples) -> None:
        """Leaves a filter that works alone. Otherwise the echo may have moved."""
        self._frames_on_trial += 1
        self._energy = ECHOES.energy_fade * self._energy + np.array([heard @ heard, left @ left])
        if self._frames_on_trial % ECHOES.frames_a_review:
            return
        if self._filter and self._energy[1] < ECHOES.working * self._energy[0]:
            self.delay, self._frames_on_trial = round(self._filter.delay) + self._lead, 0
            self._proven, self._lost = True, False
            return
        before, self._candidate = self._candidate, echo_delay.find(self._heard, self._played)
        if before is None or self._candidate is None or abs(self._candidate - before) > _LEAD:
            return
        self.delay = self._candidate
        moved = not self._filter or abs(self.delay - self._lead - self._filter.delay) > 2 * _LEAD
        if moved or self._frames_on_trial * FRAME > ECHOES.memory:
            gain = float(self._heard @ self._heard / (self._played @ self._played))
            self._lead, self._frames_on_trial = min(self.delay, _LEAD), 0
            self._filter, self._proven = EchoFilter(self.delay - self._lead, gain), False
