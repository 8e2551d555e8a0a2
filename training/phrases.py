"""Draws a phrase as a recogniser gets it: in a home, through a bad microphone, up to its pause."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from training.homes import Homes, faster
from training.kinds import HOMOPHONES, group_of
from training.recordings import Recording
from voicegame.audio.samples import Samples, rms, silence, ticks

_LONGEST = ticks(3.2)
_SHARES = {
    "en foul": 0.05,
    "en hard word": 0.055,
    "en word": 0.04,
    "nine": 0.045,
    "neun": 0.025,
    "de word": 0.025,
    "de foul": 0.02,
    "de sentence": 0.03,
    "en sentence": 0.03,
    "lively": 0.11,
    "lively foul": 0.07,
    "en synthetic": 0.09,
    "de synthetic": 0.23,
    "en bent": 0.06,
    "en bent foul": 0.045,
    "de bent": 0.04,
    "de bent foul": 0.035,
}


@dataclass(frozen=True)
class Phrase:
    sound: Samples
    lang: str
    words: list[str]
    """Those that have ended. None at all for a noise."""
    ended: bool


class Phrases:
    def __init__(
        self, said: list[Recording], homes: Homes, rng: Generator, unfinished: bool
    ) -> None:
        """Some are `unfinished` for a recogniser that also reads before the pause."""
        self._homes, self._rng, self._unfinished = homes, rng, unfinished
        self._groups: dict[str, list[Recording]] = {group: [] for group in _SHARES}
        for one in said:
            if one.end - one.start < _LONGEST and one.text.lower() not in HOMOPHONES:
                self._groups[group_of(one)].append(one)

    def draw(self) -> Phrase:
        rng = self._rng
        group = self._groups[rng.choice(list(_SHARES), p=list(_SHARES.values()))]
        said = group[rng.integers(len(group))]
        lang, text = said.lang, said.text
        if text == "nine" and rng.random() < 0.7:
            lang, text = "de", "nein"
        words = re.findall(r"[\w'-]+", re.sub(r"\bi\b", "I", text[0].upper() + text[1:]))
        ended = not self._unfinished or rng.random() < 0.65
        lead = ticks(rng.uniform(0.2, 0.4))
        if rng.random() < 0.1:
            noise = np.pad(self._homes.outburst(), (lead, ticks(0.2)))
            return Phrase(self._recorded(noise, slice(None)), lang, [], ended)
        speed = rng.uniform(0.88, 1.2)
        start, end = int(said.start / speed), int((said.end - said.start) / speed) + lead
        sound = np.concatenate([silence(lead), faster(said.sound, speed), silence(ticks(1))])[
            start:
        ]
        # The words of a sentence have no times here, so only a lone word is ever cut short.
        if not ended and len(words) == 1 and end - lead > ticks(0.25) and rng.random() < 0.25:
            cut, words = (
                int(rng.integers(lead + ticks(0.15), min(end, lead + ticks(0.6)) - 1280)),
                [],
            )
        else:
            cut = end + ticks(rng.uniform(0.04, 0.3))
        return Phrase(
            self._recorded(sound[: end + ticks(1)], slice(lead, end))[:cut], lang, words, ended
        )

    def _recorded(self, sound: Samples, speech: slice) -> Samples:
        rng, homes = self._rng, self._homes
        sound = homes.heard(sound, homes.room() if rng.random() < 0.68 else None, rng.uniform(0, 3))
        sound = sound / (rms(sound[speech]) + 1e-9)
        if rng.random() < 0.72:
            sound = sound + homes.noise(len(sound)) * 10 ** (-rng.uniform(5, 24) / 20)
        if rng.random() < 0.07:
            return np.clip(sound / np.abs(sound).max() * 10 ** (rng.uniform(15, 34) / 20), -1, 1)
        return homes.recorded(sound)
