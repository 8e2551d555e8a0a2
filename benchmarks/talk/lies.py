"""Soft and whispered lies amid humming: how many reach the ballot, in whole games.

python -m benchmarks.talk.lies KOKORO en [--engine whisper] [--part tune] [--speech FOLDER]

With a folder of recordings, real people's short sentences take the place of the lies. Parakeet
was not trained on them by us, but Whisper's adapter was on some.
"""

from contextlib import suppress
from pathlib import Path
from random import Random

import typer

from voicegame import engines
from voicegame.bench.corpus import Part, read_manifest
from voicegame.host.plan import Plan
from voicegame.rules.players import Player
from workshop import pretend_evening
from workshop.box import with_all_words
from workshop.liars import Liars


class _Enough(BaseException):
    pass


def main(
    kokoro: Path,
    lang: str,
    engine: str = "parakeet",
    part: Part = Part.HELD_OUT,
    lies: int = 100,
    speech: Path | None = None,
) -> None:
    spoken = with_all_words(lang)

    class Counted(Liars):
        def react(self, event):
            if len(self.on_the_ballot) >= lies:
                raise _Enough
            return super().react(event)

    clips = read_manifest(speech) if speech else []
    clips = [clip for clip in clips if (clip.part is Part.TUNE) == (part is Part.TUNE)]
    Random(0).shuffle(clips)
    recorded = {c.text: c.path for c in clips if 3 <= len(c.text.split()) <= 8 and len(c.text) < 70}
    liars, recogniser = Counted(spoken, kokoro, part, recorded), engines.recogniser(engine, spoken)
    plan = Plan(tuple(map(Player, spoken.animals[:3])), "bluff", "spoken")
    with engines.voice(spoken) as voice, suppress(_Enough):
        while True:
            pretend_evening.play(liars, spoken, recogniser, voice, 20, plan)
    found = liars.on_the_ballot[:lies]
    print(*liars.missed, sep="\n")
    print(
        f"{sum(found)} of {lies} on the ballot",
        f"({sum(found[::2])} soft, {sum(found[1::2])} whispered),",
        f"{liars.retries} said again, {liars.shown_early} shown early",
    )


if __name__ == "__main__":
    typer.run(main)
