"""Draws a few seconds of people talking in a home, and what the spotter should make of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from training.homes import Homes, faster
from training.kinds import HOMOPHONES, SOUND_OF, SOUNDS, group_of
from training.recordings import Recording
from voicegame.audio.samples import Samples, rms, silence, ticks
from voicegame.listening.spectra import HOP, Levelling, mel_power
from voicegame.listening.voice_detector import FRAME
from voicegame.rules.words import split

FRAMES = 150
_LENGTH = FRAMES * FRAME
UNKNOWN = -1

_SHARES = {
    "en word": 0.14,
    "en hard word": 0.13,
    "en foul": 0.13,
    "nine": 0.05,
    "de word": 0.05,
    "neun": 0.025,
    "en sentence": 0.05,
    "lively": 0.07,
    "lively foul": 0.04,
    "de sentence": 0.025,
    "de foul": 0.015,
    "en synthetic": 0.11,
    "de synthetic": 0.19,
    "en bent": 0.11,
    "en bent foul": 0.085,
    "de bent": 0.06,
    "de bent foul": 0.05,
    "clipped yes": 0.02,
}
_HELD = ticks(0.8) // FRAME
"""A word that is held may be spotted from here on, since its beginning is soon forgotten."""


@dataclass(frozen=True)
class Foul:
    """A forbidden word, and the frames in which it should be spotted."""

    sound: int
    first: int
    soon: int
    last: int


@dataclass
class Example:
    sound: Samples = field(default_factory=lambda: silence(_LENGTH))
    speech: np.ndarray = field(default_factory=lambda: np.zeros(FRAMES, np.float32))
    """For each frame 1, 0 or UNKNOWN."""
    innocent: np.ndarray = field(default_factory=lambda: np.ones(FRAMES, bool))
    """The frames in which nothing may be spotted."""
    fouls: list[Foul] = field(default_factory=list)
    phonemes: str = ""

    def features(self) -> Samples:
        return Levelling()(mel_power(np.pad(self.sound, (HOP, 0))))


def fouls_in(said: Recording, first: int, last: int) -> Iterator[Foul]:
    """Nobody timed the words of a sentence, so there the network finds them in a wide span."""
    words = split(said.text)
    ends = np.cumsum([len(word) + 1 for word in words]) / len("".join(words) + " " * len(words))
    for word, share in zip(words, ends, strict=True):
        if sound := SOUND_OF[said.lang].get(word):
            end = first + round(share * (last - first))
            doubt = 0 if share == 1 else round(3 + (last - first) * min(share, 0.2))
            since = max(first + 3, end - doubt - 1)
            since = min(since, first + _HELD) if len(words) == 1 else since
            soon = max(since + 1, end + doubt + 3)
            yield Foul(SOUNDS.index(sound), since, soon, soon + 5)


def _yeah(yes: Recording) -> Recording:
    """Hardly anyone was recorded saying "yeah", but a "yes" without its hiss comes close."""
    power = mel_power(yes.sound)
    vowel = power[:, 6:36].sum(axis=1)
    peak = int(vowel.argmax())
    end = (peak + int(np.argmax(vowel[peak:] < vowel[peak] / 12))) * HOP
    fading = np.clip(np.arange(end)[::-1] / ticks(0.07), 0, 1).astype("f")
    return replace(yes, sound=yes.sound[:end] * fading, text="yeah", phonemes=("jɛ",), end=end)


class Examples:
    def __init__(self, recordings: list[Recording], homes: Homes, rng: Generator) -> None:
        self._homes, self._rng = homes, rng
        self._groups: dict[str, list[Recording]] = {group: [] for group in _SHARES}
        for said in recordings:
            fits = ticks(0.1) < said.end - said.start < _LENGTH - ticks(0.9)
            if fits and said.text.lower() not in HOMOPHONES:
                self._groups[group_of(said)].append(said)
        yeahs = (_yeah(said) for said in self._groups["en foul"] if said.text == "yes")
        self._groups["clipped yes"] = [y for y in yeahs if y.end - y.start > ticks(0.15)]
        self._shares = np.cumsum(list(_SHARES.values()))
        self._talk = [
            said.sound[said.start : said.end] / rms(said.sound[said.start : said.end])
            for said in (*self._groups["en sentence"], *self._groups["de sentence"])
            if not set(split(said.text)) & set(SOUND_OF[said.lang])
        ]

    def draw(self) -> Example:
        rng, homes, example = self._rng, self._homes, Example()
        noise_alone = rng.random() < 0.06
        place, misses = ticks(rng.uniform(0.05, 0.6)), 0
        while misses < 3 and not noise_alone:
            if rng.random() < 0.18 and (room_left := _LENGTH - place) > ticks(0.5):
                outburst = homes.outburst()[:room_left] * 10 ** (rng.uniform(-6, 6) / 20)
                example.sound[place:][: len(outburst)] += outburst
                place += len(outburst) + ticks(rng.uniform(0.1, 0.6))
                continue
            said = self._pick()
            if place + said.end - said.start > _LENGTH - ticks(0.3):
                misses += 1
                continue
            running_on = rng.random() < 0.3
            place = self._say(example, said, place, running_on)
            place += ticks(rng.uniform(0, 0.12) if running_on else rng.uniform(0.25, 0.8))
        room = homes.room() if rng.random() < 0.68 else None
        if rng.random() < 0.16 and not noise_alone:
            self._add_talk(example)
        noise = silence(_LENGTH)
        for _ in range(rng.choice(3, p=(0.22, 0.66, 0.12)) or noise_alone):
            below_db = rng.uniform(2, 20) if rng.random() < 0.75 else rng.uniform(20, 45)
            noise += homes.noise(_LENGTH) * 10 ** (-below_db / 20)
        inside = rng.random() < 0.3
        sound = homes.heard(example.sound + inside * noise, room, rng.uniform(0, 4))
        example.sound = homes.recorded(sound + (not inside) * noise)
        return example

    def _pick(self) -> Recording:
        rng = self._rng
        name = list(_SHARES)[np.searchsorted(self._shares, rng.random() * self._shares[-1])]
        said = self._groups[name][rng.integers(len(self._groups[name]))]
        speed = round(rng.uniform(0.87, 1.17) if rng.random() < 0.9 else rng.uniform(1.17, 1.35), 2)
        start, end = int(said.start / speed), int(said.end / speed)
        return replace(said, sound=faster(said.sound, speed), start=start, end=end)

    def _say(self, example: Example, said: Recording, place: int, running_on: bool) -> int:
        """Its speech begins at `place`. Gives where it ends."""
        rng, end = self._rng, place + said.end - said.start
        before = min(said.start, place, ticks(rng.uniform(0.05, 0.4)))
        after = ticks(0.04 if running_on else rng.uniform(0.15, 0.4))
        sound = said.sound[said.start - before : said.end + after][: _LENGTH - place + before]
        level = 10 ** (rng.uniform(-4, 4) / 20) / (rms(said.sound[said.start : said.end]) + 1e-6)
        example.sound[place - before :][: len(sound)] += level * sound
        first, last = place // FRAME, end // FRAME
        power = np.square(example.sound.reshape(FRAMES, FRAME)[first : last + 1]).mean(axis=1)
        example.speech[max(0, first - 1) : last + 3] = UNKNOWN
        example.speech[first + 1 : last + 1][power[1:] > power.max() / 150] = 1
        example.phonemes += "".join(said.phonemes)
        for foul in fouls_in(said, first, last):
            example.fouls.append(foul)
            example.innocent[max(first, foul.first - 4) : foul.soon + 14] = False
        return end

    def _add_talk(self, example: Example) -> None:
        """A television, or a crowd. A lone voice is known as background only beside a nearer."""
        rng, voices = self._rng, self._rng.choice([1, 1, 1, 5, 8])
        talk = silence(_LENGTH)
        for _ in range(voices):
            parts = [self._talk[number] for number in rng.integers(len(self._talk), size=4)]
            talk += np.resize(np.roll(np.concatenate(parts), rng.integers(_LENGTH)), _LENGTH)
        example.sound += talk / rms(talk) * 10 ** (-rng.uniform(10, 24) / 20)
        if voices == 1:
            lately = np.convolve(example.speech == 1, np.ones(36))[:FRAMES] > 0
            example.speech[~lately] = UNKNOWN
