"""Cuts words into the pieces that the network has a vector for."""

from collections.abc import Sequence

from tokenizers import Tokenizer
from tokenizers.models import Unigram

from voicegame.rules.words import Words

START, END, UNKNOWN = range(3)
_LETTERS_READ = 40


class Spelling:
    def __init__(self, pieces: Sequence[tuple[str, float]]) -> None:
        """Each with its log chance, as in SentencePiece. The first three are the markers."""
        self._tokenizer = Tokenizer(Unigram([(piece, score) for piece, score in pieces], UNKNOWN))

    def rows(self, words: Words) -> tuple[list[int], list[int]]:
        """The pieces between the markers, and for each the number of its word, counted from 1."""
        marked = [f"▁{word[:_LETTERS_READ]}" for word in words]
        cut = self._tokenizer.encode(marked, is_pretokenized=True)
        return [START, *cut.ids, END], [0, *(1 + (number or 0) for number in cut.word_ids), 0]
