"""Cuts words into the pieces that the network has a vector for."""

from collections.abc import Sequence

from voicegame.rules.words import Words

START, END, UNKNOWN = range(3)
_LONGEST = 16
_LETTERS_READ = 40
_UNLIKELY = -30.0


class Spelling:
    def __init__(self, pieces: Sequence[tuple[str, float]]) -> None:
        """Each with its log chance, as in SentencePiece. The first three are the markers."""
        self._pieces = {piece: (row, score) for row, (piece, score) in enumerate(pieces)}

    def rows(self, words: Words) -> tuple[list[int], list[int]]:
        """The pieces between the markers, and for each the number of its word, counted from 1."""
        cut = [(row, number) for number, w in enumerate(words, 1) for row in self._likeliest(w)]
        return [START, *(row for row, _ in cut), END], [0, *(number for _, number in cut), 0]

    def _likeliest(self, word: str) -> list[int]:
        text = f"▁{word[:_LETTERS_READ]}"
        best: list[tuple[float, list[int]]] = [(0, [])]
        for stop in range(1, len(text) + 1):
            ways = [(best[-1][0] + _UNLIKELY, [*best[-1][1], UNKNOWN])]
            for start in range(max(0, stop - _LONGEST), stop):
                if piece := self._pieces.get(text[start:stop]):
                    ways.append((best[start][0] + piece[1], [*best[start][1], piece[0]]))
            best.append(max(ways))
        return best[-1][1]
