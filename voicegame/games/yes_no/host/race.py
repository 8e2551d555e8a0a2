"""Turns the calls and keys of a bell race into rings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicegame.audio.samples import RATE
from voicegame.games.yes_no.rules.bell import Ring
from voicegame.host.dialogue import Reply
from voicegame.listening.events import Ending, Pressed, Utterance
from voicegame.listening.expectation import RACE_S
from voicegame.locales.language import Language
from voicegame.rules.players import PlayerId, Roster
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

    def __init__(self, roster: Roster, language: Language, nods: bool) -> None:
        self._dings = language.choices["ding"]
        self._seated = roster.seated
        names = {name: p for p in roster.seated for name in (roster[p].animal, roster[p].name)}
        self._players = {split(name): player for name, player in names.items()}
        words = [self._dings[0], *(language.vocabulary.commands["nodded"][:1] if nods else ())]
        self.calls = {
            f"{word} {name}": (player, word != self._dings[0])
            for word in words
            for name, player in names.items()
        }

    def read(self, reply: Reply, may_ring: Sequence[PlayerId]) -> Race:
        began = reply.ending.began if isinstance(reply.ending, Utterance) else 0
        ending, rings = self._run_together(reply.ending)
        nodded = False
        for event in reply.rings:
            if event.at < began:
                continue
            if isinstance(event, Pressed):
                pressed = self._seated[event.seat : event.seat + 1]
                rings += [Ring(player, event.at / RATE, by_key=True) for player in pressed]
            else:
                player, nod = self.calls[event.phrase]
                rings.append(Ring(player, event.at / RATE))
                nodded |= nod and player in may_ring
        return Race(ending, tuple(rings), nodded)

    def _run_together(self, ending: Ending) -> tuple[Ending, list[Ring]]:
        """A ring that follows with no pause is heard as the end of the answer."""
        words, rest = split(ending.text), []
        players: list[PlayerId] = []
        place = 0
        while place < len(words):
            player = self._players.get(words[place + 1 : place + 2])
            if words[place] in self._dings and player is not None:
                players.append(player)
                place += 2
            else:
                rest.append(words[place])
                place += 1
        if not (players and isinstance(ending, Utterance)):
            return ending, []
        first_s = ending.at / RATE - RACE_S - len(players) * _RING_TAKES_S
        rings = [Ring(player, first_s + n * _RING_TAKES_S) for n, player in enumerate(players)]
        # The ring may have drowned the answer.
        understood = ending.understood and bool(rest)
        return replace(
            ending, text=" ".join(rest), understood=understood, sure=ending.sure and understood
        ), rings
