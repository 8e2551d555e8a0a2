"""Listens to a recording as if it were spoken right after a question."""

import copy
import time
from dataclasses import dataclass, replace

from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, Samples, silence
from voicegame.listening.ears import Trace
from voicegame.listening.events import Called, Ending, Event, Spotted, TimeUp, TooLoud
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener
from voicegame.listening.parameters import CLOCK
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.voice_detector import FRAME
from voicegame.listening.voices import Voices
from voicegame.locales.language import Language
from voicegame.rules.fouls import SECONDS_TO_ANSWER
from voicegame.rules.players import Level


@dataclass(frozen=True)
class Hearing:
    ending: Ending
    decided_s: float
    """When a live listener would have had it, computing included, from the question's end."""


def listen_to(
    sound: Samples,
    recogniser: Recogniser,
    language: Language,
    lead: int = 0,
    table: tuple[Voices, str] | None = None,
    trace: Trace | None = None,
) -> Hearing:
    """The question ends `lead` samples into the sound. Quiet follows the sound. At a `table`, the
    voices are known and one of them answers. They learn nothing from it."""
    voices, answerer = copy.deepcopy(table) or (Voices(), None)
    others = tuple(name for name in voices.names if name != answerer)
    listener = Listener(recogniser, language, voices=voices, trace=trace)
    expected = Expectation(SECONDS_TO_ANSWER[Level.ADULT], speaker=answerer, bystanders=others)
    listener.expect(range(lead, lead), expected)
    done_s = 0.0
    while True:
        if recogniser.reader:  # It works while the next frame is being spoken.
            recogniser.reader.wait((listener.now + FRAME) / RATE - done_s)
        began = time.perf_counter()
        events = _next_frame(listener, sound)
        # Work on a frame starts when it has been spoken and the one before it is done.
        done_s = max(done_s, listener.now / RATE) + time.perf_counter() - began
        if events and isinstance(events[-1], Ending):
            return Hearing(events[-1], done_s - lead / RATE)


def overhear(
    sound: Samples, recogniser: Recogniser, language: Language, expected: Expectation
) -> Ending:
    """The first call, or else how the turn ends. Speech that the bell cuts short is heard out."""
    listener = Listener(recogniser, language)

    def turn(expected: Expectation) -> Ending:
        listener.expect(range(listener.now, listener.now), expected)
        while True:
            for event in _next_frame(listener, sound):
                if isinstance(event, Called | Ending):
                    return event.as_utterance() if isinstance(event, Called) else event

    if not isinstance(ending := turn(expected), Spotted):
        return ending
    rest = turn(replace(expected, seconds=CLOCK.race_s, type=TurnType.ASIDE, carries_on=True))
    return ending if isinstance(rest, TimeUp | TooLoud) else rest


def _next_frame(listener: Listener, sound: Samples) -> list[Event]:
    frame = silence(FRAME)
    part = sound[listener.now : listener.now + FRAME]
    frame[: len(part)] = part
    return listener.feed(Block(frame, silence(FRAME)))
