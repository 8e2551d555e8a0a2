"""Trains the speaker encoder to name the speakers of the training recordings."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
import typer
from numpy.random import Generator
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional as f
from torch.nn.utils.fusion import fuse_conv_bn_eval

from training import origin, recordings
from training.homes import Homes, faster
from training.loop import fit
from training.recordings import Recording
from voicegame.audio.samples import Samples, rms, silence, ticks
from voicegame.listening.speaker_encoder import DILATIONS, features
from voicegame.listening.spectra import BANDS

_BATCH = 48
_WIDTH, _POOLED, _EMBEDDING = 160, 384, 128
_SPEEDS = (0.86, 0.93, 1, 1.075, 1.15)
"""Played slower or faster, each speaker counts as another."""
_SCALE, _MARGIN = 24, 0.2
_SECONDS = (0.4, 0.5, 0.6, 0.8, 1.1)


def _layer(inputs: int, outputs: int, size: int, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv1d(inputs, outputs, size, padding="same", dilation=dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm1d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """An x-vector network with attentive pooling, as `voicegame.listening.speaker_encoder` runs."""

    def __init__(self, speakers: int) -> None:
        super().__init__()
        self.front = _layer(BANDS, _WIDTH, 3)
        self.blocks = nn.ModuleList(_layer(_WIDTH, _WIDTH, 3, step) for step in DILATIONS)
        self.wide = _layer(_WIDTH, _POOLED, 1)
        self.attention = nn.Conv1d(_WIDTH, 1, 1)
        self.output = nn.Sequential(
            nn.Conv1d(2 * _POOLED, _EMBEDDING, 1), nn.BatchNorm1d(_EMBEDDING)
        )
        self.speakers = nn.Parameter(torch.randn(speakers, _EMBEDDING) / 10)

    def forward(self, bands: Tensor) -> Tensor:
        """How alike each example is to each speaker, as a cosine."""
        x = self.front(bands.mT)
        for block in self.blocks:
            x = x + block(x)
        shares, x = self.attention(x).softmax(dim=2).mT, self.wide(x)
        mean = x @ shares
        spread = (x.square() @ shares - mean.square()).clamp(1e-4).sqrt()
        pooled = f.dropout(torch.cat([mean, spread], dim=1), 0.1, self.training)
        return f.normalize(self.output(pooled)[..., 0]) @ f.normalize(self.speakers).T

    def save(self, path: Path) -> None:
        self.eval()
        layers = {"attention": self.attention} | {
            name: fuse_conv_bn_eval(*layer[:2])
            for name, layer in self.named_modules()
            if isinstance(layer, nn.Sequential)
        }
        weights = {
            f"{name}.weight": layer.weight.permute(2, 1, 0) for name, layer in layers.items()
        }
        weights |= {f"{name}.bias": layer.bias for name, layer in layers.items()}
        save_file({name: w.detach().half().contiguous() for name, w in weights.items()}, path)


class Examples:
    def __init__(self, said: list[Recording], homes: Homes, rng: Generator) -> None:
        self._homes, self._rng = homes, rng
        by_speaker = defaultdict(list)
        for one in said:
            if one.speaker and not one.altered:
                by_speaker[one.speaker].append(one)
        seconds = {s: sum(o.end - o.start for o in own) / ticks(1) for s, own in by_speaker.items()}
        self.speakers = [own for speaker, own in by_speaker.items() if seconds[speaker] > 1]
        # Where all were recorded alike, only the voice tells them apart, so those teach the most.
        weights = [
            min(seconds[own[0].speaker], 40) ** 0.6
            * (1 if own[0].source == "speech-commands" else 3)
            for own in self.speakers
        ]
        self._shares = np.cumsum(weights)

    def draw(self, length: int) -> tuple[Samples, int]:
        rng, homes = self._rng, self._homes
        speaker = int(np.searchsorted(self._shares, rng.random() * self._shares[-1]))
        variant, parts = rng.integers(len(_SPEEDS)), [silence(ticks(rng.uniform(0, 0.1)))]
        while sum(map(len, parts)) < length - ticks(0.2):
            said = self.speakers[speaker][rng.integers(len(self.speakers[speaker]))]
            start = rng.integers(said.start, max(said.start, said.end - length) + 1)
            sound = said.sound[max(0, start - 300) : min(said.end + 800, start + 2 * length)]
            sound = faster(sound, _SPEEDS[variant] * rng.uniform(0.99, 1.01))
            parts.append(sound / (rms(sound) + 1e-6))
        sound = np.concatenate([*parts, silence(length)])[:length]
        sound = homes.heard(sound, homes.room() if rng.random() < 0.6 else None, rng.uniform(0, 5))
        if rng.random() < 0.65:
            sound = sound + homes.noise(length) * 10 ** (-rng.uniform(6, 30) / 20)
        return features(0.02 * sound), speaker * len(_SPEEDS) + variant


def main(speech: Path, out: Path, prepared: list[Path], steps: int = 12_000, seed: int = 1) -> None:
    """PREPARED are the files that training.recordings wrote."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    examples = Examples(recordings.load(prepared), Homes(speech, rng), rng)
    network = Network(len(examples.speakers) * len(_SPEEDS))
    print(f"{len(examples.speakers)} speakers")

    def losses() -> Tensor:
        length = ticks(rng.choice(_SECONDS))
        bands, speakers = zip(*(examples.draw(length) for _ in range(_BATCH)), strict=True)
        cosines, truth = network(torch.from_numpy(np.stack(bands))), torch.tensor(speakers)
        margins = _MARGIN * f.one_hot(truth, cosines.shape[1])
        return f.cross_entropy(_SCALE * (cosines - margins), truth)[None]

    with origin.recorded(out, seed, speech, recordings.FOLDERS + Homes.FOLDERS):
        fit(network, losses, steps, 3e-3, out)


if __name__ == "__main__":
    typer.run(main)
