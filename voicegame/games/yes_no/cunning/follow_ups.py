"""When to take an answer up, with which trap, and in which words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from voicegame.games.yes_no.cunning import templates
from voicegame.games.yes_no.cunning.grammar import Phrase
from voicegame.games.yes_no.cunning.habits import Habits
from voicegame.games.yes_no.cunning.nouns import NUMBER, Noun
from voicegame.games.yes_no.cunning.phrasebook import Phrasebook
from voicegame.games.yes_no.rules.cards import Prompt, Trap
from voicegame.games.yes_no.rules.pressure import Pressure
from voicegame.locales.impersonal import Impersonal
from voicegame.rules.words import holds

_OWED_FOR_A_PHRASE, _OWED_FOR_AN_ESCAPE, _OWED_FOR_ANY = -1.0, 1.2, 2.2
"""Each question adds the follow-ups' share to what is owed, and each follow-up pays 1 off."""
_MOST_OWED = 3
_USUAL_WEIGHT = {Trap.ECHO: 8, Trap.MISHEAR: 2.5, Trap.CALLBACK: 3, Trap.DOUBT: 0.6}
_ECHOES_FOR_ANOTHER_TRAP = 4
_PATIENCE = 0.13
"""Of an echo, for each question. Else a player who gives nothing to echo would be left in peace."""
_RESTING = 40
"""Questions before a wording may come again."""
_CALLED_BACK = slice(-6, -2)


@dataclass(frozen=True)
class _Offer:
    trap: Trap
    template: str
    text: str
    noun: Noun | None = None


class FollowUps:
    """For one evening."""

    def __init__(self, book: Phrasebook, seed: int) -> None:
        self._book, self._chance = book, Random(seed)
        self._owed, self._questions = _OWED_FOR_AN_ESCAPE, 0
        self._last_asked: dict[str, int] = {}
        self._echoes_ahead = 0.0
        self._taken_up: set[Noun | Trap | None] = set()
        """On this card."""

    def new_card(self) -> None:
        self._taken_up.clear()

    def count_a_question(self, habits: Habits, share: float) -> None:
        """Whoever seldom slips gets a few more."""
        self._questions += 1
        share *= min(1.1, max(0.8, 1.2 - 0.2 * habits.slips))
        self._echoes_ahead = min(_ECHOES_FOR_ANOTHER_TRAP, self._echoes_ahead + _PATIENCE)
        self._owed = min(_MOST_OWED, self._owed + share)

    def choose(
        self,
        asked: Prompt,
        answers: Sequence[str],
        habits: Habits,
        pressure: Pressure,
        hot: Sequence[str],
        favourite: Trap | None = None,
    ) -> Prompt | None:
        """For the last of this card's `answers`. One that was not made out is empty."""
        offers: dict[Trap, _Offer] = {}
        for pool in self._pools(asked, answers):
            fit = [offer for offer in pool if self._may_be_said(offer, hot)]
            self._chance.shuffle(fit)
            if best := min(fit, key=lambda o: self._last_asked.get(o.template, 0), default=None):
                offers.setdefault(best.trap, best)
        if not offers:
            return None
        # The leader gets what has worked on them, and whoever trails what has not.
        sharpness = 2 * pressure if pressure else 1
        weights = [_USUAL_WEIGHT[t] * habits.weakness_for(t) ** sharpness for t in offers]
        (offer,) = self._chance.choices([*offers.values()], weights)
        if favourite:
            offer = offers.get(favourite, offer)
        elif offer.trap is not Trap.ECHO and self._echoes_ahead < 0:
            if Trap.ECHO not in offers:
                return None
            offer = offers[Trap.ECHO]
        echoes = 1 if offer.trap is Trap.ECHO else -_ECHOES_FOR_ANOTHER_TRAP
        self._echoes_ahead += 0 if favourite else echoes
        self._owed -= 1
        self._last_asked[offer.template] = self._questions
        self._taken_up |= {offer.noun, offer.trap}
        return Prompt(offer.text, trap=offer.trap)

    def _pools(self, asked: Prompt, answers: Sequence[str]) -> Iterator[list[_Offer]]:
        """Of two for the same trap, the first is the better."""
        book, general = self._book, self._book.general
        phrases = self._fresh(answers[-1]) if self._owed >= _OWED_FOR_A_PHRASE else []
        for phrase in phrases:
            own = [f.text for f in asked.follow_ups if phrase.noun.kind in f.kinds]
            yield self._offers(Trap.ECHO, own, phrase)
        for phrase in phrases[:1]:
            witty = book.by_kind.get(phrase.noun.kind, ())
            for texts in self._chance.sample([witty, general[Trap.ECHO]], 2):
                yield self._offers(Trap.ECHO, texts, phrase)
            yield self._offers(Trap.MISHEAR, general[Trap.MISHEAR], phrase)
        if self._owed >= _OWED_FOR_AN_ESCAPE and (escape := book.escapes.to_take_up(answers[-1])):
            texts = escape.follow_ups
            yield [_Offer(Trap.ECHO, t, templates.with_words(t, escape.echoed)) for t in texts]
        if self._owed >= _OWED_FOR_ANY or phrases:
            for phrase in (
                p for text in answers[_CALLED_BACK] for p in book.phrases.find(text)[:1]
            ):
                if phrase.noun.kind != NUMBER and Trap.CALLBACK not in self._taken_up:
                    yield self._offers(Trap.CALLBACK, general[Trap.CALLBACK], phrase)
            if answers[-1]:
                yield [_Offer(Trap.DOUBT, text, Impersonal(text)) for text in general[Trap.DOUBT]]

    def _fresh(self, answer: str) -> list[Phrase]:
        return [p for p in self._book.phrases.find(answer) if p.noun not in self._taken_up]

    def _offers(self, trap: Trap, texts: Sequence[str], phrase: Phrase) -> list[_Offer]:
        return [
            _Offer(_trap_of(text, trap), text, said, phrase.noun)
            for text in texts
            if (said := templates.with_a_phrase(text, phrase, self._book.grammar))
        ]

    def _may_be_said(self, offer: _Offer, hot: Sequence[str]) -> bool:
        rested = self._questions - self._last_asked.get(offer.template, -_RESTING) >= _RESTING
        is_hot = any(holds(offer.text, phrase) for phrase in hot)
        return rested and not (self._book.vocabulary.slip(offer.text) or is_hot)


def _trap_of(template: str, usual: Trap) -> Trap:
    mishears = usual is Trap.ECHO and templates.MISHEARD in templates.slots(template)
    return Trap.MISHEAR if mishears else usual
