"""Turns in which the microphone hears the echo of the beep and of the knocks."""

from collections.abc import Iterator, Sequence

import numpy as np

from voicegame.audio.room import Block
from voicegame.audio.samples import (
    RATE,
    VOICE_RATE,
    Samples,
    loud_span,
    resample,
    rms,
    silence,
    ticks,
)
from voicegame.bench.scenes import in_the_room
from voicegame.listening.events import Ending
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.speaking import sounds
from workshop.echo import EchoPath, each_turn

AFTER_THE_BEEP_S, OVER_THE_KNOCKS_S = 0.03, 1.0
"""When an answer begins, from the end of the beep."""
_LIMIT_S, _TURN_S = 2, 3.5
_ECHO_ABOVE_THE_PLAYER_DB = 10

Try = tuple[Samples, Samples | None, float]
"""A question, the answer if there is one, and when that begins."""


def endings(
    recogniser: Recogniser, spoken: Language, path: EchoPath, welcome: Samples, tries: Sequence[Try]
) -> Iterator[Ending | None]:
    """One for each try. The knocks come on time, unless the answer has come before them."""
    beep, knocks = (resample(s(), VOICE_RATE, RATE) for s in (sounds.your_turn, sounds.running_out))
    played, spans = np.concatenate([welcome, silence(ticks(0.5))]), []
    for question, answer, begins_s in tries:
        spans.append(range(len(played), len(played) + len(question) + len(beep)))
        wait = silence(ticks(_TURN_S))
        if answer is None or begins_s >= OVER_THE_KNOCKS_S:
            wait[ticks(_LIMIT_S - 1 + path.delay_s) :][: len(knocks)] = knocks
        played = np.concatenate([played, question, beep, wait])
    heard = path.echo_of(played)
    level = rms(heard[: len(welcome)]) * 10 ** (-_ECHO_ABOVE_THE_PLAYER_DB / 20)
    for span, (_, answer, begins_s) in zip(spans, tries, strict=True):
        if answer is not None:
            dry = answer[slice(*loud_span(answer, 35))]
            word = in_the_room(dry, path.room)[: ticks(_TURN_S - _LIMIT_S)] * level / rms(dry)
            heard[span.stop + ticks(path.delay_s + begins_s) :][: len(word)] += word
    evening, rng = Block(heard, played), np.random.default_rng(0)
    return each_turn(recogniser, spoken, evening, spans, _LIMIT_S, rng)
