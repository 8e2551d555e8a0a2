"""The bell and the other signals, synthesised."""

from functools import cache

import numpy as np

from voicegame.audio.samples import VOICE_RATE, Samples, silence

# A struck dome: ratio to the lowest partial, loudness, and seconds to fade to a third.
# The second partial beats against the first.
_DOME = ((1.0, 1.0, 0.22), (1.004, 0.5, 0.25), (2.71, 0.45, 0.12), (5.15, 0.2, 0.05))
_WOOD = ((1.0, 1.0, 0.12), (3.0, 0.25, 0.04), (4.0, 0.15, 0.03))
_C, _E, _G = 523.25, 659.26, 783.99


@cache
def bell() -> Samples:
    return 0.6 * _struck(1480, _DOME, 0.7)


@cache
def opening_bell() -> Samples:
    """Lower and softer, so that nobody takes it for a foul."""
    return 0.3 * _struck(988, _DOME, 0.4)


@cache
def ring() -> Samples:
    """A player's own key or button: the bell with a hand on it, so that it covers no answer."""
    return 0.35 * _struck(1976, _DOME, 0.15)


@cache
def your_turn() -> Samples:
    """As loud as the voice, above most of a table's chatter, and over before the quickest answer
    begins. It and the knocks are measured with `benchmarks.listening.signals`."""
    time = np.arange(round(0.06 * VOICE_RATE)) / VOICE_RATE
    rising = np.sin(2 * np.pi * (1800 + 4000 * time) * time)
    edges = np.sin(np.pi / 2 * np.minimum(np.minimum(time, time[::-1]) / 0.01, 1)) ** 2
    return np.asarray(0.25 * rising * edges, np.float32)


@cache
def running_out() -> Samples:
    """Two short knocks, just above the band in which the listener measures speech. Any lower, and
    through a loudspeaker that distorts, their echo hides a "no"."""
    knock = 0.45 * _struck(4300, ((1.0, 1.0, 0.05),), 0.04)
    return np.concatenate([knock, silence(round(0.2 * VOICE_RATE)), knock])


@cache
def point() -> Samples:
    return _tune([(0, _G), (0.11, 2 * _C)])


@cache
def fanfare() -> Samples:
    run = [(0.0, _C), (0.13, _E), (0.26, _G), (0.39, 2 * _C), (0.65, _G)]
    return _tune([*run, (0.78, _C), (0.78, _E), (0.78, 2 * _C)])


def _tune(notes: list[tuple[float, float]]) -> Samples:
    sound = silence(round((notes[-1][0] + 0.4) * VOICE_RATE) + 1)
    for start, hertz in notes:
        note = _struck(hertz, _WOOD, 0.4)
        sound[round(start * VOICE_RATE) :][: len(note)] += note
    return 0.45 * sound / float(np.abs(sound).max())


def _struck(
    hertz: float, partials: tuple[tuple[float, float, float], ...], seconds: float
) -> Samples:
    time = np.arange(round(seconds * VOICE_RATE)) / VOICE_RATE
    ring = sum(
        loudness * np.sin(2 * np.pi * hertz * ratio * time) * np.exp(-time / fade)
        for ratio, loudness, fade in partials
    )
    ring *= np.minimum(time / 0.002, 1) * np.minimum((seconds - time) / 0.1, 1)
    return np.asarray(ring / np.abs(ring).max(), np.float32)
