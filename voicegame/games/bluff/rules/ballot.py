"""Reads a vote: a letter, its number, or words from the answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from voicegame.games.bluff.rules.game import LETTERS, Vote
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.games.bluff.rules.wording import plain, words_of
from voicegame.rules.words import Words

_JOKER_AND_LETTER = re.compile(r"^(?:j([a-g1-7])|([a-g1-7])j)$")
_PART_OF_A_COMPOUND = 5
"""Letters that a word must have to count inside a longer one."""


@dataclass(frozen=True)
class Ballot:
    """One language's ways to vote."""

    matcher: Matcher
    numbers: Words
    sounds: Mapping[str, Words]
    """What else is said, or written down by a recogniser, for each letter or its number."""
    jokers: Words
    leads: Words
    """Words that announce a letter or a number."""
    padding: Words
    """Other words around a vote: "I'll take", "please"."""
    last: Words
    same: Words
    corrections: Words
    """What follows one takes the place of what came before."""
    negations: Words
    questions: Words
    """With a letter, these ask to hear its answer again."""
    question_padding: Words

    def read(self, text: str, answers: Sequence[str], keyed: bool = False) -> Vote | None:
        """Only where it is `keyed` in, "jb" is a joker on B: aloud, "ja" is a word."""
        text = _JOKER_AND_LETTER.sub(r"j \1\2", plain(text)) if keyed else text
        rest = [word for word in words_of(text) if word not in self.jokers]
        whole = [list(words_of(answer)) for answer in answers]
        if len(rest) > 1 and rest in whole:  # A bluff "d" must not catch votes for D.
            return Vote(whole.index(rest), self.has_a_joker(text))
        places = (self._place(part, answers) for part in self._last_first(rest, len(answers)))
        found = next((place for place in places if place is not None), None)
        return None if found is None else Vote(found, self.has_a_joker(text))

    def has_a_joker(self, text: str) -> bool:
        return not set(self.jokers).isdisjoint(words_of(text))

    def is_a_correction(self, text: str, answers: Sequence[str], last: int | None) -> bool:
        """Of the `last` vote: "No wait, C", or "Not A, C" if that was A."""
        words = [word for word in words_of(text) if word not in self.padding]
        if not words or plain(text) in answers or not self.read(text, answers):
            return False
        if words[0] in self.negations:
            return last is not None and self._by_name(words[1:2], len(answers)) == last
        return words[0] in self.corrections

    def asks_for(self, text: str, count: int) -> int | None:
        """The answer that they want to hear again: "What was C?"."""
        words = words_of(text)
        rest = [word for word in words if word not in (*self.questions, *self.question_padding)]
        asks = not set(self.questions).isdisjoint(words)
        return self._by_name(rest, count) if asks and rest else None

    def follows(self, text: str) -> bool:
        """Whether it is a vote for what somebody else chose: "Same as Tiger"."""
        words = set(words_of(text))
        return not words.isdisjoint(self.same) and words.isdisjoint(self.negations)

    def _last_first(self, words: list[str], count: int) -> Iterator[list[str]]:
        """The parts between corrections, each without a letter that it rules out."""
        marks = [at for at, word in enumerate(words) if word in self.corrections]
        for start, stop in reversed(list(pairwise([-1, *marks, len(words)]))):
            part = words[start + 1 : stop]
            if (at := next((n for n, w in enumerate(part) if w in self.negations), None)) is None:
                yield part
                continue
            ends = range(at + 2, len(part) + 1)
            end = next(
                (n for n in ends if self._by_name(part[at + 1 : n], count) is not None), None
            )
            yield from (part[:at], part[end:] if end else [])

    def _place(self, rest: list[str], answers: Sequence[str]) -> int | None:
        found = self._by_name(rest, len(answers))
        # "The sea" is no C.
        is_a_thing = (
            len(rest) == 2 and rest[0] in self.matcher.articles and rest[1] not in self.numbers
        )
        if (found is None or is_a_thing) and (named := self._by_words(rest, answers)) is not None:
            found = named
        return found

    def phrases(self, count: int, joker: bool) -> tuple[str, ...]:
        """For a recogniser to choose among, when it has made no sense of a vote."""
        letters, numbers = LETTERS[:count], self.numbers[:count]
        bare = (*letters, *numbers)
        led = [f"{self.leads[0]} {x}" for x in letters] + [f"{self.leads[1]} {x}" for x in numbers]
        return (*bare, *led, *(f"{self.jokers[0]} {way}" for way in bare if joker))

    def _by_name(self, words: list[str], count: int) -> int | None:
        """Only if nothing else was said, since "a" and "one" are also ordinary words."""
        names = {
            name: place
            for place, letter in enumerate(LETTERS)
            for name in (letter.lower(), str(place + 1), self.numbers[place])
        }
        sounds = {s: LETTERS.index(letter) for letter, ways in self.sounds.items() for s in ways}
        names |= dict.fromkeys(self.last, count - 1)
        idle = self.leads + self.padding + self.matcher.articles + self.matcher.small_words
        meant = [word for word in words if word not in idle]
        announced = len(words) == 1 or any(word in self.leads for word in words[-2:-1])
        meant = meant or [w for w in words if w in names or (announced and w in sounds)][-1:]
        if len(meant) == 1 and meant[0] in sounds and meant[0] != words[-1]:
            return None  # "Ah, I think…"
        if not all(word in names or word in sounds for word in meant):
            return None
        places = {(names | sounds)[word] for word in meant}
        if len(places) == 2 and meant[-1] == self.numbers[0]:  # "The second one."
            places.remove(0)
        return places.pop() if len(places) == 1 and max(places) < count else None

    def _by_words(self, words: list[str], answers: Sequence[str]) -> int | None:
        idle = (*self.leads, *self.padding, self.numbers[0])
        said = self.matcher.main_words(" ".join(word for word in words if word not in idle))
        hits = [
            sum(any(self._names(word, known) for known in written) for word in said)
            for written in map(self.matcher.main_words, answers)
        ]
        best = max(hits, default=0)
        # One word in common with a whole sentence is table talk.
        return (
            hits.index(best) if best and hits.count(best) == 1 and 2 * best >= len(said) else None
        )

    def _names(self, said: str, written: str) -> bool:
        shorter, longer = sorted((said, written), key=len)
        in_a_compound = (
            len(shorter) >= _PART_OF_A_COMPOUND and shorter.isalpha() and shorter in longer
        )
        return in_a_compound or self.matcher.same_word(said, written)
