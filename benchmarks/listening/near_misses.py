"""How often words that begin like a forbidden one ring the bell, and how often the real ones do.

python -m benchmarks.listening.near_misses --piper en_GB-cori-high.onnx
"""

from collections import Counter
from pathlib import Path

import typer

from voicegame import engines
from voicegame.listening.events import Spotted
from voicegame.listening.recording import listen_to
from voicegame.locales import language
from workshop.voices import renditions

_WORDS = {
    "near-misses": {"en": "Yesterday Nobody November", "de": "Januar Jacke Neun"},
    "fouls": {"en": "Yes No Yeah Nope", "de": "Ja Nein Doch Nee"},
}


def main(piper: Path | None = None) -> None:
    for kind, by_language in _WORDS.items():
        for lang, words in by_language.items():
            spoken = language.load(lang)
            whisper = engines.whisper(spoken)
            for word in words.split():
                tries, bells = Counter(), Counter()
                for engine, sound in renditions(f"{word}.", lang, piper):
                    tries[engine] += 1
                    bells[engine] += isinstance(listen_to(sound, whisper, spoken).ending, Spotted)
                counts = ", ".join(f"{engine} {bells[engine]}/{n}" for engine, n in tries.items())
                print(f"{kind}: {word} rang {bells.total()}/{tries.total()} ({counts})", flush=True)


if __name__ == "__main__":
    typer.run(main)
