"""Funny voices, made of the host's own."""

from typing import NamedTuple, Self

import numpy as np

from voicegame.audio.samples import VOICE_RATE, Samples, resample
from voicegame.speaking import effects


class Timbre(NamedTuple):
    semitones: float = 0
    """The vowels move with the pitch, as in a smaller or a larger throat."""
    speed: float = 1
    wobble_hz: float = 0
    """Of the loudness: a few make a tremble, and some dozens a buzz."""
    wobble_depth: float = 0


class InCharacter(str):
    """A line for another timbre. Its `words` keep the mark that says whether they are personal."""

    words: str
    timbre: Timbre

    def __new__(cls, words: str, timbre: Timbre) -> Self:
        line = super().__new__(cls, words)
        line.words, line.timbre = words, timbre
        return line


def words_of(line: str) -> str:
    return line.words if isinstance(line, InCharacter) else line


def as_said(line: str, sound: Samples, speed: float) -> Samples:
    if not isinstance(line, InCharacter):
        return effects.at_speed(sound, speed)
    semitones, own_speed, wobble_hz, depth = line.timbre
    higher = 2 ** (semitones / 12)
    sound = resample(sound, round(VOICE_RATE * higher), VOICE_RATE)
    sound = effects.at_speed(sound, speed * own_speed / higher)
    wobble = np.sin(np.pi * wobble_hz * np.arange(len(sound)) / VOICE_RATE) ** 2
    return np.asarray(sound * (1 - depth * wobble) / (1 - depth / 2), np.float32)
