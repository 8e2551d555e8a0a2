"""Lifts the end of a question, by laying the voice's own periods closer together (TD-PSOLA).

Its length and its vowels stay as they are. Measured with `benchmarks.cards.rising`.
"""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import VOICE_RATE, Samples
from voicegame.speaking import pitch
from voicegame.speaking.pitch import HOP

EDITION = 1
"""Part of the cache's key. Count it up with any change to the contour."""

_LOOKED_AT = 2 * VOICE_RATE
_RISING_FRAMES = 24
"""Of clearly heard voice: a long syllable, or two short ones."""
_HEARD_DB = -20
_RISE = 2 ** (7 / 12)
"""Above the usual pitch, or above that at which the rise begins."""
_HIGHEST = 2 ** (10 / 12)
"""Above the usual pitch."""
_MARGIN = 4 * HOP
"""More than two of the longest periods."""


def with_a_rise(sound: Samples) -> Samples:
    """Where the voice is already higher than the rise, it keeps its pitch."""
    cut = max(0, len(sound) - _LOOKED_AT)
    end = np.pad(sound[cut:], _MARGIN)
    if not (track := pitch.track(end)):
        return sound
    wanted = _contour(track)
    lifted = track.voiced & (wanted < track.periods)
    result = end.copy()
    edges = np.flatnonzero(np.diff(lifted, prepend=False, append=False)) * HOP
    for start, stop in edges.clip(_MARGIN, len(end) - _MARGIN).reshape(-1, 2):
        if stop - start > 2 * HOP:
            _lift(end, result, _marks(end, range(start, stop), track.periods), wanted)
    return np.concatenate([sound[:cut], result[_MARGIN:-_MARGIN]])


def _contour(track: pitch.Track) -> NDArray[np.float64]:
    """The period for each frame. It climbs only while the voice is heard, and then holds."""
    heard = track.voiced & (track.level_db > _HEARD_DB)
    to_come = heard.sum() - np.cumsum(heard)
    progress = 1 - to_come / np.clip(0.7 * heard.sum(), 1, _RISING_FRAMES)
    first = track.periods[np.argmax(progress >= 0)]
    last = max(min(first, track.usual_period) / _RISE, track.usual_period / _HIGHEST)
    return np.where(progress < 0, np.inf, first * (last / first) ** progress.clip(0, 1))


def _marks(sound: Samples, span: range, periods: NDArray[np.float64]) -> list[int]:
    """The same point of each period, from the strongest pulse outwards."""
    marks = [span.start + int(np.abs(sound[span.start : span.stop]).argmax())]
    for direction in (-1, 1):
        at = marks[0]
        while True:
            period = round(periods[at // HOP])
            due, half, reach = at + direction * period, period // 2, period // 5
            if due not in span:
                break
            around = sound[due - reach - half : due + reach + half]
            at = due - reach + int(np.correlate(around, sound[at - half : at + half]).argmax())
            marks.append(at)
    return sorted(marks)


def _lift(sound: Samples, result: Samples, marks: list[int], wanted: NDArray[np.float64]) -> None:
    """Fills the `result` from the first mark to the last, where it joins the `sound` again."""
    if len(marks) < 2:
        return
    pulses, spacing = np.array(marks), np.gradient(marks)
    at = source = marks[0]
    gain = 1.0
    while at < marks[-1]:
        own = spacing[np.abs(pulses - at).argmin()]
        step = round(min(own, wanted[at // HOP]))
        if marks[-1] - at < 1.5 * step:
            step = marks[-1] - at
        following = marks[np.abs(pulses - at - step).argmin()]
        # More pulses in a second would be louder.
        next_gain = 1 if at + step == marks[-1] else min(1, step / own) ** 0.25
        fade = np.sin(np.linspace(0, np.pi / 2, step, endpoint=False)) ** 2
        dying, coming = sound[source : source + step], sound[following - step : following]
        result[at : at + step] = gain * dying * (1 - fade) + next_gain * coming * fade
        at, source, gain = at + step, following, next_gain
