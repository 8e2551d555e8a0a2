"""The understanding's network, as it is trained. It has the shape of a multilingual MiniLM."""

import json
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.numpy import save_file
from torch import nn
from torch.nn import functional

from voicegame.understanding.network import ASIDES, ASKED, HEADS, MARKS, MOST_PIECES, QUESTION

_WIDTH = 384
_QUICKER = 8
"""New weights are kept smaller by this, so that they learn faster than the old."""
_DROPOUT = 0.1
_LIKE = {QUESTION: ASKED}
"""Where a new context or class begins."""
_USUAL_QUESTIONS = 1024


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend, self.merge = nn.Linear(_WIDTH, 3 * _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.widen, self.narrow = nn.Linear(_WIDTH, 4 * _WIDTH), nn.Linear(4 * _WIDTH, _WIDTH)
        self.first_norm, self.second_norm = (nn.LayerNorm(_WIDTH, 1e-12) for _ in range(2))

    def forward(self, x, there):
        split = self.attend(x).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*split, there[:, None, None])
        x = self.first_norm(x + self.merge(mixed.transpose(1, 2).flatten(2)))
        return self.second_norm(x + self.narrow(functional.gelu(self.widen(x))))


class Network(nn.Module):
    def __init__(self, about: dict) -> None:
        super().__init__()
        self.about = about
        self.pieces = nn.Embedding(len(about["pieces"]), _WIDTH).requires_grad_(False)
        self.places = nn.Embedding(MOST_PIECES, _WIDTH).requires_grad_(False)
        self.marks = nn.Embedding(MARKS, _WIDTH)
        self.contexts = nn.Embedding(len(about["contexts"]), _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH, 1e-12)
        self.layers = nn.ModuleList(_Layer() for _ in range(about["layers"]))
        self.classes, self.pointers = nn.Linear(_WIDTH, len(about["classes"])), nn.Linear(_WIDTH, 2)
        self.asides = nn.Linear(_WIDTH, len(ASIDES))
        self.gist = nn.Linear(_WIDTH, _WIDTH)
        nn.init.eye_(self.gist.weight)
        self.usual = nn.Linear(_WIDTH, _USUAL_QUESTIONS).requires_grad_(False)
        """Its rows are the gists of questions that were drawn at random."""
        nn.init.zeros_(self.usual.bias)
        for part in self._new:
            nn.init.normal_(part.weight, std=0.002)

    @property
    def _new(self) -> list[nn.Module]:
        return [self.marks, self.contexts, self.classes, self.pointers, self.asides]

    def forward(self, rows, marks, contexts, there):
        x = self.pieces(rows) + self.places.weight[: rows.shape[1]]
        x = self.norm(x + _QUICKER * (self.marks(marks) + self.contexts(contexts)[:, None]))
        total = x = functional.dropout(x, _DROPOUT, self.training)
        for layer in self.layers:
            x = layer(x, there)
            total = total + x
        shares = there[..., None] / there.sum(1)[:, None, None]
        gist = functional.normalize(self.gist((total * shares).sum(1)))
        mean = _QUICKER * functional.dropout((x * shares).sum(1), _DROPOUT, self.training)
        return self.classes(mean), self.pointers(_QUICKER * x), self.asides(mean), gist

    def save(self, path: Path) -> None:
        """With each row of weights in eight bits."""
        stored = {}
        for key, value in self.state_dict().items():
            if value.dim() == 2:
                scale = value.abs().amax(1) / 127
                value = (value / scale[:, None]).round().to(torch.int8)
                stored[key.replace("weight", "scale")] = (scale * self._gain(key)).cpu().numpy()
            stored[key] = value.cpu().numpy()
        save_file(stored, path, {"about": json.dumps(self.about, ensure_ascii=False)})

    @classmethod
    def load(cls, path: Path) -> "Network":
        about, weights = _read(path)
        network = cls(about)
        network.load_state_dict({key: value / network._gain(key) for key, value in weights.items()})
        return network

    def go_on_from(self, path: Path) -> None:
        """Takes over what an earlier network has learnt, of all that both of them know."""
        (about, weights), own = _read(path), self.state_dict()
        for key, value in weights.items():
            part, value = key.partition(".")[0], value / self._gain(key)
            if part in ("classes", "contexts"):
                for row, name in enumerate(self.about[part]):
                    if (like := name if name in about[part] else _LIKE.get(name)) is not None:
                        own[key][row] = value[[*about[part]].index(like)]
            elif part != "pieces":
                own[key][: len(value)] = value

    def _gain(self, key: str) -> float:
        part, _, kind = key.rpartition(".")
        return _QUICKER if kind == "weight" and self.get_submodule(part) in self._new else 1


def _read(path: Path) -> tuple[dict, dict[str, torch.Tensor]]:
    with safe_open(path, "pt") as file:
        about = json.loads(file.metadata()["about"])
        weights = {key: file.get_tensor(key).float() for key in file.keys()}  # noqa: SIM118
    for key in [key for key in weights if key.endswith(".scale")]:
        weights[key.replace("scale", "weight")] *= weights.pop(key)[:, None]
    return about, weights
