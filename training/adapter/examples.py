"""Draws training examples: an answer so far, in some surroundings, with its finished words."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from training.phrases import Phrase
from voicegame.audio.samples import RATE, Samples, resample, rms, silence, ticks
from workshop import surroundings

_LAST_WORD_SURE = ticks(0.04)
_INNER_WORD_SURE = ticks(0.18)
"""How long after its end a word is written down. Before that, "no" may become "nobody"."""
_LONGEST = ticks(6.8)
_HOMOPHONES = ("know", "Jahr")
"""Without the words before them, they are fouls to any listener."""


@dataclass(frozen=True)
class Utterance:
    sound: Samples
    lang: str
    speaker: str
    """Empty for a synthetic voice."""
    words: list[str]
    start: int
    ends: list[int]


class Examples:
    def __init__(self, utterances: list[Utterance], rng: Generator) -> None:
        self._all, self._rng = utterances, rng
        shares = {("en", True): 0.46, ("en", False): 0.2, ("de", True): 0.09, ("de", False): 0.25}
        groups = [(u.lang, bool(u.speaker)) for u in utterances]
        sizes = {group: groups.count(group) for group in shares}
        self._chances = np.cumsum([shares[group] / sizes[group] for group in groups])
        self._sentences = [u for u in utterances if u.speaker and len(u.words) > 3]

    def draw(self) -> Phrase:
        rng = self._rng
        said = self._all[np.searchsorted(self._chances, rng.random() * self._chances[-1])]
        ended = rng.random() < 0.5
        if rng.random() < 0.06:
            background = self._background(ticks(rng.uniform(0.3, 2.5))) * rng.uniform(0.001, 0.1)
            return Phrase(background, said.lang, [], ended)
        if said.speaker and len(said.words) == 1 and rng.random() < 0.2:
            same = [u for u in self._all if u.speaker == said.speaker and len(u.words) == 1]
            said = self._joined(said, same[rng.integers(len(same))])
        elif said.speaker and len(said.words) > 3 and rng.random() < 0.45:
            said = self._without_its_beginning(said)
        said = self._in_another_voice(said)
        lead = ticks(rng.uniform(0.15, 0.45) if rng.random() < 0.9 else rng.uniform(0, 1.2))
        sound = np.concatenate([silence(lead), said.sound, silence(RATE)])[said.start :]
        ends = [end - said.start + lead for end in said.ends]
        sure = [end + _INNER_WORD_SURE for end in ends[:-1]] + [ends[-1] + _LAST_WORD_SURE]
        sure = [min(moment, sure[-1]) for moment in sure]
        cut = sure[-1] + self._after_the_end() if ended else self._midway(lead, sure)
        ended, cut = ended and cut <= _LONGEST, min(cut, _LONGEST)
        sound = self._recorded(sound[: max(cut, ends[-1])], slice(lead, ends[-1]))[:cut]
        return Phrase(sound, said.lang, said.words[: sum(at <= cut for at in sure)], ended)

    def _after_the_end(self) -> int:
        return ticks(self._rng.uniform(0, 0.3 if self._rng.random() < 0.75 else 0.8))

    def _midway(self, start: int, sure: list[int]) -> int:
        rng = self._rng
        if rng.random() < 0.45 and len(sure) < 4:
            return sure[-1] + ticks(rng.uniform(0, 0.25))
        last = sure[-1] + ticks(0.1) if rng.random() < 0.5 else sure[min(2, len(sure) - 1)]
        return int(rng.integers(min(start + ticks(0.2), last - 1), last))

    def _without_its_beginning(self, said: Utterance) -> Utterance:
        """More sentences from few, so that the words cannot be guessed from the first ones."""
        dropped = int(self._rng.integers(1, len(said.words)))
        first, *others = said.words[dropped:]
        start = said.ends[dropped - 1]
        if first in _HOMOPHONES or said.ends[dropped] - start < ticks(0.15):
            return said
        return replace(
            said,
            sound=said.sound[start:],
            words=[first[0].upper() + first[1:], *others],
            start=0,
            ends=[end - start for end in said.ends[dropped:]],
        )

    def _joined(self, first: Utterance, second: Utterance) -> Utterance:
        head = first.sound[: first.ends[-1] + ticks(self._rng.uniform(0.02, 0.5))]
        tail = max(0, second.start - ticks(0.03))
        return replace(
            first,
            sound=np.concatenate([head, second.sound[tail:]]),
            words=first.words
            + [word.lower() if first.lang == "en" else word for word in second.words],
            ends=first.ends + [end - tail + len(head) for end in second.ends],
        )

    def _in_another_voice(self, said: Utterance) -> Utterance:
        """Played faster, a voice is that of a smaller person."""
        speed = self._rng.uniform(0.88, 1.18) if said.speaker else self._rng.uniform(0.85, 1.3)
        speed = round(speed * 50) / 50
        return replace(
            said,
            sound=resample(said.sound, RATE * speed, RATE),
            start=int(said.start / speed),
            ends=[int(end / speed) for end in said.ends],
        )

    def _recorded(self, sound: Samples, speech: slice) -> Samples:
        rng = self._rng
        if rng.random() < 0.5:
            sound = surroundings.in_a_room(sound, rng)
        if rng.random() < 0.6:
            sound = surroundings.coloured(sound, rng, 3, rng.normal(0, 1.5))
        sound = sound / (rms(sound[speech]) + 1e-9)
        if rng.random() < 0.8:
            below_db = rng.uniform(3, 22) if rng.random() < 0.7 else rng.uniform(22, 50)
            sound = sound + self._background(len(sound)) * 10 ** (-below_db / 20)
        return np.clip(sound * 10 ** (rng.uniform(-40, -12) / 20), -1, 1).astype(np.float32)

    def _background(self, count: int) -> Samples:
        rng = self._rng
        if rng.random() < 0.82:
            return surroundings.noise(count, rng)
        crowd = silence(count)
        for number in rng.integers(len(self._sentences), size=rng.integers(5, 10)):
            talk = self._sentences[number]
            words = np.roll(talk.sound[talk.start : talk.ends[-1]], rng.integers(5 * RATE))
            crowd += np.resize(words, count) / rms(words)
        return crowd / (rms(crowd) + 1e-9)
