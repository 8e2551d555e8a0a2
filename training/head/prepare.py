"""Has Parakeet's encoder hear phrases in homes, and keeps what the head will read of each."""

import pickle
from pathlib import Path

import numpy as np
import typer

from training import recordings
from training.homes import Homes
from training.phrases import Phrases
from voicegame.listening.parakeet_encoder import Encoder
from voicegame.locales import language


def main(
    speech: Path, converted: Path, out: Path, prepared: list[Path], count: int = 7000, seed: int = 1
) -> None:
    """CONVERTED is the folder `converted-*` in Parakeet's own. OUT grows phrase by phrase."""
    rng = np.random.default_rng(seed)
    phrases = Phrases(recordings.load(prepared), Homes(speech, rng), rng, unfinished=False)
    encoders = {code: Encoder(converted, code) for code in language.codes()}
    with out.open("wb") as file:
        for _ in range(count):
            phrase = phrases.draw()
            tapped = encoders[phrase.lang](phrase.sound)[1].astype(np.float16)
            pickle.dump((tapped, phrase.lang, phrase.words), file)


if __name__ == "__main__":
    typer.run(main)
