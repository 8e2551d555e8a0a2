"""Counts and intervals from trials."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.bench.trials import Trial

_Z = 1.96

GROUPS: dict[str, Callable[[Trial], bool]] = {
    "fouls found": lambda t: t.foul,
    "  one word": lambda t: t.foul and t.one_word,
    "  in a sentence": lambda t: t.foul and not t.one_word,
    "false bells": lambda t: not t.foul,
    "  on other words": lambda t: not t.foul and not t.clip.near_miss and t.one_word,
    "  on random sentences": lambda t: not t.foul and not t.clip.near_miss and not t.one_word,
    "  on near-misses": lambda t: not t.foul and t.clip.near_miss,
}


@dataclass(frozen=True)
class Share:
    hits: int
    of: int

    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%: it stays honest for few clips and at 0 or 100%."""
        middle = (self.hits + _Z**2 / 2) / (self.of + _Z**2)
        spread = _Z * math.sqrt(self.hits * (1 - self.hits / self.of) + _Z**2 / 4)
        return max(0, middle - spread / (self.of + _Z**2)), middle + spread / (self.of + _Z**2)

    def __str__(self) -> str:
        if not self.of:
            return "-"
        low, high = self.interval()
        return f"{self.hits}/{self.of} {self.hits / self.of:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def bells(trials: Sequence[Trial], group: str) -> Share:
    members = list(filter(GROUPS[group], trials))
    return Share(sum(trial.rang for trial in members), len(members))


def delays_ms(trials: Sequence[Trial]) -> tuple[int, int] | None:
    """The median and the 95th percentile, over the one-word fouls that were found."""
    delays = [1000 * t.delay_s for t in trials if t.foul and t.one_word and t.rang]
    return (round(np.median(delays)), round(np.percentile(delays, 95))) if delays else None


def trade_off(trials: Sequence[Trial], threshold: float) -> tuple[Share, Share]:
    """Misses and false word fouls, had the bell needed this confidence."""
    fouls = [t.suspicion < threshold for t in trials if t.foul]
    clean = [t.suspicion >= threshold for t in trials if not t.foul]
    return Share(sum(fouls), len(fouls)), Share(sum(clean), len(clean))
