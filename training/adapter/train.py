"""Trains the adapter on prepared utterances."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import typer
from torch import Tensor
from torch.nn import functional as f
from torch.nn.utils.rnn import pad_sequence

from training.adapter.examples import Examples
from training.adapter.network import AdaptedWhisper
from training.phrases import Phrases
from voicegame.listening import whisper_input
from voicegame.locales import language

_FRAMES_IN_A_PASS = 3000
_PASSES_IN_A_STEP = 2
_LEARNING_RATE = 8e-4
_BELL_WEIGHT = 1.5
_PADDING = -100
_PROMPT_LENGTH = 4


def batches(
    examples: Examples | Phrases, tokens: whisper_input.Tokens, size: int
) -> Iterator[tuple[Tensor, Tensor]]:
    """Spectrograms of one length, with their prompts and words as tokens."""
    waiting: dict[int, list[tuple[Tensor, Tensor]]] = defaultdict(list)
    while True:
        example = examples.draw()
        mel = whisper_input.streaming_spectrogram(example.sound, example.ended)
        text = [token for word in example.words for token in tokens.of(word)]
        ids = [*tokens.prompt(example.lang), *text, tokens.end]
        frames = mel.shape[1]
        waiting[frames].append((torch.from_numpy(mel), torch.tensor(ids)))
        if len(waiting[frames]) * (frames + 40) >= size:
            mels, rows = zip(*waiting.pop(frames), strict=True)
            yield torch.stack(mels), pad_sequence(list(rows), True, _PADDING)


def loss_of(network: AdaptedWhisper, mel: Tensor, ids: Tensor, forbidden: Tensor) -> Tensor:
    following = ids[:, 1:]
    wanted = following != _PADDING
    wanted[:, : _PROMPT_LENGTH - 1] = False
    logits = network.logits(mel, ids[:, :-1].clamp(min=0), wanted)
    chances, right = f.log_softmax(logits, dim=1), following[wanted]
    losses = f.nll_loss(chances, right, reduction="none")
    # Any word may be misspelt. What matters most is whether it is a forbidden one.
    suspicion = chances[:, forbidden].exp().sum(dim=1).clamp(1e-6, 1 - 1e-6)
    bell = f.binary_cross_entropy(suspicion, torch.isin(right, forbidden).float(), reduction="sum")
    # A long sentence counts for more than one word, but not by its length: answers are short.
    lengths = wanted.sum(dim=1, keepdim=True).expand_as(wanted)[wanted]
    return (losses / lengths.sqrt()).sum() + _BELL_WEIGHT * bell


def forbidden_tokens(tokens: whisper_input.Tokens, lang: str) -> Tensor:
    words = language.load(lang).vocabulary.forbidden
    spelt = [tokens.of(form) for word in words for form in (word, word.capitalize())]
    return torch.tensor([ids[0] for ids in spelt if len(ids) == 1])


def main(whisper: Path, out: Path, prepared: list[Path], steps: int = 1600, seed: int = 1) -> None:
    torch.manual_seed(seed)
    utterances = [u for path in prepared for u in pickle.loads(path.read_bytes())]
    examples = Examples(utterances, np.random.default_rng(seed))
    fit(AdaptedWhisper(whisper), examples, whisper, out, steps, _LEARNING_RATE, _FRAMES_IN_A_PASS)


def fit(
    network: AdaptedWhisper,
    examples: Examples | Phrases,
    whisper: Path,
    out: Path,
    steps: int,
    rate: float,
    frames_in_a_pass: int,
) -> None:
    tokens = whisper_input.Tokens(whisper)
    source = batches(examples, tokens, frames_in_a_pass)
    forbidden = torch.cat([forbidden_tokens(tokens, lang) for lang in language.codes()])
    weights = list(network.adapter.values())
    optimiser = torch.optim.AdamW(weights, rate, (0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 40, 1 - step / steps)
    )
    average = {name: weight.detach().clone() for name, weight in network.adapter.items()}
    total, seen = 0.0, 0
    for step in range(1, steps + 1):
        for _ in range(_PASSES_IN_A_STEP):
            mel, ids = next(source)
            loss = loss_of(network, mel, ids, forbidden)
            torch.autograd.backward(loss)
            total, seen = total + loss.item(), seen + len(mel)
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        for name, weight in network.adapter.items():
            average[name].lerp_(weight.detach(), max(0.01, 10 / (step + 10)))
        if step % 50 == 0 or step == steps:
            print(f"step {step}: loss {total / seen:.3f} over {seen} examples", flush=True)
            network.save(out, average)
            total, seen = 0.0, 0


if __name__ == "__main__":
    typer.run(main)
