"""Trains the head. It is told what a phrase holds, and finds out by itself where."""

from pathlib import Path

import numpy as np
import torch
import typer
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional as f
from torch.nn.utils.rnn import pad_sequence

from training import origin, recordings
from training.homes import Homes
from training.kinds import SOUND_OF, SOUNDS
from training.loop import fit
from training.pickles import pickles_in
from voicegame.locales import language
from voicegame.rules.words import split

_WIDTH = 96
_BATCH = 48
_NEVER = -1e4

Example = tuple[np.ndarray, str, list[str]]


class Network(nn.Module):
    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", sample.mean(dim=0))
        self.register_buffer("spread", sample.std(dim=0) + 1e-3)
        self.first = nn.Linear(sample.shape[1], _WIDTH)
        self.around = nn.Linear(3 * _WIDTH, _WIDTH)
        self.output = nn.Linear(_WIDTH, 1 + len(SOUNDS))
        nn.init.constant_(self.output.bias, -5)

    def forward(self, tapped: Tensor, present: Tensor) -> Tensor:
        """Log odds of speech and of each sound, over all the frames that are `present`."""
        x = (tapped - self.mean) / self.spread
        kept = f.dropout(torch.ones_like(x[:, :1]), 0.3, self.training)
        x = f.dropout(f.relu(self.first(x * kept)), 0.15, self.training) * present[..., None]
        padded = f.pad(x, (0, 0, 1, 1))
        x = x + f.relu(self.around(torch.cat([padded[:, :-2], x, padded[:, 2:]], dim=2)))
        return self.output(x).masked_fill(~present[..., None], _NEVER).logsumexp(dim=1)

    def save(self, path: Path) -> None:
        weights = {name: weight.detach() for name, weight in self.named_parameters()}
        weights["first.weight"] = (weights["first.weight"] / self.spread).half().float()
        weights["first.bias"] = weights["first.bias"] - weights["first.weight"] @ self.mean
        stored = {name: w.half() if w.ndim > 1 else w for name, w in weights.items()}
        save_file(stored, path, {"sounds": " ".join(SOUNDS)})


def losses(network: Network, batch: list[Example]) -> Tensor:
    """Of speech, of a foul, and of which one. Only the sounds of a phrase's language compete."""
    rows = [torch.from_numpy(tapped).float() for tapped, _, _ in batch]
    present = pad_sequence([torch.ones(len(row), dtype=torch.bool) for row in rows], True)
    logits = network(pad_sequence(rows, True), present)
    own = torch.tensor([[s in language.load(e[1]).speech.sounds for s in SOUNDS] for e in batch])
    said = [{SOUND_OF[lang].get(w) for w in split(" ".join(words))} for _, lang, words in batch]
    held = own & torch.tensor([[sound in sounds for sound in SOUNDS] for sounds in said])
    any_foul = logits[:, 1:].masked_fill(~own, _NEVER).logsumexp(dim=1)
    right_one = logits[:, 1:].masked_fill(~held, _NEVER).logsumexp(dim=1)
    foul, speech = held.any(dim=1).float(), torch.tensor([float(bool(e[2])) for e in batch])
    # A subtitle is now and then wrong, so no label is quite certain.
    return torch.stack(
        [
            0.5 * f.binary_cross_entropy_with_logits(logits[:, 0], speech.clamp(0.003, 0.997)),
            f.binary_cross_entropy_with_logits(any_foul, foul.clamp(0.002, 0.995)),
            0.3 * ((any_foul - right_one) * foul).mean(),
        ]
    )


def main(speech: Path, out: Path, heard: list[Path], steps: int = 2500, seed: int = 1) -> None:
    """HEARD are the files that training.head.prepare wrote."""
    torch.manual_seed(seed)
    rng, examples = np.random.default_rng(seed), [e for path in heard for e in pickles_in(path)]
    network = Network(torch.from_numpy(np.concatenate([e[0] for e in examples[:1000]])).float())
    # Phrases of about one length go together, so that little of a batch is padding.
    examples.sort(key=lambda example: len(example[0]) + rng.uniform(0, 8))
    eighths = np.array_split(np.arange(len(examples)), 8)

    def next_losses() -> Tensor:
        parts = (rng.choice(eighths[n], _BATCH // 3) for n in rng.choice(8, 3, replace=False))
        return sum(losses(network, [examples[place] for place in part]) for part in parts) / 3

    with origin.recorded(out, seed, speech, recordings.FOLDERS + Homes.FOLDERS):
        fit(network, next_losses, steps, 6e-4, out)


if __name__ == "__main__":
    typer.run(main)
