"""The talk that goes on in the room while a menu waits, and how loud it is."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicegame.listening.parameters import CHAT, PHRASES
from voicegame.listening.segment import Frame, SpeechSegment
from voicegame.listening.voice_detector import FRAME, speech_power


@dataclass(frozen=True)
class Thresholds:
    """What a phrase must exceed, amid chat."""

    cut_db: float
    """For a frame to be cut out of it."""
    likely_db: float
    """For a garbled choice to count, if it is made twice."""
    clear_db: float
    """To be surely meant for the host."""


@dataclass
class _Voiced:
    """A frame with a voice."""

    level_db: float
    stands_for: int
    """So much voice."""
    try_db: float = -math.inf
    """The peak of its phrase, if that may have been a try at a reply."""


def peak_db(speech: SpeechSegment) -> float:
    """The level of its loudest syllable."""
    powers, count = [speech_power(frame.sound) for frame in speech.frames], CHAT.syllable // FRAME
    return float(10 * np.log10(np.convolve(powers, np.ones(count) / count).max()))


def core_of(speech: SpeechSegment) -> SpeechSegment:
    """With little of the chat on either side."""
    least = 10 ** ((peak_db(speech) - CHAT.core_db) / 10)
    loud = [frame.at for frame in speech.frames if speech_power(frame.sound) > least]
    frames = [f for f in speech.frames if loud[0] - CHAT.edge <= f.at <= loud[-1] + CHAT.edge]
    return SpeechSegment(frames, max(speech.start, frames[0].at))


def _median_db(times: NDArray[np.int_], levels: NDArray[np.float64]) -> float:
    """Without the phrases that stand out from the rest, which may have been a player's."""
    median = np.percentile(levels, CHAT.first_percentile)
    for _ in range(CHAT.trimmings):
        peaks = times[levels > median + CHAT.trim_db]
        rest = levels[(np.abs(times[:, None] - peaks) > PHRASES.full_stop).all(axis=1)]
        median = np.median(rest) if len(rest) * FRAME > CHAT.syllable else median
    return float(median)


class Chat:
    """Every voice counts as chat, but for replies and tries at one. It outlasts the turn."""

    def __init__(self) -> None:
        self._powers: deque[float] = deque(maxlen=CHAT.syllable // FRAME)
        self._voiced: dict[int, _Voiced] = {}
        self._last_try = -math.inf
        self._last_choice = "", 0
        self._loud_db: deque[float] = deque(maxlen=CHAT.loud_kept)
        """The peaks of the last loud phrases. The loudest is likeliest to be a player's."""
        self._reply_db = -math.inf
        """The peak of the last reply."""

    def hear(self, frame: Frame, over_the_host: bool) -> None:
        self._powers.append(speech_power(frame.sound))
        if frame.voice:
            level = float(10 * np.log10(np.mean(self._powers)))
            self._voiced[frame.at] = _Voiced(level, FRAME * (CHAT.hidden if over_the_host else 1))
            while (oldest := next(iter(self._voiced))) < frame.at - CHAT.memory:
                del self._voiced[oldest]

    def note_reply(self, speech: SpeechSegment) -> None:
        """It was surely said to the host."""
        self._reply_db = peak_db(speech)
        for frame in speech.frames:
            self._voiced.pop(frame.at, None)

    def note_try(self, speech: SpeechSegment, asked: bool) -> None:
        """It may have been. But such phrases, one close upon another, are a conversation."""
        if speech.start - self._last_try >= (CHAT.follows if asked else CHAT.unasked_lull):
            peak = peak_db(speech)
            for voiced in filter(None, (self._voiced.get(frame.at) for frame in speech.frames)):
                voiced.try_db = peak
        self._last_try = speech.last_voice

    def note_loud(self, speech: SpeechSegment) -> None:
        self._loud_db.append(peak_db(speech))

    def is_said_again(self, choice: str, speech: SpeechSegment) -> bool:
        """Notes a choice that may be a player's. Chat is seldom taken for the same one twice."""
        (last, then), self._last_choice = self._last_choice, (choice, speech.last_voice)
        return choice == last and 0 < speech.start - then < CHAT.again

    @property
    def has_had_a_reply(self) -> bool:
        return self._reply_db > -math.inf

    def may_have_begun(self, moment: int) -> bool:
        """There has been a little talk before it, if not yet enough to measure."""
        return sum(at < moment for at in self._voiced) * FRAME >= PHRASES.short_word

    def thresholds(self, moment: int, asked: bool) -> Thresholds | None:
        """By what was heard until then, or None in a quiet room. The host may just have `asked`."""
        player_db = self._reply_db - CHAT.softer_db
        chat = {
            at: voiced
            for at, voiced in self._voiced.items()
            if 0 <= moment - at < CHAT.memory and voiced.try_db <= player_db
        }
        if sum(voiced.stands_for for voiced in chat.values()) < CHAT.least:
            return None
        median = _median_db(np.array([*chat]), np.array([v.level_db for v in chat.values()]))
        low, high = median + CHAT.clear_db, median + CHAT.unasked_db
        # Players who are louder than the chat lose nothing if it has stopped.
        louder = self._reply_db > low
        if not louder and moment - max(chat) > (CHAT.lull if asked else CHAT.unasked_lull):
            return None
        loudest = max([self._reply_db, *self._loud_db])
        clear = min(max(low, loudest - CHAT.softer_db), high) if asked or louder else high
        return Thresholds(median + CHAT.cut_db, median + CHAT.likely_db, clear)
