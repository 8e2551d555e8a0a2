"""Trains the network that understands all languages, on what `prepare` has made.

python -m training.talk.train ../shared/speech prepared talk.safetensors --after old.safetensors

It takes a GPU if there is one.
"""

from pathlib import Path

import numpy as np
import torch
import typer
from torch.nn import functional

from training import origin
from training.loop import fit
from training.talk.network import Network
from voicegame.understanding.network import NONE

_DOUBT = 0.02
"""So much of each example counts as talk that is not meant for the host."""


def main(
    speech: Path,
    prepared: Path,
    out: Path,
    after: Path | None = None,
    steps: int = 14_000,
    batch: int = 48,
    rate: float = 2e-4,
    seed: int = 0,
    threads: int = 1,
) -> None:
    """`after` is an earlier network to go on from, which saves most of the time."""
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = Network.load(prepared / "start.safetensors")
    if after:
        network.go_on_from(after)
    network.to(device)
    arrays = dict(np.load(prepared / "examples.npz"))
    data = {name: torch.from_numpy(values).to(device) for name, values in arrays.items()}
    classes, contexts = network.about["classes"], network.about["contexts"].values()
    allowed = torch.tensor([[c in each for c in classes] for each in contexts], device=device)
    lengths = data["lengths"].long()
    starts, on_the_cpu, waiting = lengths.cumsum(0) - lengths, lengths.cpu(), []

    def next_batch():
        if not waiting:  # Sentences of about a length go together, which saves half the time.
            order = (on_the_cpu + 3 * torch.rand(len(lengths))).argsort()
            longest = [int(on_the_cpu[part].max()) for part in order.split(batch)]
            waiting.extend(zip(order.to(device).split(batch), longest, strict=True))
        return waiting.pop(torch.randint(len(waiting), ()).item())

    def losses():
        chosen, longest = next_batch()
        places = torch.arange(longest, device=device)
        there = places < lengths[chosen, None]
        at = (starts[chosen, None] + places) * there
        rows, marks, picked, named = (data[k][at] for k in ("rows", "marks", "picked", "named"))
        where, told = data["contexts"][chosen].long(), data["asides"][chosen].float()
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            scores, pointers, asides = network(rows.long(), marks.long(), where, there)
        odds = scores.float().masked_fill(~allowed[where], -1e4).log_softmax(1)
        right = odds.masked_fill(data["right"][chosen] == 0, -1e4).logsumexp(1).clamp(min=-30)
        sorting = -right.mean() - _DOUBT * odds[:, classes.index(NONE)].mean()
        tags, wrong = torch.stack([picked, named], -1), functional.binary_cross_entropy_with_logits
        pointing = wrong(pointers.float(), tags.float(), there[..., None].float(), reduction="sum")
        telling = wrong(asides.float(), told.clamp(min=0), (told >= 0).float())
        return torch.stack([sorting, 3 * pointing / there.sum(), 3 * telling])

    with origin.recorded(out, seed, speech, network.about["everyday"]):
        fit(network, losses, steps, rate, out)


if __name__ == "__main__":
    typer.run(main)
