"""Hears "ding tiger" in the sound itself, over the answer and under laughter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicegame.listening.crowd import BARE
from voicegame.listening.events import Called
from voicegame.listening.parameters import CERTAINTY, CROWD, PHRASES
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
        self._sure: list[Called] = []
        """Those of them that it has heard itself."""

    @property
    def anyone_rang(self) -> bool:
        return bool(self._rung)

    def hear(self, frame: Frame) -> Iterator[Called]:
        """A ring is told when its chance has stopped rising, with the moment at which it began."""
        for name, (chance, age) in frame.hubbub.rings.items():
            if name not in self._phrases:
                continue
            peak = self._peaks.get(name)
            if chance > (peak.chance if peak else CROWD.faint_ring):
                self._peaks[name] = _Peak(chance, frame.at - age, frame.at)
            elif peak and peak.chance >= CROWD.ring and name != BARE:
                ring = Called(self._peaks.pop(name).began, self._phrases.pop(name))
                self._sure.append(ring)
                self._rung.append(ring)
                yield ring

    def is_news(self, ring: Called) -> bool:
        """One that a recogniser has read. It cannot tell when a ring began among other voices."""
        news = not any(ring.at - PHRASES.short_word < sure.at for sure in self._sure)
        self._rung += [ring] * news
        return news

    def began_before(self, moment: int, now: int) -> bool:
        """Whether one did whose animal may yet follow."""
        ding = self._peaks.get(BARE)
        return bool(
            ding and not self._rung and ding.began < moment and now < ding.at + CROWD.animal
        )

    def unclear(self) -> Called | None:
        """At the race's end: what may have been a ring before all others, or a dead heat."""
        began = [peak.began for name, peak in self._peaks.items() if self._was_first(name, peak)]
        first, *others = sorted(ring.at for ring in self._sure) or [0]
        began += [first - 1 for at in others if at - first < PHRASES.onset]
        if not (began and BARE in self._phrases):
            return None
        ding = self._peaks.get(BARE)
        sure = bool(ding and ding.chance >= CERTAINTY.plain and not self._rung)
        return Called(min(began), BARE, sure=sure)

    def _was_first(self, name: str, peak: _Peak) -> bool:
        """A "ding" just before a whole ring is its own, and a recogniser's times are rough."""
        lead = PHRASES.syllable if name == BARE else 0
        return all(
            ring.at - peak.began > (lead if ring in self._sure else PHRASES.short_word)
            for ring in self._rung
        )
