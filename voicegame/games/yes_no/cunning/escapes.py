"""The phrases by which people get round yes and no."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from voicegame.games.yes_no.cunning.grammar import Grammar
from voicegame.rules.words import Vocabulary, Words, holds


@dataclass(frozen=True)
class Escape:
    said: str
    echoed: str
    follow_ups: tuple[str, ...]


class Escapes:
    def __init__(
        self, groups: Iterable[Mapping[str, Any]], grammar: Grammar, vocabulary: Vocabulary
    ) -> None:
        self._grammar, self._vocabulary = grammar, vocabulary
        self._known: dict[Words, Escape] = {}
        for group in groups:
            for entry in group["words"]:
                said, _, echoed = entry.partition(" > ")
                escape = Escape(said, echoed or said, tuple(group["follow_ups"]))
                self._known[vocabulary.meaning(said)] = escape
        self.said = [escape.said for escape in self._known.values()]
        self.words = frozenset(word for words in self._known for word in words)

    def to_take_up(self, text: str) -> Escape | None:
        """One that is the answer or opens it: "maybe I will", but not "never mind"."""
        vocabulary, words = self._vocabulary, next(self._vocabulary.clauses(text), ())
        if not set(vocabulary.meaning(text)[len(words) :]).isdisjoint(self._grammar.negations):
            return None
        for said in (words, tuple(word for word in words if word not in vocabulary.courtesies)):
            for stop in range(len(said), 0, -1):
                if escape := self._known.get(said[:stop]):
                    rest = said[stop:]
                    plain = set(rest).isdisjoint(self._grammar.negations)
                    goes_on = plain and rest and rest[0] in vocabulary.openers
                    if not rest or (goes_on and not self._is_a_sentence(escape)):
                        return escape
                    break
        return None

    def used_in(self, text: str) -> tuple[str, ...]:
        """The longest first. "I am" escapes only as the whole answer, and "of course" anywhere."""
        words = self._vocabulary.meaning(text)
        parts = (words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1))
        found = (
            escape.said
            for part in sorted(parts, key=len, reverse=True)
            if (escape := self._known.get(part))
            and (part == words or not self._is_too_common(escape))
            and holds(text, escape.said)
        )
        return tuple(dict.fromkeys(found))

    def _is_a_sentence(self, escape: Escape) -> bool:
        return not set(self._vocabulary.meaning(escape.said)).isdisjoint(self._grammar.subjects)

    def _is_too_common(self, escape: Escape) -> bool:
        return set(self._vocabulary.meaning(escape.said)) <= self._grammar.function_words
