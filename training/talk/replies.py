"""Replies: answers with their questions, wishes in their place, and talk that is neither."""

from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import NamedTuple

from training.talk import wordings
from voicegame.games.yes_no.cunning import phrasebook
from voicegame.locales.language import Language
from voicegame.rules.words import split
from voicegame.speaking.questions import rises
from voicegame.understanding.network import ANSWER, NONE, ROAD
from workshop.box import yes_no_cards

_LIKE_A_NOUN = 3
"""Words."""


class Reply(NamedTuple):
    line: str
    meanings: tuple[str, ...]
    """Any of these is right."""
    question: str = ""
    """One that it answers. All else may come after any question."""


def often_short(lines: list[str], chance: Random) -> str:
    """Most of the written wordings are longer than what people say."""
    return min(chance.choices(lines, k=chance.choice([1, 1, 3, 8])), key=lambda s: s.count(" "))


class Replies:
    def __init__(self, spoken: Language, alone: wordings.Wordings, chance: Random) -> None:
        """`alone` is what each wording means when no question is known."""
        sections, book = wordings.written(spoken.code), phrasebook.load(spoken)
        self._chance, self._spoken, self._alone = chance, spoken, alone
        self._asked, answered = (wordings.pairs(sections, name) for name in wordings.PAIRS)
        self._borderline, self._honest = self._asked.pop(ANSWER), answered[ANSWER]
        self._in_turn = [
            cycle(chance.sample(some, len(some))) for some in (self._borderline, self._honest)
        ]
        self._universal = [line.lower() for line in sections["any_question"][ANSWER]]
        self._escapes = [*book.escapes.said, *spoken.demo["clean"]]
        self._nouns = book.phrases.nouns
        self._follow_ups = [text for texts in book.general.values() for text in texts]
        written = {question for question, _ in (*self._borderline, *self._honest)}
        cards = {question for card in yes_no_cards(spoken.code) for question in card.questions}
        self._questions = sorted(written | cards)
        self._closed = [q for q in self._questions if rises(q, spoken.speech.asking)]
        closed, bare = set(self._closed), spoken.vocabulary.bare
        self._things = [
            r for q, r in self._honest if q not in closed and len(split(r)) <= _LIKE_A_NOUN
        ]
        answers = set(map(bare, (*self._universal, *self._escapes)))
        self._wishes = {
            meaning: [line for line in lines if bare(line) not in answers]
            for meaning, lines in alone.items()
            if meaning not in (NONE, "nonsense")
        }
        self._wished = {line: (m,) for m, lines in self._wishes.items() for line in lines}
        self.classes = sorted({*self._wishes, ANSWER, NONE})
        self._kinds = {
            self._a_borderline_answer: 34,
            self._one_out_of_place: 10,
            self._an_honest_answer: 13,
            self._an_escape: 5,
            self._an_answer_to_anything: 3,
            self._a_noun: 8,
            self._a_wish: 31,
            self._a_remark_on_the_road: 7,
            self._a_wish_on_the_subject: 4,
        }

    @property
    def lines(self) -> list[str]:
        pairs = (self._borderline, self._honest, *self._asked.values())
        texts = [text for some in pairs for pair in some for text in pair]
        return [*texts, *self._questions, *self._universal, *self._nouns, *self._follow_ups]

    def draw(self) -> Reply:
        return self._chance.choices([*self._kinds], self._kinds.values())[0]()

    def _question(self, closed: bool) -> str:
        pick = self._chance.choice
        if self._chance.random() > 0.12:
            return pick(self._closed if closed else self._questions)
        thing = pick(pick([self._nouns, self._things]))
        return pick(self._follow_ups).replace("{echo}", thing).replace("{misheard}", thing)

    def _next_of(self, pairs: Iterator[tuple[str, str]]) -> Reply:
        question, line = next(pairs)
        return Reply(line, (ANSWER,), question)

    def _a_borderline_answer(self) -> Reply:
        return self._next_of(self._in_turn[0])

    def _one_out_of_place(self) -> Reply:
        """So that it is the question that makes it an answer, and not the wording."""
        line = often_short(
            [line for _, line in self._chance.sample(self._borderline, 9)], self._chance
        )
        others = tuple(c for c in self.classes if c != ANSWER)
        return Reply(line, self._wished.get(line, others))

    def _an_honest_answer(self) -> Reply:
        return self._next_of(self._in_turn[1])

    def _an_escape(self) -> Reply:
        pick, slips = self._chance.choice, self._spoken.vocabulary.forbidden
        line = pick(pick([self._universal, self._universal, self._escapes, self._escapes, slips]))
        return Reply(line, (ANSWER,), self._question(closed=self._chance.random() < 0.9))

    def _an_answer_to_anything(self) -> Reply:
        """It is no wish, and nobody knows whether it fits."""
        line = self._chance.choice([self._chance.choice(self._honest)[1], *self._some(NONE, 3)])
        return Reply(line, (ANSWER, NONE))

    def _a_noun(self) -> Reply:
        line = self._chance.choice(self._chance.choice([self._nouns, self._things]))
        return Reply(line, (NONE,))

    def _a_wish(self) -> Reply:
        sizes = [len(lines) ** 0.4 for lines in self._wishes.values()]
        (meaning,) = self._chance.choices([*self._wishes], sizes)
        return Reply(often_short(self._wishes[meaning], self._chance), (meaning,))

    def _a_remark_on_the_road(self) -> Reply:
        return Reply(self._chance.choice(self._wishes[ROAD]), (ROAD,))

    def _a_wish_on_the_subject(self) -> Reply:
        known = {meaning: some for meaning, some in self._asked.items() if meaning in self._wishes}
        (meaning,) = self._chance.choices([*known], map(len, known.values()))
        return Reply(self._chance.choice(known[meaning])[1], (meaning,))

    def _some(self, meaning: str, count: int) -> list[str]:
        return self._chance.choices(self._alone[meaning], k=count)
