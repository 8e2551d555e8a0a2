"""Trains the crowd network. It wants a GPU and many cores, which draw the examples."""

from itertools import chain
from pathlib import Path

import numpy as np
import torch
import typer
from torch import Tensor, nn
from torch.nn import functional as f
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from training import origin, recordings
from training.crowd.examples import PHONEMES, RINGS, Examples
from training.homes import Homes
from training.kinds import SOUNDS
from training.loop import fit
from training.pickles import pickles_in
from training.spotter.examples import FRAMES, UNKNOWN
from training.spotter.network import Trunk
from voicegame.listening.crowd import DILATIONS, VOICES

_WIDTH, _CHANNELS = 256, 96
_FRESH, _BATCH, _KEPT = 16, 192, 200_000
"""Drawing is the slow part, so most of a batch is used again."""
_SPAN = 25
"""Frames. In each such span, the worst false alarm counts."""


class Network(Trunk):
    def __init__(self) -> None:
        super().__init__(_CHANNELS, _WIDTH, DILATIONS)
        sizes = len(VOICES), len(SOUNDS) + len(RINGS), len(RINGS), 1 + PHONEMES
        self.heads = nn.ModuleList(nn.Linear(_WIDTH, size) for size in sizes)
        """The phonemes are only for training."""
        self.heads[1].bias.data -= 6

    def forward(self, features: Tensor) -> list[Tensor]:
        x = f.dropout(self.hidden(features), 0.1, self.training)
        return [head(x) for head in self.heads]

    def save(self, path: Path) -> None:
        about = {"sounds": " ".join(SOUNDS), "rings": " ".join(RINGS)}
        self.save_with(list(self.heads[:-1]), about, path)


class _Endless(IterableDataset):
    def __init__(self, examples: Examples, seed: int) -> None:
        self._examples, self._seed = examples, seed

    def __iter__(self):
        self._examples.seed(1000 * self._seed + get_worker_info().id)
        while True:
            yield self._examples.draw()


def _losses(outputs: list[Tensor], voices: Tensor, events: Tensor, ages: Tensor, spelt: Tensor):
    heard, found, aged, phonemes = outputs
    known = (voices != UNKNOWN).float()
    each_frame = f.binary_cross_entropy_with_logits(heard, voices.clamp(0).float(), known)
    due = events == 1
    missed = f.softplus(-found.masked_fill(~due, -30).amax(1)) * due.any(1)
    false = f.softplus(found.masked_fill(events != 0, -30).unflatten(1, (-1, _SPAN)).amax(2))
    rung = due[..., len(SOUNDS) :]
    late = ((aged - ages).abs() * rung).sum() / (rung.sum() + 1)
    lengths, logs = (spelt > 0).sum(1), phonemes.log_softmax(2).transpose(0, 1)
    frames = torch.full_like(lengths, FRAMES)
    misspelt = f.ctc_loss(logs, spelt.long(), frames, lengths, 0, "none", zero_infinity=True)
    misspelt = (misspelt * (lengths > 0)).sum() / (lengths.sum() + 1)
    spotting = (missed.sum() + false.sum()) / len(found)
    return torch.stack([5 * each_frame, spotting / 2, 4 * late, 0.3 * misspelt])


def main(speech: Path, out: Path, prepared: list[Path], steps: int = 26_000, seed: int = 1) -> None:
    """PREPARED are the files that training.crowd.prepare wrote."""
    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    examples = Examples(list(chain.from_iterable(map(pickles_in, prepared))), speech)
    workers = max(1, torch.multiprocessing.cpu_count() - 2)
    drawn = enumerate(DataLoader(_Endless(examples, seed), _FRESH, num_workers=workers))
    network = Network().to(device, memory_format=torch.channels_last)
    kept, size, rng = [], min(_KEPT, steps * _FRESH), np.random.default_rng(seed)

    def losses() -> Tensor:
        step, fresh = next(drawn)
        if not kept:
            kept.extend(part.new_empty(size, *part.shape[1:], device=device) for part in fresh)
        for store, part in zip(kept, fresh, strict=True):
            store[step * _FRESH % size :][:_FRESH] = part
        places = torch.randint(min(size, (step + 1) * _FRESH), (_BATCH,), device=device)
        features, *targets = (store[places] for store in kept)
        for some in features.chunk(8):  # No one band may be relied on, nor its exact place.
            bands = torch.arange(some.shape[2], device=device) + int(
                rng.choice([-2, -1, 0, 0, 1, 2])
            )
            some[:] = some[:, :, bands.clip(0, some.shape[2] - 1)]
            some[:, :, rng.integers(features.shape[2]) :][:, :, : rng.integers(8)] = 0
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            outputs = network(features.float())
        return _losses([each.float() for each in outputs], *targets)

    with origin.recorded(out, seed, speech, recordings.FOLDERS + Homes.FOLDERS):
        fit(network, losses, steps, 3e-3, out)


if __name__ == "__main__":
    typer.run(main)
