"""The spotter in PyTorch. `voicegame.listening.frame_network` runs its layers frame by frame."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional as f
from torch.nn.utils.fusion import fuse_conv_bn_eval, fuse_linear_bn_eval

from voicegame.listening.spectra import BANDS
from voicegame.listening.spotter import DILATIONS

_WIDTH = 128
_CHANNELS = 32


class _Convolution(nn.Module):
    """Over (batch, channels, time, pitch). It sees only the past, and halves the pitches."""

    def __init__(self, inputs: int, outputs: int, steps: int, width: int, stride: int = 1) -> None:
        super().__init__()
        size, margin = (steps, width), (0, width // 2)
        self.convolution = nn.Conv2d(inputs, outputs, size, (stride, 2), margin, bias=False)
        self.norm = nn.BatchNorm2d(outputs)
        self._past = steps - stride

    def forward(self, x: Tensor) -> Tensor:
        return f.relu(self.norm(self.convolution(f.pad(x, (0, 0, self._past, 0)))), inplace=True)

    def fused(self) -> tuple[Tensor, Tensor]:
        layer = fuse_conv_bn_eval(self.convolution, self.norm)
        return layer.weight.permute(2, 3, 1, 0), layer.bias


class _Delays(nn.Module):
    """Over (batch, time, channels). On a CPU this is twice as fast as the same convolution."""

    def __init__(self, steps: int, pitches: int, channels: int, width: int, dilation: int = 1):
        super().__init__()
        self.linear = nn.Linear(steps * pitches * channels, width, bias=False)
        self.norm = nn.BatchNorm1d(width)
        self._shape, self._dilation = (steps, pitches, channels, width), dilation

    def forward(self, x: Tensor) -> Tensor:
        delays = [self._dilation * step for step in reversed(range(self._shape[0]))]
        taps = torch.cat([f.pad(x, (0, 0, delay, -delay)) for delay in delays], dim=2)
        return f.relu(self.norm(self.linear(taps.flatten(0, 1)))).unflatten(0, x.shape[:2])

    def fused(self) -> tuple[Tensor, Tensor]:
        layer = fuse_linear_bn_eval(self.linear, self.norm)
        return layer.weight.T.reshape(self._shape), layer.bias


class Trunk(nn.Module):
    """From features to `width` numbers a frame."""

    def __init__(self, channels: int, width: int, dilations: tuple[int, ...]) -> None:
        super().__init__()
        self.front = nn.ModuleList(
            [
                _Convolution(2, channels // 2, 4, 5, stride=2),
                _Convolution(channels // 2, channels, 3, 3),
                _Convolution(channels, channels, 3, 3),
                _Delays(1, BANDS // 8, channels, width),
            ]
        )
        self.blocks = nn.ModuleList(_Delays(3, 1, width, width, step) for step in dilations)

    def hidden(self, features: Tensor) -> Tensor:
        x = features.permute(0, 3, 1, 2)
        for layer in self.front[:-1]:
            x = layer(x)
        x = self.front[-1](x.permute(0, 2, 3, 1).flatten(2))
        for block in self.blocks:
            x = x + block(x)
        return x

    def save_with(self, outputs: list[nn.Linear], about: dict[str, str], path: Path) -> None:
        self.eval()
        weights = {}
        for name, layer in self.named_modules():
            if isinstance(layer, _Convolution | _Delays):
                weights[f"{name}.weight"], weights[f"{name}.bias"] = layer.fused()
        weights["output.weight"] = torch.cat([layer.weight for layer in outputs]).T
        weights["output.bias"] = torch.cat([layer.bias for layer in outputs])
        halves = {name: weight.detach().half().contiguous() for name, weight in weights.items()}
        save_file(halves, path, about)


class Network(Trunk):
    def __init__(self, sounds: list[str], phonemes: int) -> None:
        super().__init__(_CHANNELS, _WIDTH, DILATIONS)
        self._sounds = sounds
        self.speech = nn.Linear(_WIDTH, 1)
        self.sounds = nn.Linear(_WIDTH, 1 + len(sounds))
        self.phonemes = nn.Linear(_WIDTH, 1 + phonemes)
        """Only in training, where it makes the most of the words that are not forbidden."""
        self.sounds.bias.data[0] = 7

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = self.hidden(features)
        return self.speech(x)[..., 0], self.sounds(x), self.phonemes(x)

    def save(self, path: Path) -> None:
        self.save_with([self.speech, self.sounds], {"sounds": " ".join(self._sounds)}, path)
