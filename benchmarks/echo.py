"""Fouls said over the question's last second, and forbidden words in the host's own mouth.

python -m benchmarks.echo ../shared/speech
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer

from benchmarks.box import with_all_words, yes_no_cards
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
from voicegame.bench.scenes import in_the_room
from voicegame.listening.events import Ending
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language

_AFTER_A_QUESTION = ticks(4.5)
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
    heard += rng.normal(0, 2e-4, len(heard)).astype("f")
    listener, fed = Listener(recogniser, spoken, round_trip=ticks(0.06)), 0
    for span in spans:
        listener.expect(span, Expectation(3))
        part, fed = slice(fed, span.stop + _AFTER_A_QUESTION), span.stop + _AFTER_A_QUESTION
        yield from (
            e for e in listener.feed(Block(heard[part], played[part])) if isinstance(e, Ending)
        )


def main(speech: Path, fouls: int = 60, sentences: int = 200, part: Part = Part.HELD_OUT) -> None:
    english = with_all_words("en")
    whisper = engines.whisper(english)
    clips = [c for c in read_manifest(speech / "en") if c.part is part and c.text in ("yes", "no")]
    blurts = [files.read(clip.path) for clip in clips[:: max(1, len(clips) // fouls)][:fouls]]
    texts = [
        q for card in yes_no_cards("en") for q in card.questions if len(q) > 25 and "{" not in q
    ]
    traps = ["{} Yes or no?", "Say no. {}", "{} No?", "{} Yes!", "{} Oh no, really?"]
    trapped = [traps[n % len(traps)].format(text) for n, text in enumerate(texts[:sentences])]
    opening = " ".join(english.lines[key][0] for key in ("welcome", "rules", "goal_travel_one"))
    with engines.voice(english) as voice:
        welcome, *said = (
            resample(voice.render(text).result(), VOICE_RATE, RATE)
            for text in [f"{opening} Ann, your turn. The sock survey.", *trapped, *texts[:fouls]]
        )
    kitchen = files.read(speech / "rooms" / "kitchen.flac")
    paths = {
        "kitchen": EchoPath(kitchen),
        "200 ms, 100 ppm": EchoPath(kitchen, 0.2, 100),
        "distorting": EchoPath(kitchen, distorting=True),
    }
    for name, path in paths.items():
        runs = {"blurted fouls": (said[sentences:], blurts), "the host alone": (said[:sentences],)}
        for title, run in runs.items():
            kinds = Counter(
                type(e).__name__ for e in endings(whisper, english, path, welcome, *run)
            )
            print(
                f"{name}, {title}: {kinds['Spotted']} bells in {len(run[0])}, {dict(kinds)}",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
