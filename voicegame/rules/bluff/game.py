"""A game of bluff between the moves: who is chef, who still has to write or vote, who has won."""

from dataclasses import dataclass, replace
from random import Random

from voicegame.rules.bluff.board import Board, Space
from voicegame.rules.bluff.cards import Card, Kind, Question
from voicegame.rules.setup import Player, Seat

JOKERS = 3
FEWEST_WITH_AN_IDLE_CHEF = 3
LETTERS = "ABCDEFG"


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    board: Board
    aloud: bool = False
    """Nobody writes: all vote aloud among the truth and the house lies."""
    everyone_plays: bool = False
    jokers: bool = True
    by_the_book: bool = False
    car: bool = False


@dataclass(frozen=True)
class Answer:
    text: str
    authors: tuple[Seat, ...] = ()
    true: bool = False


@dataclass(frozen=True)
class Vote:
    answer: int | None
    """None from a player who did not vote."""
    joker: bool = False


@dataclass(frozen=True)
class Round:
    kind: Kind
    question: Question
    picture: str
    description: str
    bluffs: tuple[str | None, ...]
    """For each seat. Empty from a player who had none, with no house lie to be had."""
    votes: tuple[Vote | None, ...]
    turned_back: tuple[Seat, ...] = ()
    answers: tuple[Answer, ...] = ()
    """In the order of their letters, once all bluffs are in."""


@dataclass(frozen=True)
class Tally:
    truths: int = 0
    fooled: int = 0


@dataclass(frozen=True)
class Game:
    setup: Setup
    seed: int
    scores: tuple[int, ...]
    """Spaces from the start."""
    jokers: tuple[int, ...]
    """As they were when the round began, since playing one is a secret."""
    tallies: tuple[Tally, ...]
    rounds_played: int = 0
    round: Round | None = None


def start(setup: Setup, seed: int) -> Game:
    seats = len(setup.players)
    return Game(setup, seed, (0,) * seats, (JOKERS,) * seats, (Tally(),) * seats)


def chef(game: Game) -> Seat:
    seats = len(game.scores)
    return (Random(game.seed).randrange(seats) + game.rounds_played) % seats


def chefs_space(game: Game) -> Space:
    return game.setup.board[game.scores[chef(game)]]


def begin_round(game: Game, card: Card) -> Game:
    nothing = (None,) * len(game.scores)
    question = card.question(chefs_space(game).question)
    begun = Round(card.kind, question, card.picture, card.description, nothing, nothing)
    return replace(game, round=begun)


def guessers(game: Game) -> list[Seat]:
    """Clockwise from the chef. Aloud, those who cannot see the others' fingers come first."""
    setup, seats = game.setup, len(game.scores)
    order = [(chef(game) + step) % seats for step in range(1, seats + 1)]
    if setup.aloud:
        return sorted(order, key=lambda s: not (setup.players[s].driver or setup.players[s].blind))
    return order if setup.everyone_plays or seats < FEWEST_WITH_AN_IDLE_CHEF else order[:-1]


def writers(game: Game) -> list[Seat]:
    """Whose bluffs are still missing."""
    if not game.round or game.round.answers or game.setup.aloud:
        return []
    return [seat for seat in guessers(game) if game.round.bluffs[seat] is None]


def voters(game: Game) -> list[Seat]:
    """Whose votes are still missing."""
    if not (game.round and game.round.answers):
        return []
    return [seat for seat in guessers(game) if game.round.votes[seat] is None]


def jokers_in_play(game: Game) -> bool:
    return game.setup.jokers and game.rounds_played >= len(game.scores)


def may_play_a_joker(game: Game, seat: Seat) -> bool:
    return jokers_in_play(game) and game.jokers[seat] > 0


def winners(game: Game) -> list[Seat]:
    return [seat for seat, score in enumerate(game.scores) if score >= len(game.setup.board)]


def is_over(game: Game) -> bool:
    return bool(winners(game))


def is_under_way(game: Game) -> bool:
    begun = game.round and any((*game.round.bluffs, *game.round.votes))
    return not is_over(game) and bool(game.rounds_played or begun)
