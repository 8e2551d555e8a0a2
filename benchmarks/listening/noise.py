"""Ten minutes each of dishes, tap and car rumble, with a player who never answers.

python -m benchmarks.listening.noise ../shared/speech
"""

from collections import Counter
from pathlib import Path

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, rms, silence, ticks
from voicegame.bench.scenes import rumble
from voicegame.listening.events import Ending, TimeUp
from voicegame.listening.expectation import Expectation
from voicegame.listening.listener import Listener
from voicegame.listening.voice_detector import FRAME
from voicegame.locales import language

_LIMIT_S = 3
_LEVELS_DB = (-50, -24)


def main(speech: Path, lang: str = "en", minutes: float = 10, engine: str = "whisper"):
    spoken, rng = language.load(lang), np.random.default_rng(0)
    recogniser = engines.recogniser(engine, spoken)
    noises = {name: files.read(speech / "noise" / f"{name}.flac") for name in ("dishes", "tap")}
    for name, loop in (noises | {"car": rumble(31, rng)}).items():
        count = ticks(60 * minutes)
        knots = rng.uniform(*_LEVELS_DB, int(6 * minutes) + 2)
        level_db = np.interp(np.linspace(0, len(knots) - 1, count), range(len(knots)), knots)
        sound = (np.resize(loop / rms(loop), count) * 10 ** (level_db / 20)).clip(-1, 1)
        listener, endings, late_ms = Listener(recogniser, spoken), Counter(), []
        question_end = None
        for start in range(0, count - FRAME, FRAME):
            if question_end is None:
                question_end = start + ticks(rng.uniform(0.2, 1))
                listener.expect(range(start, question_end), Expectation(_LIMIT_S))
            for event in listener.feed(Block(sound[start:][:FRAME].astype("f"), silence(FRAME))):
                if isinstance(event, TimeUp):
                    late_ms.append(round(1000 * ((event.at - question_end) / RATE - _LIMIT_S)))
                if isinstance(event, Ending):
                    endings[type(event).__name__] += 1
                    question_end = None
        in_time = sum(late <= 300 for late in late_ms)
        print(f"{name}: {dict(endings)}, {in_time} within 300 ms, latest {max(late_ms)} ms")


if __name__ == "__main__":
    typer.run(main)
