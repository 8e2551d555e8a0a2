"""How much of what is meant for the host is understood, and how much else is left alone.

    python -m benchmarks.talk.understanding en
    python -m benchmarks.talk.understanding en --kokoro FOLDER

Without a source of voices, the wordings are typed.
"""

import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import typer

from voicegame import engines
from voicegame.bench.corpus import Part
from voicegame.bench.figures import Share
from voicegame.games.registry import GAMES
from voicegame.host import contexts
from voicegame.locales import language
from workshop.voices import ESPEAK, KOKORO, as_a_reply
from workshop.wordings import LEFT_ALONE, WORDINGS, wordings


def main(
    lang: str,
    part: Part = Part.HELD_OUT,
    kokoro: Path | None = None,
    with_espeak: bool = False,
    engine: str = "whisper",
    every: int = 1,
    misses: bool = False,
) -> None:
    """Spoken, the voices take the wordings in turn."""
    spoken, rows = language.load(lang), wordings(WORDINGS / f"{part}.tsv", lang)
    topics, hits, seconds = contexts.by_name(spoken, GAMES), defaultdict(list), []
    recogniser = engines.recogniser(engine, spoken) if kokoro or with_espeak else None
    voices = (KOKORO if kokoro else ESPEAK)[part]
    for number, row in enumerate(rows[::every]):
        topic, heard, voice = topics[row["context"]], row["said"], voices[number % len(voices)]
        if recogniser:
            sound = as_a_reply(heard, lang, voice, kokoro)
            intent, heard = contexts.spoken(sound, topic, recogniser, spoken)
        else:
            began = time.perf_counter()
            intent = contexts.typed(heard, topic, spoken)
            seconds.append(time.perf_counter() - began)
        hits["left alone" if row["intent"] in LEFT_ALONE else "understood"].append(
            intent == row["intent"]
        )
        if row["intent"] not in LEFT_ALONE:
            hits["taken for another wish"].append(intent not in (row["intent"], *LEFT_ALONE))
        if misses and intent != row["intent"]:
            print(
                f"{row['context']}/{row['intent']} as {intent}: {row['said']}",
                f"| {heard}" * bool(recogniser),
            )
    for name, each in hits.items():
        print(f"{name}: {Share(sum(each), len(each))}")
    if seconds:
        print(f"median {1000 * np.median(seconds):.1f} ms, longest {1000 * max(seconds):.0f} ms")


if __name__ == "__main__":
    typer.run(main)
