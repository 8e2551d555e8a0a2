"""Parakeet's transducer. It gives the chance of each next piece of text, summed over all
the moments at which it may come, so a word can be scored whether or not it is the likeliest."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from voicegame.audio.samples import Samples
from voicegame.listening.parakeet_encoder import session
from voicegame.listening.parameters import CERTAINTY
from voicegame.listening.transcript import Transcript, Word
from voicegame.models.parakeet_layout import DECODER, JOINT, STEPS, TOKENIZER

_SPACE = "▁"


class Decoder:
    def __init__(self, converted: Path, letters: str) -> None:
        """It has no switch for the language, but writes only pieces that are made of `letters`."""
        self._tokenizer = Tokenizer.from_file(str(converted / TOKENIZER))
        self._weights = weights = load_file(converted / DECODER)
        blank = len(weights["decoder.embedding.weight"]) - 1
        allowed = re.compile(f"[{_SPACE}{letters}0-9.,!?'-]+", re.IGNORECASE)
        pieces = self._tokenizer.get_vocab(with_added_tokens=False)
        self.pieces = sorted(filter(allowed.fullmatch, pieces))
        rows = [*map(pieces.__getitem__, self.pieces), *range(blank, blank + 1 + STEPS)]
        self._embeddings = weights.pop("decoder.embedding.weight")[rows[:-STEPS]]
        self._joint, self._rows = session(converted / JOINT), np.array(rows)
        self._places = {piece: place for place, piece in enumerate(self.pieces)}
        self.end = len(self.pieces)
        self.ends_a_word = np.array(
            [piece[0] in f"{_SPACE}.,!?-" for piece in self.pieces] + [True]
        )

    def read(self, encoded: Samples, sought: Iterable[str] = ()) -> Transcript:
        """The likeliest words, each with those of the `sought` that may stand in its place.
        Those that may follow the last have a word with no text."""
        spelt = {word: pieces for word in sought if (pieces := self._spelt(word))}
        arrivals = np.eye(1, len(encoded) + STEPS, dtype=np.float32)[0]
        memory = np.zeros((2, 2, self._embeddings.shape[1]), np.float32)
        so_far, words = _Prefix(self, encoded, self.end, memory, arrivals), list[Word]()
        for _ in range(2 * len(encoded)):
            # It stops only if that is likelier than all pieces together, or it would drop replies.
            place = self.end if so_far.chances[-1] > 0.5 else int(so_far.chances[:-1].argmax())
            piece = self.pieces[place] if place < self.end else _SPACE
            chance = 1.0 if piece in ".,!?" else float(so_far.chances[place])
            if piece.startswith(_SPACE) or not words:
                rivals = dict(so_far.words_among(spelt))
                words.append(Word(piece.removeprefix(_SPACE), chance, rivals))
            else:
                last = words.pop()
                words.append(Word(last.text + piece, last.confidence * chance, last.rivals))
            if place == self.end:
                break
            so_far = so_far.then(place)
        return tuple(word for word in words if word.text or word.rivals)

    def _spelt(self, word: str) -> list[int] | None:
        pieces = self._tokenizer.encode(word, add_special_tokens=False).tokens
        return [self._places[p] for p in pieces] if self._places.keys() >= set(pieces) else None

    def predict(self, place: int, memory: Samples) -> tuple[Samples, Samples]:
        """One step of the two LSTM layers."""
        x, weights, after = self._embeddings[place], self._weights, []
        for layer, (hidden, cell) in enumerate(memory):
            new, old = (
                weights[f"decoder.lstm.weight_{part}_l{layer}"] @ source
                + weights[f"decoder.lstm.bias_{part}_l{layer}"]
                for part, source in (("ih", x), ("hh", hidden))
            )
            gates = (new + old).reshape(4, -1)
            let_in, keep, _, let_out = (np.tanh(gates / 2) + 1) / 2
            cell = keep * cell + let_in * np.tanh(gates[2])
            x = let_out * np.tanh(cell)
            after.append((x, cell))
        name = "decoder.decoder_projector"
        return weights[f"{name}.weight"] @ x + weights[f"{name}.bias"], np.array(after)

    def join(self, both: Samples) -> tuple[Samples, Samples]:
        """For each frame, the chances of the pieces and the blank, and those of the steps."""
        logits = self._joint.run(None, {"both": both})[0].take(self._rows, axis=1)
        return _softmax(logits[:, :-STEPS]), _softmax(logits[:, -STEPS:])


class _Prefix:
    """Some pieces of text, with the chance that they have `arrivals` at each frame."""

    def __init__(
        self, decoder: Decoder, encoded: Samples, last: int, memory: Samples, arrivals: Samples
    ) -> None:
        self._decoder, self._encoded = decoder, encoded
        predicted, self._memory = decoder.predict(last, memory)
        self._longer: dict[int, _Prefix] = {}
        self._frames: list[tuple[int, Samples, Samples]] = []
        joined: dict[int, tuple[Samples, Samples]] = {}
        for frame in range(len(encoded)):
            if arrivals[frame] < CERTAINTY.negligible:
                continue
            if frame not in joined:
                rows = decoder.join(encoded[frame:][:STEPS] + predicted)
                joined = dict(enumerate(zip(*rows, strict=True), frame))
            pieces, steps = joined[frame]
            self._frames.append((frame, arrivals[frame] * pieces, steps))
            passed = arrivals[frame] * pieces[-1] * steps
            passed[1] += passed[0]  # A blank always moves on.
            arrivals[frame + 1 : frame + STEPS] += passed[1:]
        self._ended = arrivals[len(encoded) :].sum()

    @cached_property
    def chances(self) -> Samples:
        """Of each piece that may come next, and last of none."""
        chances = np.zeros(self._decoder.end + 1, np.float32)
        for _, pieces, _ in self._frames:
            chances += pieces
        chances[-1] = self._ended
        return chances

    def then(self, place: int) -> "_Prefix":
        if place not in self._longer:
            arrivals = np.zeros(len(self._encoded) + STEPS, np.float32)
            for frame, pieces, steps in self._frames:
                arrivals[frame : frame + STEPS] += pieces[place] / self.chances[place] * steps
            self._longer[place] = _Prefix(
                self._decoder, self._encoded, place, self._memory, arrivals
            )
        return self._longer[place]

    def words_among(self, spelt: dict[str, list[int]]) -> Iterator[tuple[str, float]]:
        """Each that may come next as a whole word, with its chance."""
        for word, places in spelt.items():
            prefix, chance = self, 1.0
            for place in places:
                if (chance := chance * float(prefix.chances[place])) < CERTAINTY.negligible:
                    break
                prefix = prefix.then(place)
            else:
                yield word, chance * float(prefix.chances @ self._decoder.ends_a_word)


def _softmax(logits: Samples) -> Samples:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
