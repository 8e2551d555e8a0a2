"""Whisper without our adapter, which was trained on our questions, as a listener to the host."""

import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soxr

from voicegame import engines
from voicegame.audio.samples import RATE, VOICE_RATE, Samples, silence, ticks
from voicegame.listening.transcript import text_of
from voicegame.listening.whisper import Whisper
from voicegame.locales.language import Language
from voicegame.models.catalogue import WHISPER
from voicegame.models.whisper_conversion import convert

_WHOLE_WINDOW_S = 28
"""Whisper.read adds two seconds."""
_IN_FULL = {
    "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "10": "ten", "11": "eleven", "12": "twelve", "20": "twenty",
    "30": "thirty", "40": "forty", "50": "fifty", "70": "seventy", "100": "hundred",
    "1000": "thousand", "mr": "mister",
}  # fmt: skip


def plain_whisper(lang: str) -> Callable[[Samples, bool], str]:
    source = engines.store().find(WHISPER)
    with tempfile.TemporaryDirectory() as folder:
        convert(source, Path(folder))
        whisper = Whisper(source, Path(folder), lang, adapted=False)

    def hear(sound: Samples, whole_window: bool) -> str:
        # As in a room, there is a moment of quiet before the first word.
        heard = np.concatenate([silence(ticks(0.3)), soxr.resample(sound, VOICE_RATE, RATE)])
        if whole_window:
            heard = np.pad(heard, (0, max(0, ticks(_WHOLE_WINDOW_S) - len(heard))))
        return text_of(whisper.read(heard, ended=True))

    return hear


def share_heard(question: str, heard: str, spoken: Language) -> float:
    """Whisper's "3" is our "three", its "color" our "colour", its "you're" our "you are"."""
    said, back = (
        Counter(_IN_FULL.get(w, w).replace("our", "or") for w in spoken.vocabulary.meaning(text))
        for text in (question, heard)
    )
    return (said & back).total() / max(said.total(), 1)
