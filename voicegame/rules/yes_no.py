"""A game of yes-no between the rulings: who asks whom, who may ring, who has won."""

from dataclasses import dataclass, replace
from random import Random

from voicegame.rules.cards import Level
from voicegame.rules.fouls import Answer
from voicegame.rules.setup import DING, Mode, Seat, Setup

SECONDS_TO_ANSWER = {Level.ADULT: 3.0, Level.CHILD: 5.0}
_SOLO_SPEED_UP = 0.05
_FASTEST_PACE = 1.5


@dataclass(frozen=True)
class Round:
    """One card in play. The roles are fixed when it starts."""

    asker: Seat
    answerer: Seat
    ringers: tuple[Seat, ...]
    """Who may still ring, clockwise from the asker."""
    questions: int
    warnings: int
    """How many more fouls are only a friendly warning."""
    answers: tuple[Answer, ...] = ()
    missed: tuple[str, ...] = ()
    """What went unrung and costs the answerer the clean card."""


@dataclass(frozen=True)
class Tally:
    run: int = 0
    """Clean answers in a row."""
    longest_run: int = 0
    slips: tuple[str, ...] = ()


@dataclass(frozen=True)
class Game:
    setup: Setup
    first_asker: Seat
    scores: tuple[int, ...]
    """Cards taken, or spaces from the start."""
    tallies: tuple[Tally, ...]
    cards_played: int = 0
    round: Round | None = None


def start(setup: Setup, seed: int) -> Game:
    seats = len(setup.players)
    return Game(setup, Random(seed).randrange(seats), (0,) * seats, (Tally(),) * seats)


def asker(game: Game) -> Seat:
    return (game.first_asker + game.cards_played) % len(game.scores)


def possible_answerers(game: Game) -> list[Seat]:
    """One seat, or several for the asker to name one of."""
    others = _clockwise(game)[1:] or [0]
    if game.setup.mode is Mode.BOARD:
        return [seat for seat in others if not on_ding(game, seat)][:1] or others
    # Ours: one seat further each lap, so that everyone asks everyone.
    laps = 0 if game.setup.by_the_book else game.cards_played // len(game.scores)
    return [others[laps % len(others)]]


def pile_for(game: Game, answerer: Seat) -> Level:
    forced = game.setup.pile
    return game.setup.players[answerer].level if forced is Level.ANY else forced


def begin_card(game: Game, answerer: Seat, questions: int) -> Game:
    """In a round that was interrupted, the new card takes the old one's place."""
    if game.round:
        return replace(game, round=replace(game.round, questions=questions, answers=(), missed=()))
    levels = [player.level for player in game.setup.players]
    spared = levels[answerer] is Level.CHILD and Level.ADULT in levels
    warnings = int(spared and not game.setup.by_the_book)
    ringers = _ringers(game, answerer)
    return replace(game, round=Round(asker(game), answerer, ringers, questions, warnings))


def on_ding(game: Game, seat: Seat) -> bool:
    space = game.scores[seat]
    return game.setup.board[space : space + 1] == DING


def pace(game: Game) -> float:
    """How much faster than usual the host speaks and the clock runs."""
    if game.setup.mode is not Mode.SOLO:
        return 1.0
    return min(_FASTEST_PACE, 1 + _SOLO_SPEED_UP * game.cards_played)


def seconds_to_answer(game: Game, answerer: Seat) -> float | None:
    player = game.setup.players[answerer]
    return None if player.driver else SECONDS_TO_ANSWER[player.level] / pace(game)


def nods_can_be_called(game: Game) -> bool:
    players = game.setup.players
    return len(players) > 1 and not any(player.driver or player.blind for player in players)


def winners(game: Game) -> list[Seat]:
    target = game.setup.target
    return [seat for seat, score in enumerate(game.scores) if target and score >= target]


def is_over(game: Game) -> bool:
    run_broken = game.setup.mode is Mode.SOLO and game.scores[0] < game.cards_played
    return run_broken or bool(winners(game))


def is_under_way(game: Game) -> bool:
    return not is_over(game) and any(tally != Tally() for tally in game.tallies)


def _ringers(game: Game, answerer: Seat) -> tuple[Seat, ...]:
    others = tuple(seat for seat in _clockwise(game) if seat != answerer)
    if game.setup.mode is not Mode.BOARD:
        return others
    return tuple(seat for seat in others if on_ding(game, seat)) or (asker(game),)


def _clockwise(game: Game) -> list[Seat]:
    seats = len(game.scores)
    return [(asker(game) + step) % seats for step in range(seats)]
