"""Fouls said over the question's last second, and forbidden words in the host's own mouth.

python -m benchmarks.listening.echo ../shared/speech
"""

from collections import Counter
from pathlib import Path

import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import (
    RATE,
    VOICE_RATE,
    resample,
)
from voicegame.bench.corpus import Part, read_manifest
from workshop.box import with_all_words, yes_no_cards
from workshop.echo import EchoPath, endings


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
