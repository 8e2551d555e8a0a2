"""The way from the loudspeaker to the microphone, and questions that are asked through it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.audio.room import Block
from voicegame.audio.samples import (
    RATE,
    Samples,
    loud_span,
    resample,
    rms,
    silence,
    ticks,
)
from voicegame.bench.scenes import in_the_room
from voicegame.listening.events import Ending
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language

_AFTER_THE_LIMIT_S = 1.5
_AFTER_A_QUESTION = ticks(3 + _AFTER_THE_LIMIT_S)
_ECHO_ABOVE_THE_PLAYER_DB = 10


@dataclass(frozen=True)
class EchoPath:
    room: Samples
    delay_s: float = 0.06
    ppm: float = 0
    distorting: bool = False

    def echo_of(self, played: Samples) -> Samples:
        sound = np.tanh(2 * played) / 2 if self.distorting else played
        sound = in_the_room(resample(sound, RATE, RATE * (1 + self.ppm / 1e6)), self.room)
        return 0.5 * np.concatenate([silence(ticks(self.delay_s)), sound])[: len(played)]


def endings(
    recogniser: Recogniser,
    spoken: Language,
    path: EchoPath,
    welcome: Samples,
    questions: Sequence[Samples],
    blurts: Sequence[Samples] = (),
) -> Iterator[Ending]:
    """One evening: the welcome, then the questions, each with its blurt if it has one."""
    rng = np.random.default_rng(0)
    spans, start = [], len(welcome) + ticks(0.5)
    for question in questions:
        spans.append(range(start, start + len(question)))
        start = spans[-1].stop + _AFTER_A_QUESTION
    played = np.concatenate([welcome, silence(start - len(welcome))])
    for span, question in zip(spans, questions, strict=True):
        played[span.start : span.stop] = question
    heard = path.echo_of(played)
    for span, blurt in zip(spans, blurts, strict=False):
        word = in_the_room(blurt[slice(*loud_span(blurt, 35))], path.room)
        length = len(word) - len(path.room)
        level = rms(heard[span.start : span.stop]) * 10 ** (-_ECHO_ABOVE_THE_PLAYER_DB / 20)
        at = span.stop + ticks(path.delay_s) - rng.integers(min(length, RATE - 1), RATE)
        heard[at : at + len(word)] += word * level / rms(word[:length])
    yield from filter(None, each_turn(recogniser, spoken, Block(heard, played), spans, 3, rng))


def each_turn(
    recogniser: Recogniser,
    spoken: Language,
    evening: Block,
    questions: Sequence[range],
    seconds: float,
    rng: np.random.Generator,
) -> Iterator[Ending | None]:
    """How each ends, with so many `seconds` to answer in and a microphone that hisses."""
    heard = evening.heard + rng.normal(0, 2e-4, len(evening.heard)).astype("f")
    listener, fed = Listener(recogniser, spoken, round_trip=ticks(0.06)), 0
    for span in questions:
        listener.expect(span, Expectation(seconds))
        part = slice(fed, fed := span.stop + ticks(seconds + _AFTER_THE_LIMIT_S))
        events = listener.feed(Block(heard[part], evening.played[part]))
        yield next((event for event in events if isinstance(event, Ending)), None)
