"""Turns the calls and keys of a bell race into rings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from voicegame.audio.samples import RATE
from voicegame.games.yes_no.rules.bell import Ring
from voicegame.host import topics
from voicegame.host.dialogue import Reply
from voicegame.listening.events import Called, Ending, Pressed, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parameters import CLOCK
from voicegame.locales.language import Language
from voicegame.rules.players import PlayerId, Roster
from voicegame.rules.words import Words, split
from voicegame.understanding import mentions

_RING_TAKES_S = 0.6
_LIKE_THE_BELL = 60
"""RapidFuzz's ratio, for the word beside an animal."""


@dataclass(frozen=True)
class Race:
    ending: Ending
    """The answer, without any rings that ran into it."""
    rings: tuple[Ring, ...] = ()
    nodded: bool = False
    nameless_s: float | None = None
    """When a bare "ding" began, in a voice that could not be told."""
    unclear_s: float | None = None
    """When voices began that were not made out, and may have been a ring."""
    late: Called | None = None
    question: str = ""
    """The asker's own."""
    out_of_time: bool = False
    """It is no answer, but a ring for the one before."""


class Bells:
    """What rings at one table: "ding tiger", "ding", and "nodded tiger" where nods count."""

    def __init__(self, roster: Roster, language: Language, nods: bool) -> None:
        self._ding, *_ = self._dings = language.choices["ding"]
        self._alone = language.choices["ding_alone"]
        self._vocabulary = language.vocabulary
        self._roster = roster
        self._names = topics.by_name(roster.playing)
        words = [self._ding, *(language.vocabulary.commands["nodded"][:1] if nods else ())]
        self.calls = {
            f"{word} {way}": (roster.id_of(name), word != self._ding)
            for word in words
            for name, ways in self._names.items()
            for way in ways
        }

    def in_a_race(self, expected: Expectation) -> Expectation:
        rings = (*self.calls, self._ding)
        return replace(
            expected, type=TurnType.RACE, calls=rings[:-1], rings=rings, understands=self._ring_in
        )

    def _ring_in(self, text: str) -> str | None:
        """In its plain form, if it is a ring and nothing else."""
        words = self._vocabulary.meaning(text)
        if words and set(words) <= set(self._alone):
            return self._ding
        found = mentions.find(words, self._names)
        rest = [w for at, w in enumerate(words) if not any(at in m.places for m in found)]
        if len({m.meaning for m in found}) == 1 and rest and all(map(self._is_like_a_ding, rest)):
            return f"{self._ding} {found[0].meaning}"
        if words[:1] == (self._ding,) and self._vocabulary.slip(text):  # "Ding, he said yes!"
            own = [
                m.meaning for m in found if m.places.start == 1 and len(words) > m.places.stop + 2
            ]
            return " ".join([self._ding, *own])
        return None

    def read(self, reply: Reply, may_ring: Sequence[PlayerId]) -> Race:
        began = reply.ending.began if isinstance(reply.ending, Utterance) else 0
        ending, untimed = self._run_together(reply.ending)
        rung: list[tuple[PlayerId | None, float]] = []
        nodded, unclear_s = False, None
        # The second half of a ring comes with the time of the first.
        named = {e.at for e in reply.rings if isinstance(e, Called) and e.phrase in self.calls}
        keys: list[Ring] = []
        for event in (event for event in reply.rings if event.at >= began):
            if isinstance(event, Pressed):
                pressed = self._roster.seated[event.seat : event.seat + 1]
                keys += [Ring(player, event.at / RATE, by_key=True) for player in pressed]
            elif not event.sure:
                unclear_s = event.at / RATE if may_ring else None
            elif event.phrase in self.calls:
                player, nod = self.calls[event.phrase]
                rung.append((player, event.at / RATE))
                nodded |= nod and player in may_ring
            elif event.at not in named:
                known = self._roster.id_of(event.speaker) if event.speaker else None
                rung.append((known, event.at / RATE))
        rung = rung or untimed
        only = may_ring[0] if len(may_ring) == 1 else None
        rung = [(only if player is None else player, at_s) for player, at_s in rung]
        rings = (*(Ring(player, at_s) for player, at_s in rung if player is not None), *keys)
        nameless = (at_s for player, at_s in rung if player is None and may_ring)
        if isinstance(ending, Utterance) and ending.disputed and may_ring and not rings:
            unclear_s = began / RATE
        nameless_s = next(nameless, None)
        return Race(ending, rings, nodded, nameless_s, unclear_s, reply.late, reply.question)

    def _is_like_a_ding(self, word: str) -> bool:
        return word in self._dings or fuzz.ratio(word, self._ding) >= _LIKE_THE_BELL

    def _run_together(self, ending: Ending) -> tuple[Ending, list[tuple[PlayerId | None, float]]]:
        """A ring that follows with no pause is heard as the end of the answer."""
        written = isinstance(ending, Utterance) and ending.written
        rest, players = self._without_rings(
            split(ending.text), self._dings[: 1 if written else None]
        )
        if not (players and isinstance(ending, Utterance)):
            return ending, []
        first_s = ending.at / RATE - CLOCK.race_s - len(players) * _RING_TAKES_S
        rings = [(player, first_s + n * _RING_TAKES_S) for n, player in enumerate(players)]
        # The ring may have drowned the answer.
        understood = ending.understood and bool(rest)
        return replace(
            ending, text=" ".join(rest), understood=understood, sure=ending.sure and understood
        ), rings

    def _without_rings(self, words: Words, dings: Words) -> tuple[list[str], list[PlayerId | None]]:
        players: list[PlayerId | None] = []
        used: set[int] = set()
        for mention in mentions.find(words, self._names):
            if (before := mention.places.start - 1) >= 0 and words[before] in dings:
                players.append(self._roster.id_of(mention.meaning))
                used |= {before, *mention.places}
        # Without an animal it may be part of a clean answer: "Das ist mein Ding."
        bare = next((at for at, word in enumerate(words) if word == self._ding), 0)
        if not players and self._vocabulary.slip(" ".join(words[:bare])):
            players, used = [None], set(range(bare, len(words)))
        return [word for place, word in enumerate(words) if place not in used], players
