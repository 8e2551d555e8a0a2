"""Finds the noun phrases of an answer, and mends the endings that a recogniser got wrong."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from voicegame.games.yes_no.cunning.grammar import Grammar, Phrase
from voicegame.games.yes_no.cunning.nouns import NUMBER, Noun
from voicegame.rules.words import Vocabulary, Words

_LONGEST_NOUN = 3
"""Words."""
_MOST_ADJECTIVES = 2
"""They are passed over and never repeated, since harmless words can make a rude pair."""
_AROUND_A_NUMBER = 3
_OWNER = re.compile(r"(\w+)['\u2019]s\b")


class PhraseFinder:
    def __init__(
        self,
        grammar: Grammar,
        vocabulary: Vocabulary,
        nouns: Iterable[Noun],
        numbers: Mapping[str, str],
    ) -> None:
        """`numbers` gives the word for each that is written in digits."""
        self._grammar, self._vocabulary, self._numbers = grammar, vocabulary, numbers
        self._readings: dict[Words, list[Phrase]] = defaultdict(list)
        for noun in nouns:
            forms: dict[str, list[Phrase]] = defaultdict(list)
            for plural in (False, True):
                for case in grammar.cases:
                    forms[grammar.noun_form(noun, plural, case)].append(Phrase(noun, plural, case))
            for form in filter(None, forms):
                self._readings[vocabulary.meaning(form)] += forms[form]
        self.nouns = [" ".join(words) for words in self._readings]
        self.determiners = {
            form: name
            for name, genders in grammar.determiners.items()
            for forms in genders.values()
            for form in forms.split()
        }

    def find(self, text: str) -> list[Phrase]:
        """The best to take up comes first: a whole phrase before a bare word, then the later."""
        owners = {word for o in _OWNER.findall(text) for word in self._vocabulary.meaning(o)}
        found = [p for words in self._clauses(text) for p in self._in_a_clause(words, owners)]
        found.reverse()
        return sorted(found, key=lambda phrase: phrase.is_bare and not phrase.preposition)

    def _clauses(self, text: str) -> Iterator[Words]:
        long, digits = self._grammar.contractions, self._numbers
        for clause in self._vocabulary.clauses(text):
            if set(clause).isdisjoint(self._grammar.negations):
                yield tuple(" ".join(long.get(w) or digits.get(w, w) for w in clause).split())

    def _in_a_clause(self, words: Words, owners: set[str]) -> Iterator[Phrase]:
        spans: list[range] = []
        while (start := spans[-1].stop if spans else 0) < len(words):
            stops = range(min(start + _LONGEST_NOUN, len(words)), start, -1)
            spans.append(range(start, next((n for n in stops if self._at(words, start, n)), 0)))
            spans[-1] = spans[-1] or range(start, start + 1)
        nouns = [span for span in spans if self._at(words, span.start, span.stop)]
        starts = {span.start for span in nouns}
        for span in (span for span in nouns if span.stop not in starts):  # "Chicken soup" is soup.
            whole = words[span.stop - 1] not in owners and not self._is_a_part(words, span)
            if whole and (phrase := self._phrase(words, span)):
                yield phrase

    def _is_a_part(self, words: Words, span: range) -> bool:
        """Of "X of Y", only Y may stand for the whole, and only if X is a portion of it."""
        start, _ = self._opening(words, span.start)
        return self._links(words, span.stop) or any(
            self._links(words, at) and words[at - 1] not in self._grammar.portions
            for at in (start - 1, start)
        )

    def _links(self, words: Words, at: int) -> bool:
        grammar = self._grammar
        if not 0 < at < len(words) - 1 or words[at] not in grammar.links:
            return False
        if words[at + 1] in grammar.not_linked or words[at - 1] in grammar.function_words:
            return False
        return bool(self._at(words, at - 1, at) or self._opening(words, at - 1)[1])

    def _at(self, words: Words, start: int, stop: int) -> list[Phrase]:
        return self._readings.get(words[start:stop], [])

    def _phrase(self, words: Words, span: range) -> Phrase | None:
        grammar, readings = self._grammar, self._at(words, span.start, span.stop)
        start, opener = self._opening(words, span.start)
        before = words[start - 1] if start else ""
        preposition = before if before in grammar.prepositions else ""
        determiner = self.determiners.get(opener, "")
        numeral = "" if determiner else opener
        if numeral and not (readings := [reading for reading in readings if reading.plural]):
            return None
        # What stands first answers the question, and is in the case that the question asked for.
        free = grammar.cases[: None if opener and not start else 2 if determiner else 1]
        cases = grammar.prepositions[preposition].split() if preposition else free
        whole = [
            replace(reading, determiner=determiner, numeral=numeral, preposition=preposition)
            for reading in readings
        ]
        agreeing = [p for p in whole if determiner and grammar.determiner_form(p) == opener]
        phrase = min(
            agreeing or whole,
            key=lambda p: (p.case not in cases, p.plural == bool(determiner or p.noun.mass)),
        )
        if phrase.case not in cases or (determiner and not agreeing):
            phrase = replace(phrase, case=cases[0])
        if not self._is_meant(phrase, before, words, span):
            return None
        noun = phrase.noun
        maybe_a_dish = noun.kind == "animal" and noun.mass and phrase.is_bare and not phrase.plural
        only_echoed = maybe_a_dish or before in grammar.likening or grammar.is_the_hosts(phrase)
        return replace(phrase, only_echoed=only_echoed)

    def _opening(self, words: Words, at: int) -> tuple[int, str]:
        """Where the phrase begins, and its determiner or numeral."""
        portions = self._grammar.portions
        for start in range(at - 1, max(at - 2 - _MOST_ADJECTIVES, -1), -1):
            if words[start] in self.determiners:
                return start, words[start]
            for first in range(max(start - 1, 0), start + 1):
                if (found := self._at(words, first, start + 1)) and found[0].noun.kind == NUMBER:
                    return first, found[0].noun.singular
            if words[start] in self._grammar.function_words or words[start] in portions:
                break
        return at, ""

    def _is_meant(self, phrase: Phrase, before: str, words: Words, span: range) -> bool:
        """As a noun, and not as a verb or as part of an idiom."""
        grammar, noun, last = self._grammar, phrase.noun, span.stop == len(words)
        if noun.kind == NUMBER:
            alone = len(words) == len(span)
            near = len(words) <= _AROUND_A_NUMBER and noun.singular != grammar.one and last
            return phrase.is_bare and (alone or near) and set(words).isdisjoint(grammar.clock_words)
        if noun.kind == "time" and phrase.plural and phrase.is_bare and not phrase.preposition:
            return len(words) == len(span)  # "Five more minutes".
        describes = not last and words[span.stop] not in grammar.function_words
        if describes and (phrase.is_bare or noun.is_a_name) and not phrase.plural:
            return False  # "Red wine", "hay fever".
        if describes and words[span.stop - 1] in grammar.portions:
            return False  # "Ein Glas saure Gurken".
        if noun.is_a_name:
            governed = noun.kind == "colour" and phrase.preposition
            return phrase.is_bare and not governed and before not in grammar.subjects
        if not phrase.is_bare:
            return noun.kind != "time" or bool(phrase.numeral or phrase.preposition)
        if before in (*grammar.subjects, *grammar.before_a_verb):
            return False
        return phrase.plural or noun.mass or len(words) == len(span) + bool(phrase.preposition)
