"""Goes on training an adapter, on many real voices, in recorded homes, through bad microphones."""

from pathlib import Path

import numpy as np
import typer
from safetensors.torch import load_file, save_file

from training import origin, recordings
from training.adapter.network import AdaptedWhisper
from training.adapter.train import fit
from training.homes import Homes
from training.phrases import Phrases

_FRAMES_IN_A_PASS = 1500


def main(
    speech: Path,
    whisper: Path,
    adapter: Path,
    out: Path,
    prepared: list[Path],
    steps: int = 1300,
    rate: float = 3e-4,
    seed: int = 1,
) -> None:
    """PREPARED are the files that training.recordings wrote."""
    rng, network = np.random.default_rng(seed), AdaptedWhisper(whisper)
    before = load_file(adapter)
    for name, weight in before.items():
        network.adapter[name.removeprefix("model.")] = weight.float().requires_grad_()
    examples = Phrases(recordings.load(prepared), Homes(speech, rng), rng, unfinished=True)
    with origin.recorded(out, seed, speech, recordings.FOLDERS + Homes.FOLDERS):
        fit(network, examples, whisper, out, steps, rate, _FRAMES_IN_A_PASS)
        # So few different words make it forget others. Halfway back, it keeps most of both.
        save_file({name: (before[name] + w) / 2 for name, w in load_file(out).items()}, out)


if __name__ == "__main__":
    typer.run(main)
