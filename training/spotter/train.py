"""Trains the spotter."""

from collections import Counter, deque
from pathlib import Path

import numpy as np
import torch
import typer
from torch import Tensor
from torch.nn import functional as f

from training import origin, recordings
from training.homes import Homes
from training.kinds import SOUNDS
from training.loop import fit
from training.spotter.examples import FRAMES, UNKNOWN, Example, Examples
from training.spotter.network import Network

_BATCH = 10
_FRESH, _KEPT = 4, 6000
"""Drawing an example takes as long as learning from it, so most of a batch is used again."""
_PHONEMES = 56
_SPAN = 25
"""Frames. In each such span, the worst false alarm counts."""


def spotting_loss(logits: Tensor, batch: list[Example]) -> Tensor:
    """A foul must be spotted in one frame of its span, the sooner the better, and nothing else."""
    logs = logits.log_softmax(dim=2)
    innocent = torch.from_numpy(np.stack([example.innocent for example in batch]))
    total = (-logs[..., 0] * innocent).unflatten(1, (-1, _SPAN)).amax(dim=2).sum()
    for row, example in enumerate(batch):
        for foul in example.fouls:
            own = logs[row, foul.first : foul.last, 1 + foul.sound]
            total = total - 0.7 * own.max() - 0.3 * own[: foul.soon - foul.first].max()
    return total / len(batch) / 3


def speech_loss(logits: Tensor, batch: list[Example]) -> Tensor:
    speech = torch.from_numpy(np.stack([example.speech for example in batch]))
    known = (speech != UNKNOWN).float()
    each_frame = f.binary_cross_entropy_with_logits(logits, speech.clamp(0), known)
    # What counts in play is the likeliest frame: of an answer, and of a noise far from any.
    spans, voiced = logits.unflatten(1, (-1, _SPAN)), (speech == 1).unflatten(1, (-1, _SPAN))
    near = f.max_pool1d((speech != 0).float(), 9, 1, 4).unflatten(1, (-1, _SPAN)).bool()
    false = f.softplus(spans.masked_fill(near, -30).amax(dim=2))
    missed = f.softplus(-spans.masked_fill(~voiced, -30).amax(dim=2)) * (voiced.sum(dim=2) > 6)
    return each_frame + 0.7 * (false + missed).mean()


def phoneme_loss(logits: Tensor, batch: list[Example], numbers: dict[str, int]) -> Tensor:
    spelt = [[numbers[sign] for sign in e.phonemes if sign in numbers] for e in batch]
    lengths = [len(signs) for signs in spelt]
    flat = torch.tensor([number for signs in spelt for number in signs])
    logs = logits.log_softmax(dim=2).transpose(0, 1)
    total = f.ctc_loss(logs, flat, [FRAMES] * len(batch), lengths, 0, "sum", zero_infinity=True)
    return total / max(1, sum(lengths))


def main(speech: Path, out: Path, prepared: list[Path], steps: int = 11_000, seed: int = 1) -> None:
    """PREPARED are the files that training.recordings wrote."""
    torch.manual_seed(seed)
    rng, said = np.random.default_rng(seed), recordings.load(prepared)
    common = Counter(sign for one in said for word in one.phonemes for sign in word)
    numbers = {sign: n + 1 for n, (sign, _) in enumerate(common.most_common(_PHONEMES))}
    examples = Examples(said, Homes(speech, rng), rng)
    network = Network(SOUNDS, _PHONEMES).to(memory_format=torch.channels_last)

    drawn = deque(maxlen=_KEPT)

    def losses() -> Tensor:
        fresh = [examples.draw() for _ in range(_FRESH)]
        drawn.extend((example, example.features()) for example in fresh)
        places = [*range(-_FRESH, 0), *rng.integers(len(drawn), size=_BATCH - _FRESH)]
        batch = [drawn[place][0] for place in places]
        features = np.stack([drawn[place][1] for place in places])
        for row in features[_FRESH:]:  # No one band may be relied on.
            row[:, rng.integers(row.shape[1]) :][:, : rng.integers(8)] = 0
        voiced, sounds, phonemes = network(torch.from_numpy(features))
        return torch.stack(
            [
                spotting_loss(sounds, batch),
                1.5 * speech_loss(voiced, batch),
                0.5 * phoneme_loss(phonemes, batch, numbers),
            ]
        )

    with origin.recorded(out, seed, speech, recordings.FOLDERS + Homes.FOLDERS):
        fit(network, losses, steps, 3e-3, out)


if __name__ == "__main__":
    typer.run(main)
