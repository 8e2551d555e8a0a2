"""Ours: twenty askers, each with a hardship, for one player who has three lives a sitting."""

from dataclasses import dataclass, replace

from voicegame.games.yes_no.rules.cards import Prompt, Trap
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.pressure import FOLLOW_UPS, Pressure
from voicegame.games.yes_no.rules.setup import Mode

_NOSY = 0.6
"""The follow-ups' share of the questions, for an asker with a favourite trap."""


@dataclass(frozen=True)
class Asker:
    key: str
    bans: tuple[str, ...] = ()
    """Kinds of words, which each language lists."""
    once: bool = False
    """No answer may come twice."""
    hurry: Pressure = Pressure.NONE
    trap: Trap | None = None


ASKERS = (
    Asker("granny", ("thanks",)),
    Asker("parrot", trap=Trap.ECHO),
    Asker("zebra", ("colours",)),
    Asker("robot", once=True),
    Asker("pirate", ("maybe",)),
    Asker("auctioneer", hurry=Pressure.PRESSED),
    Asker("ghost", trap=Trap.MISHEAR),
    Asker("queen", ("i",)),
    Asker("fox", ("sure",)),
    Asker("detective", once=True, trap=Trap.CALLBACK),
    Asker("witch", ("not",)),
    Asker("reporter", hurry=Pressure.PRESSED, trap=Trap.DOUBT),
    Asker("painter", ("colours", "maybe")),
    Asker("giant", ("sure",), once=True),
    Asker("mouse", hurry=Pressure.HARD),
    Asker("vampire", ("i",), trap=Trap.MISHEAR),
    Asker("owl", ("not",), trap=Trap.CALLBACK),
    Asker("alien", ("colours",), once=True, hurry=Pressure.PRESSED),
    Asker("judge", ("maybe", "sure"), trap=Trap.DOUBT),
    Asker("dragon", ("i",), once=True, hurry=Pressure.HARD),
)


def to_the_top(climbed: int) -> int:
    """Whoever has reached it begins again."""
    return len(ASKERS) - climbed % len(ASKERS)


def rung(game: Game) -> int:
    """Counted from one. The top is one beyond the last asker."""
    assert game.setup.target
    return len(ASKERS) + 1 - game.setup.target + game.scores[game.asker]


def asker(game: Game) -> Asker | None:
    on_it = game.setup.mode is Mode.LADDER
    return ASKERS[min(rung(game), len(ASKERS)) - 1] if on_it else None


def follow_up_share(game: Game) -> float:
    assert game.round
    return _NOSY if (one := asker(game)) and one.trap else FOLLOW_UPS[game.round.pressure]


def with_the_hardship(game: Game, banned: tuple[str, ...], own: list[str]) -> Game:
    """The asker's `own` questions take the place of the card's last spare ones."""
    card, one = game.round, asker(game)
    assert card and one
    spare = [place for place, prompt in enumerate(card.script) if prompt.spare]
    swapped = dict(zip(spare[::-2][: 1 if one.trap else 2], map(Prompt, own), strict=False))
    script = tuple(swapped.get(place, prompt) for place, prompt in enumerate(card.script))
    card = replace(card, script=script, pressure=one.hurry)
    return replace(game, round=replace(card, banned=banned, once=one.once))
