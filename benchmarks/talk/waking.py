"""Whether the waking phrase starts a game, and other talk does not.

python -m benchmarks.talk.waking en ../shared/speech --piper en_GB-cori-high.onnx
"""

import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import RATE, rms, silence, ticks
from voicegame.bench.corpus import read_manifest
from voicegame.bench.scenes import in_the_room
from voicegame.listening.waking import Waking
from voicegame.locales import language
from workshop.voices import renditions

_HISS = 0.001
_LIKE_IT = {
    "en": ("Let's eat!", "Let's go!", "Let's stay!", "That's great!", "Last day!"),
    "de": ("Lass uns essen!", "Lass uns gehen!", "Lass uns reden!", "Das sind viele!"),
}


def main(
    lang: str,
    speech: Path,
    piper: Path | None = None,
    engine: str = "whisper",
    talk: bool = True,
) -> None:
    """SPEECH holds `rooms`, and a folder of recordings for each language."""
    spoken, rng = language.load(lang), np.random.default_rng(1)
    waking = Waking(engines.recogniser(engine, spoken), spoken)

    def wakes(sound: np.ndarray) -> bool:
        sound = np.concatenate([silence(ticks(0.3)), sound, silence(ticks(0.7))])
        return waking.hear(sound + _HISS * rng.standard_normal(len(sound), np.float32))

    wakes(silence(ticks(2)))
    rooms = [files.read(path) for path in sorted((speech / "rooms").glob("*.flac"))]
    tries, hits = Counter(), Counter()
    for source, sound in renditions(spoken.choices["wake"][0] + "!", lang, piper, speeds=(1.0,)):
        for room in rooms:
            tries[source] += 1
            hits[source] += wakes(in_the_room(sound * 0.05 / rms(sound), room))
    sources = ", ".join(f"{source} {hits[source]}/{tries[source]}" for source in tries)
    print(f"the phrase: {hits.total()}/{tries.total()} ({sources})", flush=True)
    for text in _LIKE_IT[lang]:
        said = zip(renditions(text, lang, piper, speeds=(1.0,)), cycle(rooms))
        woke = [wakes(in_the_room(sound * 0.05 / rms(sound), room)) for (_, sound), room in said]
        print(f"{text} {sum(woke)}/{len(woke)}", flush=True)
    if talk:
        paths = [clip.path for code in language.codes() for clip in read_manifest(speech / code)]
        paths += sorted((speech / "noise").glob("*.flac"))
        began, seconds, woken = time.process_time(), 0.0, []
        for path in paths:
            sound = files.read(path)
            seconds += len(sound) / RATE + 1
            woken += [path.name] * wakes(sound)
        cores = (time.process_time() - began) / seconds
        print(f"{len(paths)} other recordings, {seconds / 60:.0f} minutes, {cores:.1%} of a core")
        print("woken by:", woken)


if __name__ == "__main__":
    typer.run(main)
