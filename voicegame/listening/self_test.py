"""A first check of an untried model."""

from collections.abc import Callable

import numpy as np

from voicegame.audio.samples import RATE, VOICE_RATE, Samples, resample, ticks
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.transcript import text_of
from voicegame.locales.language import Language

PASSED = "passed"
"""What is noted of a model in place of its failure."""


def failure(
    recogniser: Recogniser, language: Language, speak: Callable[[str], Samples]
) -> str | None:
    """Says how the model clearly fails, if it does. Synthetic voices are hard, so it is lenient.
    The spotter has no part in it, or it would cover for a deaf model."""

    def said(text: str) -> Samples:
        return np.pad(resample(speak(text), VOICE_RATE, RATE), ticks(0.3))

    def slips(texts: tuple[str, ...]) -> int:
        readings = (text_of(recogniser.read_whole(said(text))) for text in texts)
        return sum(bool(language.vocabulary.slip(reading)) for reading in readings)

    def choice(text: str) -> str | None:
        return recogniser.choose(said(text), language.animals, asked=True)

    fouls, others = language.speech.test_fouls, language.speech.test_near_misses
    if (found := slips(fouls)) < len(fouls) / 2:
        return f"it found {found} of {len(fouls)} fouls"
    if (false := slips(others)) >= len(others) / 2:
        return f"it heard a foul in {false} of {len(others)} clean answers"
    animals = language.animals
    if (chosen := sum(choice(f"{animal}.") == animal for animal in animals)) < len(animals) / 2:
        return f"it understood {chosen} of {len(animals)} choices in a menu"
    if (taken := sum(choice(text) is not None for text in others)) >= len(others) / 2:
        return f"it took {taken} of {len(others)} other phrases for choices in a menu"
    return None
