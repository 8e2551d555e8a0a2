"""Whisper in PyTorch, frozen, with a trainable low-rank change to its linear layers."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional as f

_LAYERS, _HEADS = 6, 8
# The decoder gets little room, or it would learn the few training sentences by heart.
_RANKS = {"encoder.layers": 24, "encoder_attn": 8, "decoder.layers": 2}


class AdaptedWhisper:
    def __init__(self, whisper: Path, precision: torch.dtype = torch.bfloat16) -> None:
        """bfloat16 is only faster on a processor that has instructions for it."""
        self._precision = precision
        published = load_file(whisper / "model.safetensors")
        self._frozen = {
            name.removeprefix("model."): weight.to(self._precision)
            for name, weight in published.items()
        }
        self.adapter: dict[str, Tensor] = {}
        for name, weight in self._frozen.items():
            if ".layers." in name and weight.dim() == 2:
                rank = next(rank for part, rank in _RANKS.items() if part in name)
                layer, (outputs, inputs) = name.removesuffix(".weight"), weight.shape
                down = torch.randn(rank, inputs) / inputs**0.5
                self.adapter[f"{layer}.down"] = down.requires_grad_()
                self.adapter[f"{layer}.up"] = torch.zeros(outputs, rank, requires_grad=True)

    def logits(self, mel: Tensor, tokens: Tensor, wanted: Tensor) -> Tensor:
        """Scores for the token that follows each `wanted` place."""
        heard = self._encode(mel.to(self._precision))
        embeddings = self._frozen["decoder.embed_tokens.weight"]
        x = embeddings[tokens].float()
        x = x + self._frozen["decoder.embed_positions.weight"][: tokens.shape[1]]
        for number in range(_LAYERS):
            layer = f"decoder.layers.{number}"
            x = x + self._attend(x, None, f"{layer}.self_attn", causal=True)
            x = x + self._attend(x, heard, f"{layer}.encoder_attn")
            x = x + self._feed_forward(x, layer)
        return f.linear(self._norm(x[wanted], "decoder.layer_norm"), embeddings).float()

    def save(self, path: Path, adapter: dict[str, Tensor]) -> None:
        save_file({f"model.{name}": w.detach().half() for name, w in adapter.items()}, path)

    def _encode(self, x: Tensor) -> Tensor:
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            weight, bias = self._frozen[f"{name}.weight"], self._frozen[f"{name}.bias"]
            x = f.gelu(f.conv1d(x, weight, bias, stride, padding=1))
        x = x.mT.float().contiguous() + self._frozen["encoder.embed_positions.weight"][: x.shape[2]]
        for number in range(_LAYERS):
            layer = f"encoder.layers.{number}"
            x = x + self._attend(x, None, f"{layer}.self_attn")
            x = x + self._feed_forward(x, layer)
        return self._norm(x, "encoder.layer_norm")

    def _attend(self, x: Tensor, to: Tensor | None, name: str, causal: bool = False) -> Tensor:
        x = self._norm(x, f"{name}_layer_norm")
        to = x if to is None else to
        query, key, value = (
            self._linear(source, f"{name}.{letter}_proj").unflatten(2, (_HEADS, -1)).transpose(1, 2)
            for source, letter in zip((x, to, to), "qkv", strict=True)
        )
        # PyTorch's fused attention is three times slower than this in bfloat16 on a CPU.
        scores = (query * query.shape[-1] ** -0.5) @ key.mT
        if causal:
            scores = scores + torch.full_like(scores[0, 0], -torch.inf).triu(1)
        mixed = scores.softmax(dim=-1) @ value
        return self._linear(mixed.transpose(1, 2).flatten(2), f"{name}.out_proj")

    def _feed_forward(self, x: Tensor, layer: str) -> Tensor:
        hidden = self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self._linear(f.gelu(hidden), f"{layer}.fc2")

    def _linear(self, x: Tensor, name: str) -> Tensor:
        flat = x.flatten(0, 1)
        down, up = (self.adapter[f"{name}.{part}"].to(self._precision) for part in ("down", "up"))
        plain = f.linear(flat, self._frozen[f"{name}.weight"], self._frozen.get(f"{name}.bias"))
        return torch.addmm(plain, flat @ down.T, up.T).unflatten(0, x.shape[:2])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = (self._frozen[f"{name}.{part}"].float() for part in ("weight", "bias"))
        return f.layer_norm(x, x.shape[-1:], weight, bias).to(self._precision)
