"""Turns Whisper's published weights into a CTranslate2 model, without PyTorch."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file

Weights = dict[str, NDArray[Any]]


def convert(source: Path, target: Path, adapter: Path | None = None) -> None:
    """Writes an int8 model into `target`, with the adapter's changes added to the weights."""
    config = json.loads((source / "config.json").read_bytes())
    weights: Weights = load_file(source / "model.safetensors")
    if adapter:
        _adapt(weights, load_file(adapter))
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(
        spec,
        {name.removeprefix("model."): w.astype("f", copy=False) for name, w in weights.items()},
    )
    tokens = json.loads((source / "tokenizer.json").read_bytes())
    ids = tokens["model"]["vocab"] | {t["content"]: t["id"] for t in tokens["added_tokens"]}
    spec.register_vocabulary(sorted(ids, key=ids.get))
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize("int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))


def _adapt(weights: Weights, adapter: Weights) -> None:
    """The adapter holds two thin matrices for a layer: their product is that layer's change."""
    for layer in {name.rpartition(".")[0] for name in adapter}:
        change = adapter[f"{layer}.up"].astype("f") @ adapter[f"{layer}.down"].astype("f")
        weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + change


def _fill(spec: Any, weights: Weights) -> None:
    def linear(part: Any, *names: str) -> None:
        matrices = [weights[f"{name}.weight"] for name in names]
        part.weight = np.concatenate(matrices)
        # The key projections have no bias.
        part.bias = np.concatenate(
            [weights.get(f"{name}.bias", np.zeros(len(matrices[0]), "f")) for name in names]
        )

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(part: Any, name: str, fused: list[str]) -> None:
        for projection, letters in zip(part.linear, fused, strict=False):
            linear(projection, *(f"{name}.{letter}_proj" for letter in letters))
        linear(part.linear[-1], f"{name}.out_proj")
        norm(part.layer_norm, f"{name}_layer_norm")

    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", ["qkv"])
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ["q", "kv"])
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
