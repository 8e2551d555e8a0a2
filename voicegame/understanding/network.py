"""A small transformer, which sorts a sentence by what it asks for and points at names in it.

It points at the choice that is meant, so it can pick one that it never learnt. A question and its
reply are each summed up in a vector, their gist, and the two are compared. Reading both as one
sentence, a network of this size learns next to nothing of the question.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from voicegame import folders
from voicegame.rules.words import Words
from voicegame.understanding.spelling import Spelling

ANY_MENU, ASKED, QUESTION = "menu", "asked", "question"
"""Three of its contexts: a menu that it has not learnt, a reply, and the question before it."""
NONE, PICK, ANSWER = "none", "pick", "answer"
"""Three of its classes: not meant for the host, the choice that is mentioned, and an answer that
fits the question."""
ROAD = "road"
"""A class for words about the road just now, which it finds only in a car."""
ASIDES = ("blind", "driver", "car", "alone")
"""What a reply may tell besides."""
MARKS = 6
"""See `sentence.Mark`."""
MOST_PIECES = 96
HEADS = 12
SHARPNESS = 20
"""Turns the cosine between two gists into log odds."""
# Chosen with: python -m benchmarks.talk.replies LANG --part tune
_BY_THE_QUESTION = 0.7
"""The weight of how well a reply suits its question."""
_BY_LUCK = 2
"""So much a question may speak for a random word, in log odds."""
_SURE_OF_AN_ASIDE = 1
"""Log odds."""

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Guess:
    chances: Mapping[str, float]
    fit: float
    """The chance of an answer, if the question may only speak for it. Odd and funny answers seem
    to suit theirs no better than random ones do."""
    picked: Floats
    named: Floats
    """For each word, the log odds that it is the choice that is meant, and that it is a name."""
    asides: frozenset[str]


class Network:
    """Its weights stay in eight bits, which is a quarter of the memory and fast enough."""

    def __init__(self, path: Path) -> None:
        with safe_open(path, "np") as file:
            about = json.loads(file.metadata()["about"])
            self._weights = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
        self.contexts: Mapping[str, Sequence[str]] = about["contexts"]
        """The classes that each has."""
        self.everyday = {code: frozenset(words) for code, words in about["everyday"].items()}
        """For each language that it has learnt, words that are hardly anyone's name."""
        self._classes: list[str] = about["classes"]
        self._layers: int = about["layers"]
        self._spelling = Spelling(about["pieces"])
        self.guess = lru_cache(8)(self._guess)
        """The listener and the host ask about the same words."""
        self._gist_of = lru_cache(2)(self._read_question)

    def _guess(
        self, words: Words, marks: tuple[int, ...], context: str, question: Words = ()
    ) -> Guess | None:
        rows, owners = self._spelling.rows(words)
        if len(rows) > MOST_PIECES:
            return None
        x, gist = self._read(rows, np.array(marks)[owners].tolist(), context)
        classes = self.contexts[context]
        scores = self._layer("classes", x.mean(0))[[self._classes.index(c) for c in classes]]
        lift = _BY_THE_QUESTION * self._suits(gist, question) if question else 0
        answers = np.array([name == ANSWER for name in classes], np.float32)
        kindly = _softmax(scores + answers * max(0, lift - _BY_LUCK))
        fit = float(kindly @ answers) if question else 1
        firsts = [owners.index(number) for number in range(1, len(words) + 1)]
        picked, named = self._layer("pointers", x[firsts]).T
        chances = dict(zip(classes, _softmax(scores + answers * lift).tolist(), strict=True))
        told = compress(ASIDES, self._layer("asides", x.mean(0)) > _SURE_OF_AN_ASIDE)
        return Guess(chances, fit, picked, named, frozenset(told))

    def _suits(self, gist: Floats, question: Words) -> float:
        """By how much a reply is likelier after this question than after any, as log odds."""
        usual = np.exp(SHARPNESS * self._layer("usual", gist)).mean()
        return float(SHARPNESS * gist @ self._gist_of(question) - np.log(usual))

    def _read_question(self, question: Words) -> Floats:
        rows = self._spelling.rows(question)[0][:MOST_PIECES]
        return self._read(rows, [0] * len(rows), QUESTION)[1]

    def _read(self, rows: list[int], marks: list[int], context: str) -> tuple[Floats, Floats]:
        """A vector for each piece, and the gist of them all."""
        x = self._rows("pieces", rows) + self._rows("places", range(len(rows)))
        x += self._rows("marks", marks)
        x = self._normed("norm", x + self._rows("contexts", [list(self.contexts).index(context)]))
        means = x.mean(0)
        for layer in (f"layers.{number}" for number in range(self._layers)):
            x = self._normed(f"{layer}.first_norm", x + self._attention(layer, x))
            wide = self._layer(f"{layer}.widen", x)
            wide *= 0.5 * (1 + np.tanh(0.7978846 * wide * (1 + 0.044715 * wide * wide)))
            x = self._normed(f"{layer}.second_norm", x + self._layer(f"{layer}.narrow", wide))
            means += x.mean(0)
        gist = self._layer("gist", means)
        return x, gist / np.linalg.norm(gist)

    def _attention(self, layer: str, x: Floats) -> Floats:
        split = self._layer(f"{layer}.attend", x).reshape(len(x), 3, HEADS, -1)
        queries, keys, values = split.transpose(1, 2, 0, 3)
        shares = _softmax(queries @ keys.swapaxes(1, 2) / keys.shape[2] ** 0.5)
        return self._layer(f"{layer}.merge", (shares @ values).swapaxes(0, 1).reshape(x.shape))

    def _normed(self, name: str, x: Floats) -> Floats:
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return np.asarray(x * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])

    def _rows(self, name: str, rows: Sequence[int]) -> Floats:
        table, scales = (
            self._weights[f"{name}.{part}"][list(rows)] for part in ("weight", "scale")
        )
        return np.asarray(table * scales[:, None])

    def _layer(self, name: str, x: Floats) -> Floats:
        weight, scale, bias = (self._weights[f"{name}.{p}"] for p in ("weight", "scale", "bias"))
        return np.asarray((weight.astype(np.float32) @ x.T).T * scale + bias)


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def network_for(code: str) -> Network | None:
    return _shipped() if code in _shipped().everyday else None


@cache
def _shipped() -> Network:
    return Network(folders.shipped("models") / "talk.safetensors")
