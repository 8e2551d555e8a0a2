"""Hears "ding tiger" in the sound itself, over the answer and under laughter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicegame.listening.crowd import BARE
from voicegame.listening.events import Called
from voicegame.listening.parameters import PHRASES, RINGS
from voicegame.listening.segment import Frame


@dataclass(frozen=True)
class _Peak:
    chance: float
    began: int
    at: int


class RingWatch:
    def __init__(self, rings: Sequence[str]) -> None:
        """Of the `rings`, it knows those that are a bare "ding", or that with an animal."""
        self._phrases = {ring.removeprefix(f"{BARE} "): ring for ring in rings}
        self._peaks: dict[str, _Peak] = {}
        self._rung: list[Called] = []
        self._sure: dict[str, _Peak] = {}

    @property
    def anyone_rang(self) -> bool:
        return bool(self._rung)

    def hear(self, frame: Frame) -> Iterator[Called]:
        """A ring is told when its chance has stopped rising, with the moment at which it began."""
        for name in self._phrases.keys() & frame.hubbub.rings.keys() - self._sure.keys():
            chance, age = frame.hubbub.rings[name]
            peak = self._peaks.get(name)
            if chance > (peak.chance if peak else RINGS.perhaps):
                self._peaks[name] = _Peak(chance, frame.at - age, frame.at)
            elif peak and peak.chance >= RINGS.sure and name != BARE:
                self._sure[name] = self._peaks.pop(name)
                self._rung.append(Called(peak.began, self._phrases[name]))
                yield self._rung[-1]

    def is_news(self, ring: Called, now: int) -> bool:
        """One that a recogniser has read. It cannot tell when a ring began among other voices."""
        self._rung.append(ring)
        heard = (peak.began for peak in self._sure.values())
        return not any(ring.at - PHRASES.short_word < began < now for began in heard)

    def began_before(self, moment: int, now: int) -> bool:
        """Whether one did whose animal may yet follow."""
        ding = self._peaks.get(BARE)
        return bool(
            ding and not self._rung and ding.began < moment and now < ding.at + RINGS.animal
        )

    def unclear(self) -> Called | None:
        """At the race's end, what may have been a ring before all that were made out."""
        first = min((ring.at - PHRASES.short_word for ring in self._rung), default=None)
        earlier = (p.began for p in self._peaks.values() if first is None or p.began < first)
        began = min(earlier, default=None)
        return Called(began, BARE, sure=False) if began and BARE in self._phrases else None
