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
from voicegame.understanding.network import NONE, QUESTION, SHARPNESS

_DOUBT = 0.02
"""So much of each example counts as talk that is not meant for the host."""
_MATCHING = 0.15
"""The weight of finding each answer's question among the others of its batch."""


def main(
    speech: Path,
    prepared: Path,
    out: Path,
    after: Path | None = None,
    steps: int = 8000,
    batch: int = 64,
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
    starts, sizes = lengths.cumsum(0) - lengths, lengths.cpu()
    is_asked = data["contexts"].cpu() == list(network.about["contexts"]).index(QUESTION)
    questions = is_asked.nonzero()[:, 0]
    others = (~is_asked & ~is_asked.roll(-1)).nonzero()[:, 0]
    paired = len(questions) / (len(questions) + len(others))
    # The languages follow one another, and an answer is to be told from others of its language.
    tongue = questions * len(network.about["everyday"]) // len(sizes)
    some_others = _batches(others, sizes[others], batch)
    some_questions = _batches(
        questions, 999 * tongue + sizes[questions] + sizes[questions - 1], batch
    )

    def read(chosen):
        places, chosen = torch.arange(sizes[chosen].max(), device=device), chosen.to(device)
        there = places < lengths[chosen, None]
        at = (starts[chosen, None] + places) * there
        rows, marks = (data[k][at].long() for k in ("rows", "marks"))
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            found = network(rows, marks, data["contexts"][chosen].long(), there)
        return at, there, *(each.float() for each in found)

    def understood(chosen):
        at, there, scores, pointers, asides, gists = read(chosen)
        where, told = data["contexts"][chosen].long(), data["asides"][chosen].float()
        odds = scores.masked_fill(~allowed[where], -1e4).log_softmax(1)
        right = odds.masked_fill(data["right"][chosen] == 0, -1e4).logsumexp(1).clamp(min=-30)
        sorting = -right.mean() - _DOUBT * odds[:, classes.index(NONE)].mean()
        tags = torch.stack([data["picked"][at], data["named"][at]], -1).float()
        wrong = functional.binary_cross_entropy_with_logits
        pointing = wrong(pointers, tags, there[..., None].float(), reduction="sum")
        telling = wrong(asides, told.clamp(min=0), (told >= 0).float())
        return torch.stack([sorting, 3 * pointing / there.sum(), 3 * telling]), gists

    def losses():
        asked = next(some_questions)
        (rest, _), (answers, gists) = understood(next(some_others)), understood(asked - 1)
        odds = SHARPNESS * gists @ read(asked)[-1].T
        matching = -(odds.log_softmax(0) + odds.log_softmax(1)).diag().mean()
        return torch.cat([rest.lerp(answers, paired), _MATCHING * matching[None]])

    with origin.recorded(out, seed, speech, network.about["everyday"]):
        fit(network, losses, steps, rate, out)
        network = Network.load(out).to(device).eval().requires_grad_(False)
        usual = questions[torch.randperm(len(questions))[: len(network.usual.weight)]]
        network.usual.weight.copy_(read(usual)[-1])
        network.save(out)


def _batches(numbers, sizes, batch: int):
    """Sentences of about a length go together, which saves half the time."""
    while True:
        parts = numbers[(sizes + 3 * torch.rand(len(sizes))).argsort()].split(batch)
        yield from (parts[at] for at in torch.randperm(len(parts)))


if __name__ == "__main__":
    typer.run(main)
