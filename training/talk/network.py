"""The first layers of a multilingual MiniLM, cut down to the pieces of our languages."""

import json
from collections.abc import Iterable
from pathlib import Path

import torch
from safetensors.numpy import save_file
from torch import nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from voicegame.understanding.network import HEADS, MARKS, MOST_PIECES

_START = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WIDTH = 384
_QUICKER = 8
"""New weights are kept smaller by this, so that they learn faster than the old."""


def pieces_for(words: Iterable[str], common: Iterable[str], count: int) -> dict[int, list]:
    """By their rows: the markers, those in the `words`, and the likeliest `common` words."""
    tokenizer = AutoTokenizer.from_pretrained(_START)
    scored = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
    rows = {row for ids in tokenizer([*words], add_special_tokens=False).input_ids for row in ids}
    whole = {f"▁{word}" for word in common}
    more = sorted(
        (r for r, (piece, _) in enumerate(scored) if piece in whole), key=lambda r: -scored[r][1]
    )
    letters = {
        r
        for r, (piece, _) in enumerate(scored)
        if piece.lstrip("▁") in {*"abcdefghijklmnopqrstuvwxyzäöüß0123456789", ""}
    }
    markers = [tokenizer.bos_token_id, tokenizer.eos_token_id, tokenizer.unk_token_id]
    kept = [*markers, *sorted({*rows, *letters, *more[:count]} - set(markers))]
    return {row: [scored[row][0], round(scored[row][1], 2)] for row in kept}


class _Layer(nn.Module):
    def __init__(self, old: nn.Module) -> None:
        super().__init__()
        parts = [getattr(old.attention.self, name) for name in ("query", "key", "value")]
        self.attend = nn.Linear(_WIDTH, 3 * _WIDTH)
        self.attend.load_state_dict(
            {k: torch.cat([getattr(p, k) for p in parts]) for k in ("weight", "bias")}
        )
        self.merge, self.first_norm = old.attention.output.dense, old.attention.output.LayerNorm
        self.widen, self.narrow = old.intermediate.dense, old.output.dense
        self.second_norm = old.output.LayerNorm

    def forward(self, x, there):
        split = self.attend(x).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*split, there[:, None, None])
        x = self.first_norm(x + self.merge(mixed.transpose(1, 2).flatten(2)))
        return self.second_norm(x + self.narrow(functional.gelu(self.widen(x))))


class Network(nn.Module):
    def __init__(self, about: dict, rows: list[int]) -> None:
        super().__init__()
        old, self.about = AutoModel.from_pretrained(_START), about
        first = old.embeddings
        self.pieces = nn.Embedding.from_pretrained(first.word_embeddings.weight.data[rows])
        places = (
            first.position_embeddings.weight[:MOST_PIECES] + first.token_type_embeddings.weight[0]
        )
        self.places = nn.Embedding.from_pretrained(places.data)
        self.marks = nn.Embedding(MARKS, _WIDTH)
        self.contexts = nn.Embedding(len(about["contexts"]), _WIDTH)
        self.norm = first.LayerNorm
        self.layers = nn.ModuleList(map(_Layer, old.encoder.layer[: about["layers"]]))
        self.classes, self.pointers = nn.Linear(_WIDTH, len(about["classes"])), nn.Linear(_WIDTH, 2)
        for part in self._new:
            nn.init.normal_(part.weight, std=0.002)

    @property
    def _new(self) -> list[nn.Module]:
        return [self.marks, self.contexts, self.classes, self.pointers]

    def forward(self, rows, marks, contexts, there):
        x = self.pieces(rows) + self.places.weight[: rows.shape[1]]
        x = self.norm(x + _QUICKER * (self.marks(marks) + self.contexts(contexts)[:, None]))
        x = functional.dropout(x, 0.1)
        for layer in self.layers:
            x = layer(x, there)
        mean = (x * there[..., None]).sum(1) / there.sum(1, keepdim=True)
        return self.classes(_QUICKER * functional.dropout(mean, 0.1)), self.pointers(_QUICKER * x)

    def save(self, path: Path) -> None:
        """With each row of weights in eight bits."""
        stored = {}
        for key, value in self.state_dict().items():
            stored[key] = value.numpy()
            if value.dim() == 2:
                scale = value.abs().amax(1) / 127
                stored[key] = (value / scale[:, None]).round().to(torch.int8).numpy()
                is_new = self.get_submodule(key.removesuffix(".weight")) in self._new
                stored[key.replace("weight", "scale")] = scale.numpy() * (_QUICKER if is_new else 1)
        save_file(stored, path, {"about": json.dumps(self.about, ensure_ascii=False)})
