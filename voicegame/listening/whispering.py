"""Takes down what one player says softly, close to the microphone, while the others hum.

The spotter takes humming for a voice, so it cannot tell where the words end. But a hum has little
above 2 kHz, where a whisper has most.
"""

from collections import deque

import numpy as np

from voicegame.audio.samples import RATE, Samples, rms
from voicegame.listening.calls import CallWatch
from voicegame.listening.events import Called
from voicegame.listening.expectation import Expectation
from voicegame.listening.parameters import CERTAINTY, LOUDNESS, PHRASES, WHISPERS
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.segment import Frame, sound_of
from voicegame.listening.transcript import confidence, text_of
from voicegame.listening.voice_detector import FRAME, band_power
from voicegame.listening.voices import Voices
from voicegame.rules.words import Vocabulary

_BAND = slice(2000 * FRAME // RATE, 7000 * FRAME // RATE)


def turned_up(sound: Samples) -> Samples:
    return sound * (WHISPERS.read_at / (rms(sound) + 1e-9))


class WhisperWatch(CallWatch):
    """Any words are its call. It tells nothing of them until they have ended."""

    def __init__(
        self, recogniser: Recogniser, vocabulary: Vocabulary, expected: Expectation, voices: Voices
    ) -> None:
        super().__init__(recogniser, expected, voices)
        self._vocabulary = vocabulary
        self._frames: deque[Frame] = deque(maxlen=2 * WHISPERS.longest // FRAME)
        self._powers: deque[float] = deque(maxlen=self._frames.maxlen)
        self._read_until = 0
        self._spoken: list[Frame] = []

    def began_before(self, moment: float) -> bool:
        return bool(self._spoken) and self._spoken[0].at < moment

    def hear(self, frame: Frame) -> Called | None:
        self._frames.append(frame)
        self._powers.append(band_power(frame.sound, _BAND))
        self._spoken = spoken = self._standing_out()
        if not spoken:
            return None
        first, last = spoken[0].at, spoken[-1].at
        if frame.at - last < WHISPERS.pause and last - first < WHISPERS.longest:
            return None
        self._read_until, self._spoken = last, []
        if len(spoken) * FRAME < PHRASES.onset:
            return None
        around = (f for f in self._frames if first - PHRASES.lead < f.at < last + PHRASES.lead)
        text = self._words_in(sound_of(around))
        return Called(first, text) if text else None

    def _standing_out(self) -> list[Frame]:
        """It is settled anew with each frame: the first word shows that all before it was hum."""
        powers = np.array(self._powers)
        floor = np.percentile(powers, LOUDNESS.floor_percentile)
        powers[[frame.at <= self._read_until for frame in self._frames]] = 0
        lasting = np.minimum(powers[1:], powers[:-1]).max(initial=0)  # A click is no word.
        least = max(LOUDNESS.stands_out * floor, WHISPERS.share_of_the_peak * lasting)
        return [frame for frame, power in zip(self._frames, powers, strict=True) if power > least]

    def _words_in(self, sound: Samples) -> str | None:
        sound = turned_up(sound)
        words, vocabulary, expected = (
            self._recogniser.read_whole(sound),
            self._vocabulary,
            self._expected,
        )
        text = text_of(words)
        if expected.makes_sense and expected.makes_sense(text):
            return text
        # Humming is written as "mhm" or "yeah".
        said = not (
            vocabulary.is_hum(text) or all(map(vocabulary.forbidden_word, vocabulary.bare(text)))
        )
        if said and expected.guesses and confidence(words) < CERTAINTY.clearly_read:
            return self._recogniser.choose(sound, expected.guesses) or text
        return text if said else None
