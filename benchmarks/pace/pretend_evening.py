"""A first evening through the real listening code, in a room that runs faster than the clock.

python -m benchmarks.pace.pretend_evening en

It prints the transcript, and how long the host talks.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import typer

from voicegame import engines
from voicegame.audio.samples import VOICE_RATE
from voicegame.host.views import Asked, Heard, Said
from voicegame.locales import language
from workshop.pretend_evening import play
from workshop.talkers import Talkers


def _between_cards(seen: list) -> Iterator[float]:
    """From the bell to the first sound of the next question, which the opening bell is before."""
    marks = [
        (at, v) for at, v in seen if isinstance(v, dict) and v["event"] in ("ruling", "question")
    ]
    for (ruled_at, ruling), (asked_at, _) in pairwise(marks):
        if ruling.get("rung"):
            yield asked_at + 0.4 - ruled_at


def main(lang: str, to: int = 10, plot: bool = False) -> None:
    spoken = language.load(lang)
    family = Talkers(spoken, plot)
    with engines.voice(spoken) as voice:
        seen = play(family, spoken, engines.whisper(spoken), voice, to)
        first = next(place for place, (_, view) in enumerate(seen) if isinstance(view, Asked))
        lines = [view.text for _, view in seen[:first] if isinstance(view, Said)]
        talk_s = sum(len(voice.render(line).result()) for line in lines) / VOICE_RATE
    for at, view in seen:
        if isinstance(view, Said | Asked | Heard):
            text = view.question if isinstance(view, Asked) else view.text
            print(f"{at:6.1f} {'    > ' * isinstance(view, Heard)}{text}")
    replies = sum(isinstance(view, Heard) for _, view in seen[:first])
    print(f"Before the first question: {talk_s:.1f} s of speech, {replies} replies")
    gaps = list(_between_cards(seen))
    print(f"Between {len(gaps)} cards: median {np.median(gaps):.1f} s, longest {max(gaps):.1f} s")


if __name__ == "__main__":
    typer.run(main)
