"""Reads an answer as words, by one language's word lists."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

Words = tuple[str, ...]

_APOSTROPHES = str.maketrans("’‘ʼ´`", "'''''")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_CLAUSE_END = re.compile(r"[,.;:!?…–—]| - ")
_HYPHENATED = re.compile(r"\b\w{1,20}[-‐‑]\w{1,20}")
_RUN = re.compile(r"(.)\1*")


def split(text: str) -> Words:
    # lower(), because casefold() would turn ß into ss.
    plain = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).lower()
    return tuple(_WORD.findall(plain))


def holds(text: str, phrase: str) -> bool:
    """Word for word, so "I don't" does not hold "I do"."""
    words, wanted = split(text), split(phrase)
    return any(words[at : at + len(wanted)] == wanted for at in range(len(words)) if wanted)


def drawn_out(words: Iterable[str]) -> re.Pattern[str]:
    """Matches each word with any of its letters held: "nooo", but not "jan" for "ja"."""
    shapes = (
        "".join(f"{re.escape(run[1])}{{{len(run[0])},}}" for run in _RUN.finditer(word))
        for word in words
    )
    return re.compile("|".join(shapes))


@dataclass(frozen=True)
class Vocabulary:
    forbidden: Words
    """A table's own may be phrases."""
    spellings: Mapping[str, str]
    """Other ways to write a forbidden word."""
    lookalikes: Words
    """Real words that look like a forbidden word drawn out."""
    ambiguous: Words
    """Spellings that are also other words: "see ya", "ne Banane"."""
    openers: Words
    """Words that begin a sentence, so that an ambiguous word before one stands on its own."""
    fillers: Words
    hums: tuple[str, ...]
    refusals: tuple[str, ...]
    courtesies: Words
    """Words around a refusal that change nothing: "sorry, I pass"."""
    contractions: Mapping[str, str]
    commands: Mapping[str, tuple[str, ...]]
    strict: Words
    """The forbidden words that the rulebook names."""
    lead_ins: tuple[str, ...] = ()
    """What people say while they think: "well", "let me see"."""
    dangling: Words = ()
    """Words that end no sentence."""

    def adjusted(self, strict: bool, extra: Iterable[str]) -> "Vocabulary":
        own = (" ".join(split(phrase)) for phrase in extra)
        words = (*(self.strict if strict else self.forbidden), *filter(None, own))
        spellings = {way: word for way, word in self.spellings.items() if word in words}
        lookalikes = tuple(word for word in self.lookalikes if word not in words)
        ambiguous = tuple(word for word in self.ambiguous if word not in words)
        return replace(
            self, forbidden=words, spellings=spellings, lookalikes=lookalikes, ambiguous=ambiguous
        )

    def slip(self, text: str) -> str | None:
        """The forbidden word in an answer, if it has one."""
        whole = _HYPHENATED.sub(self._as_one_word, text)
        plain = next(filter(None, map(self.forbidden_word, split(whole))), None)
        return plain or self._on_its_own(text) or self.forbidden_phrase(text)

    def forbidden_phrase(self, text: str) -> str | None:
        """One of several words, also with a filler between them, contracted or written as one."""
        if not self._phrases:
            return None
        ways = [" ".join(words) for words in (split(text), self.meaning(text))]
        return next((name for shape, name in self._phrases if any(map(shape.search, ways))), None)

    def forbidden_word(self, word: str) -> str | None:
        """The forbidden word that this one is in any company, however drawn out or doubled."""
        if word in self.lookalikes or word in self.ambiguous:
            return None
        stem = word.removesuffix("'s")
        return next((name for shape, name in self._shapes if shape.fullmatch(stem)), None)

    def _as_one_word(self, parts: re.Match[str]) -> str:
        """Where that is a lookalike: "Jo-Jo"."""
        joined = "".join(split(parts[0]))
        return joined if joined in self.lookalikes else parts[0]

    def _on_its_own(self, text: str) -> str | None:
        """An ambiguous word stands for yes or no if it comes first, and no phrase goes on."""
        clauses = (self.bare(clause) for clause in _CLAUSE_END.split(text))
        first, *rest = next(filter(None, clauses), ("",))
        goes_on = rest and rest[0] not in (first, *self.openers)
        return self.spellings.get(first) if first in self.ambiguous and not goes_on else None

    def meaning(self, text: str) -> Words:
        """The words that tell one answer from another: no fillers, no contractions."""
        words = (word for word in split(text) if not self._filler.fullmatch(word))
        return tuple(part for word in words for part in self._in_full(word).split())

    def without_fillers(self, text: str) -> str:
        """As it would have been written. A lone letter stays: "m" is also a unit."""
        return " ".join(w for w in text.split() if self.meaning(w) or len("".join(split(w))) < 2)

    def clauses(self, text: str) -> Iterator[Words]:
        return filter(None, map(self.meaning, _CLAUSE_END.split(text)))

    def is_hum(self, text: str) -> bool:
        words = list(split(text))
        while words:
            if self._hum.fullmatch("".join(words)):
                return True
            if not self._filler.fullmatch(words.pop(0)):
                break
        return False

    def is_unfinished(self, text: str) -> bool:
        """Whether it sounds as if more were to come. A hum may be a "hmm" that was misread."""
        if not (words := split(text)):
            return False
        trails_off = words[-1] in self.dangling or self._filler.fullmatch(words[-1])
        leads_in = self._lead_in.fullmatch("".join(self.meaning(text)))
        return bool(trails_off or leads_in) or self.is_hum(text)

    def is_refusal(self, text: str) -> bool:
        return self.bare(text) in self._refusals

    def command(self, text: str) -> str | None:
        return self._commands.get(self.bare(text) or split(text))

    def bare(self, text: str) -> Words:
        """Without courtesies too, and said once."""
        words = [word for word in self.meaning(text) if word not in self.courtesies]
        half = len(words) // 2
        return tuple(words[:half] if words[:half] == words[half:] else words)

    def _in_full(self, word: str) -> str:
        if word in self.contractions:
            return self.contractions[word]
        if not word.endswith(self._endings):
            return word
        ending = next(filter(word.endswith, self._endings))
        return f"{word.removesuffix(ending)} {self.contractions[f'-{ending}']}"

    @cached_property
    def _endings(self) -> Words:
        return tuple(key[1:] for key in self.contractions if key.startswith("-"))

    @cached_property
    def _shapes(self) -> list[tuple[re.Pattern[str], str]]:
        names = {word: word for word in self.forbidden} | dict(self.spellings)
        return [
            (re.compile(f"(?:{drawn_out([written]).pattern}){{1,8}}"), name)
            for written, name in names.items()
        ]

    @cached_property
    def _phrases(self) -> list[tuple[re.Pattern[str], str]]:
        def shape(phrase: str) -> re.Pattern[str]:
            ways = (phrase.split(), " ".join(map(self._in_full, phrase.split())).split())
            either = "|".join(" ?".join(drawn_out([w]).pattern for w in words) for words in ways)
            return re.compile(rf"(?<!\S)(?:{either})(?!\S)")

        return [(shape(phrase), phrase) for phrase in self.forbidden if " " in phrase]

    @cached_property
    def _filler(self) -> re.Pattern[str]:
        return drawn_out(self.fillers)

    @cached_property
    def _lead_in(self) -> re.Pattern[str]:
        """One of several words comes last, or "I think so" would be two of them."""
        ways = [self.meaning(lead_in) for lead_in in self.lead_ins]
        lone = drawn_out(words[0] for words in ways if len(words) == 1)
        return re.compile(f"(?:{lone.pattern}){{0,3}}(?:{drawn_out(map(''.join, ways)).pattern})")

    @cached_property
    def _hum(self) -> re.Pattern[str]:
        shapes = drawn_out("".join(split(hum)) for hum in self.hums)
        return re.compile(f"(?:{shapes.pattern}){{1,2}}")

    @cached_property
    def _refusals(self) -> set[Words]:
        return {self.bare(refusal) for refusal in self.refusals}

    @cached_property
    def _commands(self) -> dict[Words, str]:
        return {
            self.bare(way) or split(way): name
            for name, ways in self.commands.items()
            for way in ways
        }
