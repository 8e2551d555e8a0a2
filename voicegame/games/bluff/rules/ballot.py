"""Reads a vote: a letter, its number, or words from the answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from voicegame.games.bluff.rules.game import LETTERS, Vote
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.games.bluff.rules.wording import plain, words_of
from voicegame.rules.words import Words

_JOKER_AND_LETTER = re.compile(r"^(?:j([a-g1-7])|([a-g1-7])j)$")
_PART_OF_A_COMPOUND = 5
"""Letters that a word must have to count inside a longer one."""
_MOST_OTHER_WORDS = 3
"""In a vote that follows a player's, with their name."""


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
    like: Words
    """These follow a vote only together with a person: "I'm with Tiger"."""
    people: Words
    """What players are called besides their names."""
    corrections: Words
    """What follows one takes the place of what came before."""
    changes: Words
    """Corrections that may stand anywhere in the sentence."""
    conclusions: Words
    """What follows one is the speaker's own choice: "so"."""
    reasons: Words
    """What follows one is no choice: "because"."""
    negations: Words
    alternatives: Words
    idioms: Mapping[str, str]
    """Phrases, and the plainer words that they are read as."""
    questions: Words
    """With a letter, these ask to hear its answer again."""
    question_padding: Words

    def read(self, text: str, answers: Sequence[str], keyed: bool = False) -> Vote | None:
        """Only where it is `keyed` in, "jb" is a joker on B: aloud, "ja" is a word."""
        text = _JOKER_AND_LETTER.sub(r"j \1\2", plain(text)) if keyed else text
        said = [word for word in words_of(text) if word not in self.jokers]
        rest = [word for word in self._plainly(text) if word not in self.jokers]
        places = (self._choice(clause, answers) for clause in reversed(self._clauses(rest)))
        found = self._quoted(said, answers)
        if found is None:
            found = next((place for place in places if place is not None), None)
        return None if found is None else Vote(found, self.has_a_joker(text))

    def has_a_joker(self, text: str) -> bool:
        return not set(self.jokers).isdisjoint(self._plainly(text))

    def is_a_correction(self, text: str, answers: Sequence[str], last: int | None) -> bool:
        """Of the `last` vote: "No wait, C", "Change mine to C", or "Not A, C" if that was A."""
        said = self._plainly(text)
        words = [word for word in said if word not in self.padding]
        if not words or not self.read(text, answers):
            return False
        if self._quoted([*words_of(text)], answers) is not None:
            return False
        if not set(self.changes).isdisjoint(words):
            return True
        if words[0] in self.negations and set(self.conclusions).isdisjoint(said):
            return self._first_named(words[1:], answers) == (last, 1)
        return words[0] in self.corrections

    def asks_for(self, text: str, count: int) -> int | None:
        """The answer that they want to hear again: "What was C?"."""
        words = words_of(text)
        rest = [word for word in words if word not in (*self.questions, *self.question_padding)]
        asks = not set(self.questions).isdisjoint(words)
        return self._by_name(rest, count) if asks and rest else None

    def follows(self, text: str, named: bool) -> bool:
        """Whether it is a vote for what somebody else chose: "Same as Tiger", "Me too"."""
        said = self._plainly(text)
        words, links = set(said), {*self.same, *self.like}
        if words.isdisjoint(links) or not words.isdisjoint(self.negations):
            return False
        known = (*self.people, *self._idle, *self.jokers, *self._breaks, *self.questions)
        others = words - {*links, *known}
        if named:
            return len(others) <= _MOST_OTHER_WORDS
        if others:  # It may be a name that the host does not know.
            return said[0] in self.same and others == {said[-1]} and len(said) == 3
        return not words.isdisjoint((*self.same, *self.people))

    @cached_property
    def _idle(self) -> Words:
        return self.leads + self.padding + self.matcher.articles + self.matcher.small_words

    @cached_property
    def _breaks(self) -> Words:
        return self.corrections + self.changes + self.conclusions + self.reasons

    @cached_property
    def _idiom(self) -> re.Pattern[str]:
        ways = "|".join(map(re.escape, sorted(self.idioms, key=len, reverse=True)))
        return re.compile(rf"(?<!\S)(?:{ways})(?!\S)")

    def _plainly(self, text: str) -> list[str]:
        return self._idiom.sub(lambda way: self.idioms[way[0]], " ".join(words_of(text))).split()

    def _quoted(self, words: list[str], answers: Sequence[str]) -> int | None:
        """An answer's own words go before all else that they could mean: "3", "it can't fly"."""
        whole = [list(words_of(answer)) for answer in answers]
        if len(words) > 1 and words in whole:  # A bluff "d" must not catch votes for D.
            return whole.index(words)
        meant = [word for word in words if word in self.leads or word not in self._idle]
        if len(meant) > 1:
            fits = [set(meant) <= set(written) for written in whole]
        elif meant and (meant[0].isdigit() or meant[0] in self.numbers):
            fits = [self.matcher.same_amount(meant[0], answer, "") for answer in answers]
        else:
            return None
        return fits.index(True) if fits.count(True) == 1 else None

    def _clauses(self, words: list[str]) -> list[list[str]]:
        """Without those that give a reason."""
        clauses: list[list[str]] = [[]]
        is_a_reason = False
        for word in words:
            if word in self._breaks:
                clauses.append([])
                is_a_reason = word in self.reasons
            elif not is_a_reason:
                clauses[-1].append(word)
        return clauses

    def _choice(self, words: list[str], answers: Sequence[str]) -> int | None:
        """What a clause names without ruling it out."""
        at = next((at for at, word in enumerate(words) if word in self.negations), None)
        if at is None or self._quoted(words, answers) is not None:
            return self._place(words, answers)
        before, after = self._place(words[:at], answers), words[at + 1 :]
        if (denied := self._first_named(after, answers)) is None:
            return None
        place, end = denied
        if before is not None:  # "C, not A" is clear, but "A can't be it, C" is not.
            return before if set(after[: end - 1]) <= set(self.matcher.articles) else None
        own = set(words_of(answers[place])) - set(self._idle)
        rest = [word for word in after[end:] if word not in own]
        if rest and rest[0] in self.alternatives:
            rest[0] = words[at]
        found = self._choice(rest, answers)
        return None if found == place else found

    def _first_named(self, words: list[str], answers: Sequence[str]) -> tuple[int, int] | None:
        """Its place, and after how many words it is known."""
        for end, word in enumerate(words, 1):
            if word in self.matcher.articles:  # "A ladder" is no A.
                if self._by_words(words[end : end + 1], answers) is not None:
                    continue
            elif word in self._idle:
                continue
            if (place := self._place([word], answers)) is not None:
                return place, end
        return None

    def _place(self, rest: list[str], answers: Sequence[str]) -> int | None:
        if (quoted := self._quoted(rest, answers)) is not None:
            return quoted
        found = self._by_name(rest, len(answers))
        # "The sea" is no C.
        counting = (*self.numbers, *self.matcher.amounts.numbers)
        is_a_thing = len(rest) == 2 and rest[0] in self.matcher.articles and rest[1] not in counting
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
        meant = [word for word in words if word not in self._idle]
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
