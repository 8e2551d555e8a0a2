"""Cuts MiniLM down to our languages, and draws the examples that it is to learn from.

python -m training.talk.prepare ../shared/speech . prepared

The second folder holds misheard-LANG.pkl.
"""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
import typer
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from training.talk import wordings
from training.talk.examples import Example, Examples
from training.talk.network import Network
from voicegame.understanding.network import ASIDES, ASKED, MOST_PIECES, QUESTION
from voicegame.understanding.sentence import words_of
from voicegame.understanding.spelling import Spelling

_START = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_LAYERS = 6
_COMMON_WORDS = 7000
_OLD_NAMES = {
    "attend": [f"attention.self.{name}" for name in ("query", "key", "value")],
    "merge": ["attention.output.dense"],
    "first_norm": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "second_norm": ["output.LayerNorm"],
}


def main(speech: Path, misheard: Path, out: Path, count: int = 400_000, seed: int = 0) -> None:
    codes = sorted(path.parent.name for path in wordings.FOLDER.glob("*/parts.toml"))
    sources = {c: Examples(c, speech, misheard / f"misheard-{c}.pkl", seed) for c in codes}
    everyday, words = {}, set()
    for code, examples in sources.items():
        found = examples.wordings.values()
        written = _words(examples, (s for each in found for ls in each.values() for s in ls))
        names = _words(examples, [*examples.names, *examples.spoken.animals])
        everyday[code] = sorted(written - names)
        words |= written | names | _words(examples, examples.replies.lines)
    common = (word.lower() for code in codes for word in wordings.dictionary(code))
    pieces = _pieces_for(sorted(words), common)
    contexts = {context: sorted(found) for context, found in sources["en"].wordings.items()}
    contexts |= {ASKED: sources["en"].replies.classes, QUESTION: []}
    about = {
        "contexts": contexts,
        "classes": sorted({meaning for meanings in contexts.values() for meaning in meanings}),
        "layers": _LAYERS,
        "pieces": list(pieces.values()),
        "everyday": everyday,
    }
    out.mkdir(exist_ok=True)
    torch.manual_seed(seed)
    _cut_down(about, list(pieces)).save(out / "start.safetensors")
    drawn = (source.draw() for source in sources.values() for _ in range(count // len(codes)))
    np.savez_compressed(out / "examples.npz", **_as_arrays(_with_questions(drawn), about))


def _with_questions(examples: Iterable[Example]) -> Iterable[Example]:
    """Each follows its answer."""
    for example in examples:
        yield example
        if asked := example.question:
            neither = [False] * len(asked)
            yield Example(asked, (0,) * (1 + len(asked)), QUESTION, (), neither, neither, {})


def _words(examples: Examples, lines) -> set[str]:
    return {word for line in set(lines) for word in words_of(line, examples.spoken)}


def _pieces_for(words: Iterable[str], common: Iterable[str]) -> dict[int, list]:
    """By their rows: the markers, those in the `words`, and the likeliest `common` words."""
    tokenizer = Tokenizer.from_file(hf_hub_download(_START, "tokenizer.json"))
    tokenizer.no_padding()
    scored = json.loads(tokenizer.to_str())["model"]["vocab"]
    rows = {row for word in words for row in tokenizer.encode(word, add_special_tokens=False).ids}
    whole = {f"▁{word}" for word in common}
    more = sorted(
        (r for r, (piece, _) in enumerate(scored) if piece in whole), key=lambda r: -scored[r][1]
    )
    letters = {
        r
        for r, (piece, _) in enumerate(scored)
        if piece.lstrip("▁") in {*"abcdefghijklmnopqrstuvwxyzäöüß0123456789", ""}
    }
    markers = [tokenizer.token_to_id(marker) for marker in ("<s>", "</s>", "<unk>")]
    kept = [*markers, *sorted({*rows, *letters, *more[:_COMMON_WORDS]} - set(markers))]
    return {row: [scored[row][0], round(scored[row][1], 2)] for row in kept}


def _cut_down(about: dict, rows: list[int]) -> Network:
    network, old = Network(about), load_file(hf_hub_download(_START, "model.safetensors"))
    pieces, places, kinds = (
        old[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
    )
    new = {"pieces.weight": pieces[rows], "places.weight": places[:MOST_PIECES] + kinds[0]}
    for part in ("weight", "bias"):
        new[f"norm.{part}"] = old[f"embeddings.LayerNorm.{part}"]
        for layer in range(_LAYERS):
            for name, old_names in _OLD_NAMES.items():
                parts = [old[f"encoder.layer.{layer}.{each}.{part}"] for each in old_names]
                new[f"layers.{layer}.{name}.{part}"] = torch.cat(parts)
    network.load_state_dict(network.state_dict() | new)
    return network


def _as_arrays(examples, about: dict) -> dict[str, np.ndarray]:
    """The pieces of all examples follow one another. An aside that is not known is -1."""
    spelling, contexts = Spelling(about["pieces"]), list(about["contexts"])
    by_piece = {name: [] for name in ("rows", "marks", "picked", "named")}
    each = {name: [] for name in ("lengths", "contexts", "right", "asides")}
    for example in examples:
        rows, owners = (part[:MOST_PIECES] for part in spelling.rows(example.words))
        by_piece["rows"] += rows
        for name in ("marks", "picked", "named"):
            values = example.marks if name == "marks" else [0, *getattr(example, name)]
            by_piece[name] += (values[number] for number in owners)
        each["lengths"].append(len(rows))
        each["contexts"].append(contexts.index(example.context))
        each["right"].append([name in example.meanings for name in about["classes"]])
        each["asides"].append([example.asides.get(aside, -1) for aside in ASIDES])
    arrays = by_piece | each
    return {k: np.array(v, np.int16 if k == "rows" else np.int8) for k, v in arrays.items()}


if __name__ == "__main__":
    typer.run(main)
