"""Turns the calls and keys of a bell race into rings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicegame.audio.samples import RATE
from voicegame.host.dialogue import Reply
from voicegame.listening.events import Ending, Pressed, Utterance
from voicegame.listening.expectation import RACE_S
from voicegame.locales.language import Language
from voicegame.rules.bell import Ring
from voicegame.rules.setup import Player, Seat
from voicegame.rules.words import split

_RING_TAKES_S = 0.6


@dataclass(frozen=True)
class Race:
    ending: Ending
    """The answer, without any rings that ran into it."""
    rings: tuple[Ring, ...]
    nodded: bool


class Bells:
    """What rings the bell at one table: "ding tiger", and "nodded tiger" where nods count."""

    def __init__(self, players: Sequence[Player], language: Language, nods: bool) -> None:
        self._dings = language.choices["ding"]
        self._seats: dict[tuple[str, ...], Seat] = {
            split(name): seat for seat, p in enumerate(players) for name in (p.animal, p.name)
        }
        words = [self._dings[0], *(language.vocabulary.commands["nodded"][:1] if nods else ())]
        self.calls: dict[str, tuple[Seat, bool]] = {
            f"{word} {name}": (seat, word != self._dings[0])
            for word in words
            for seat, player in enumerate(players)
            for name in (player.animal, player.name)
        }

    def read(self, reply: Reply, may_ring: Sequence[Seat]) -> Race:
        began = reply.ending.began if isinstance(reply.ending, Utterance) else 0
        ending, rings = self._run_together(reply.ending)
        nodded = False
        for event in reply.rings:
            if event.at < began:
                continue
            if isinstance(event, Pressed):
                rings.append(Ring(event.seat, event.at / RATE, by_key=True))
            else:
                seat, nod = self.calls[event.phrase]
                rings.append(Ring(seat, event.at / RATE))
                nodded |= nod and seat in may_ring
        seats = set(self._seats.values())
        return Race(ending, tuple(ring for ring in rings if ring.seat in seats), nodded)

    def _run_together(self, ending: Ending) -> tuple[Ending, list[Ring]]:
        """A ring that follows with no pause is heard as the end of the answer."""
        words, rest = split(ending.text), []
        seats: list[Seat] = []
        place = 0
        while place < len(words):
            seat = self._seats.get(words[place + 1 : place + 2])
            if words[place] in self._dings and seat is not None:
                seats.append(seat)
                place += 2
            else:
                rest.append(words[place])
                place += 1
        if not (seats and isinstance(ending, Utterance)):
            return ending, []
        first_s = ending.at / RATE - RACE_S - len(seats) * _RING_TAKES_S
        rings = [Ring(seat, first_s + n * _RING_TAKES_S) for n, seat in enumerate(seats)]
        # The ring may have drowned the answer.
        understood = ending.understood and bool(rest)
        return replace(
            ending, text=" ".join(rest), understood=understood, sure=ending.sure and understood
        ), rings
