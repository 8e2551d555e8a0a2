"""Makes what a family says to the real program lively: lead-ins, laughter and early rings."""

from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np

from voicegame.audio.samples import RATE, Samples, silence, ticks
from workshop.clips import VOCAL_SOUNDS_KEPT
from workshop.lively_players import TEXTS, Person, Players, outbursts
from workshop.voices import espeak

_GAIN = 3
"""Up to the level of a family that is not lively."""


class Unruly:
    def __init__(self, speech: Path, lang: str) -> None:
        self._lead_ins = cycle(TEXTS[lang]["lead-in"])
        self._players = Players(
            {"": Person(espeak)}, outbursts(speech, [VOCAL_SOUNDS_KEPT]), lang, Random(0)
        )
        self._manners = {
            1: cycle(["a lead-in", "a laugh first", "plain"]),
            2: cycle(["an early ring", "a lead-in", "a ring under laughter", "laughter first"]),
        }
        self.tried: Counter[str] = Counter()
        self.last = ""

    def sound_of(self, said: list[tuple[str, str]]) -> Samples:
        """An answer or a vote, and perhaps a ring after it. Each has its eSpeak voice."""
        players, manner = self._players, next(self._manners[len(said)])
        answer, *rings = (players.level(espeak(*each)) for each in said)
        sounds, at = [], 0.4
        if manner in ("a lead-in", "a laugh first"):
            first = players.level(espeak(next(self._lead_ins), said[0][1]))
            first = players.outburst("laughing", 0.7) if manner == "a laugh first" else first
            sounds, at = [(0.3, first)], 1.3 + len(first) / RATE
        end = at + len(answer) / RATE
        gap = -0.1 if manner == "an early ring" else 0.5
        sounds += [(at, answer), *((end + gap, ring) for ring in rings)]
        if "laughter" in manner:
            sounds += players.two("laughing", 0.1 if manner == "laughter first" else end + 0.1)
        whole = silence(max(ticks(start) + len(sound) for start, sound in sounds))
        for start, sound in sounds:
            whole[ticks(start) :][: len(sound)] += sound
        self.tried[manner] += 1
        self.last = manner
        return np.clip(_GAIN * whole, -1, 1)
