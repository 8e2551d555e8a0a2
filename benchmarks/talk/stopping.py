"""Real speakers' "Stop" in the middle of the host's speech, 10 dB below its echo.

python -m benchmarks.talk.stopping ../shared/speech
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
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
from voicegame.bench.corpus import Part, read_manifest
from voicegame.bench.figures import Share
from voicegame.bench.scenes import in_the_room
from voicegame.host import topics
from voicegame.listening.events import Called, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.understanding.understand import understand
from workshop.box import bluff_cards, with_all_words, yes_no_cards
from workshop.echo import EchoPath

_BELOW_THE_ECHO_DB = 10
_GAP = ticks(2)


def intents(
    recogniser: Recogniser,
    spoken: Language,
    path: EchoPath,
    speeches: Sequence[Samples],
    calls: Sequence[Samples],
    kind: TurnType,
) -> Iterator[list[str]]:
    """For each speech but the first, what the host took to be called over it."""
    rng, topic = np.random.default_rng(0), topics.in_play(spoken)
    played = np.concatenate([part for speech in speeches for part in (speech, silence(_GAP))])
    starts = np.cumsum([0, *(len(speech) + _GAP for speech in speeches)])
    heard = path.echo_of(played)
    for start, speech, call in zip(starts[1:], speeches[1:], calls, strict=False):
        word = in_the_room(call[slice(*loud_span(call, 35))], path.room)
        level = rms(heard[start : start + len(speech)]) * 10 ** (-_BELOW_THE_ECHO_DB / 20)
        at = start + rng.integers(ticks(0.1), len(speech) - ticks(0.5))
        word *= level / rms(word[: len(word) - len(path.room)])
        heard[at : at + len(word)] += word[: len(heard) - at]
    heard += rng.normal(0, 2e-4, len(heard)).astype("f")
    listener = Listener(recogniser, spoken, round_trip=ticks(0.06))
    expected = topics.listening_for(topic, Expectation(_GAP / RATE - 0.3, kind), spoken)
    for start, stop, speech in zip(starts, starts[1:], speeches, strict=False):
        listener.expect(range(start, start + len(speech)), expected)
        events = listener.feed(Block(heard[start:stop], played[start:stop]))
        if start:
            called = [event.phrase for event in events if isinstance(event, Called)]
            called += [event.text for event in events if isinstance(event, Utterance)]
            yield [understand(phrase, topic, spoken).intent for phrase in called]


def main(speech: Path, count: int = 60, part: Part = Part.HELD_OUT) -> None:
    english = with_all_words("en")
    listed = [c for c in read_manifest(speech / "en-train") if c.part is part and c.text == "stop"]
    stops = [files.read(clip.path) for clip in listed[:count]]
    texts = [q.reveal for card in bluff_cards("en") for q in card.questions if len(q.reveal) > 55]
    asked = [
        q for card in yes_no_cards("en") for q in card.questions if len(q) > 25 and "{" not in q
    ]
    with engines.voice(english) as voice:
        welcome, *said = (
            resample(voice.render(text).result(), VOICE_RATE, RATE)
            for text in [" ".join(texts[-2:]), *texts[: len(stops)], *asked[: len(stops)]]
        )
    runs = {TurnType.ASIDE: said[: len(stops)], TurnType.ANSWER: said[len(stops) :]}
    kitchen, whisper = files.read(speech / "rooms" / "kitchen.flac"), engines.whisper(english)
    home = next(c for c in read_manifest(speech / "home-rooms") if c.part is part)
    every = {
        "kitchen": EchoPath(kitchen),
        "another room": EchoPath(files.read(home.path)),
        "200 ms, 100 ppm": EchoPath(kitchen, 0.2, 100),
        "distorting": EchoPath(kitchen, distorting=True),
    }
    for (name, path), (kind, speeches) in product(every.items(), runs.items()):
        run = partial(intents, whisper, english, path, [welcome, *speeches], kind=kind)
        paused = Share(sum(each[:1] == ["pause"] for each in run(stops)), len(stops))
        alone = Counter(intent for each in run(()) for intent in each if intent)
        print(f"{name}, {kind.name}: {paused}; with the host alone: {dict(alone)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
