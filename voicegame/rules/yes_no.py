"""A game of yes-no: who asks whom, who takes the card, who wins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from voicegame.rules.cards import Card, Level, Pile, shuffled, to_the_bottom

Seat = int

MOST_PLAYERS = 6
CARDS_TO_WIN = 10
SECONDS_TO_ANSWER = {Level.ADULT: 3.0, Level.CHILD: 5.0}
_SOLO_SPEED_UP = 0.05
_FASTEST_PACE = 1.5


class Mode(StrEnum):
    TRAVEL = "travel"
    SOLO = "solo"


@dataclass(frozen=True)
class Player:
    name: str
    level: Level = Level.ADULT


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    mode: Mode = Mode.TRAVEL
    target: int | None = CARDS_TO_WIN
    """The cards that win. A solo run may have no end but a foul."""
    by_the_book: bool = False


@dataclass(frozen=True)
class Game:
    setup: Setup
    first_asker: Seat
    child_pile: Pile
    adult_pile: Pile
    scores: tuple[int, ...]
    round: int = 0


def start(setup: Setup, cards: Sequence[Card], seed: int, heard: Sequence[Card] = ()) -> Game:
    chance = Random(seed)
    return Game(
        setup,
        first_asker=chance.randrange(len(setup.players)),
        child_pile=shuffled(cards, Level.CHILD, heard, chance),
        adult_pile=shuffled(cards, Level.ADULT, heard, chance),
        scores=(0,) * len(setup.players),
    )


def asker(game: Game) -> Seat:
    return (game.first_asker + game.round) % len(game.scores)


def answerer(game: Game) -> Seat:
    """The asker's left neighbour, and one seat further each lap, so that everyone asks everyone."""
    seats = len(game.scores)
    shift = 0 if game.setup.by_the_book else game.round // seats % max(1, seats - 1)
    return (asker(game) + 1 + shift) % seats


def top_card(game: Game) -> Card:
    return (game.child_pile if _level(game) is Level.CHILD else game.adult_pile)[0]


def warnings(game: Game) -> int:
    """How many fouls on this card are only a friendly warning."""
    with_adults = any(player.level is Level.ADULT for player in game.setup.players)
    return int(_level(game) is Level.CHILD and with_adults and not game.setup.by_the_book)


def pace(game: Game) -> float:
    """How much faster than usual the host speaks and the clock runs."""
    if game.setup.mode is not Mode.SOLO:
        return 1.0
    return min(_FASTEST_PACE, round(1 + _SOLO_SPEED_UP * game.round, 2))


def seconds_to_answer(game: Game) -> float:
    return SECONDS_TO_ANSWER[_level(game)] / pace(game)


def end_card(game: Game, fouled: bool) -> Game:
    """A clean card goes to the answerer. After a foul the device has rung for the asker."""
    scores = list(game.scores)
    if not fouled:
        scores[answerer(game)] += 1
    elif game.setup.mode is not Mode.SOLO:
        scores[asker(game)] += 1
    card = top_card(game)
    return replace(
        game,
        scores=tuple(scores),
        round=game.round + 1,
        child_pile=to_the_bottom(game.child_pile, card),
        adult_pile=to_the_bottom(game.adult_pile, card),
    )


def winners(game: Game) -> list[Seat]:
    target = game.setup.target
    return [seat for seat, score in enumerate(game.scores) if target and score >= target]


def is_over(game: Game) -> bool:
    run_broken = game.setup.mode is Mode.SOLO and game.scores[0] < game.round
    return run_broken or bool(winners(game))


def _level(game: Game) -> Level:
    return game.setup.players[answerer(game)].level
