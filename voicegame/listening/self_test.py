"""A first check of an untried model."""

from collections.abc import Callable

from voicegame.audio.samples import RATE, VOICE_RATE, Samples, resample
from voicegame.listening.events import Spotted
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.recording import listen_to
from voicegame.locales.language import Language

PASSED = "passed"
"""What is noted of a model in place of its failure."""


def failure(
    recogniser: Recogniser, language: Language, speak: Callable[[str], Samples]
) -> str | None:
    """Says how the model clearly fails, if it does. Synthetic voices are hard, so it is lenient."""

    def bells(texts: tuple[str, ...]) -> int:
        sounds = (resample(speak(text), VOICE_RATE, RATE) for text in texts)
        return sum(isinstance(listen_to(s, recogniser, language).ending, Spotted) for s in sounds)

    fouls, near_misses = language.speech.test_fouls, language.speech.test_near_misses
    if (found := bells(fouls)) < len(fouls) / 2:
        return f"it found {found} of {len(fouls)} fouls"
    if (false := bells(near_misses)) >= len(near_misses) / 2:
        return f"it rang on {false} of {len(near_misses)} clean answers"
    return None
