"""A game of bluff between the moves: who is chef, who still has to write or vote, who has won."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random

from voicegame.games.bluff.rules.board import Board, Space
from voicegame.games.bluff.rules.cards import Card, Category, Question
from voicegame.rules.players import Level, PlayerId, Roster
from voicegame.rules.state import GameState

JOKERS = 3
FEWEST_WITH_AN_IDLE_CHEF = FEWEST_WHO_WHISPER = 3
LETTERS = "ABCDEFG"


@dataclass(frozen=True)
class Setup:
    board: Board
    aloud: bool = False
    """Nobody writes: all vote aloud among the truth and the house lies."""
    everyone_plays: bool = False
    jokers: bool = True
    by_the_book: bool = False
    car: bool = False
    spoken: bool = False
    """Whoever has no phone whispers their lie, and votes aloud. Never together with `aloud`."""


@dataclass(frozen=True)
class LetteredAnswer:
    text: str
    authors: tuple[PlayerId, ...] = ()
    true: bool = False


@dataclass(frozen=True)
class Vote:
    answer: int | None
    """None from a player who did not vote."""
    joker: bool = False


@dataclass(frozen=True)
class Round:
    kind: Category
    question: Question
    picture: str
    description: str
    guessers: tuple[PlayerId, ...]
    """Fixed when the round starts, in the order in which they are asked."""
    bluffs: Mapping[PlayerId, str] = field(default_factory=dict)
    """Empty from a player who had none, with no house lie to be had."""
    votes: Mapping[PlayerId, Vote] = field(default_factory=dict)
    turned_back: tuple[PlayerId, ...] = ()
    answers: tuple[LetteredAnswer, ...] = ()
    """In the order of their letters, once all bluffs are in."""
    chef: PlayerId | None = None
    """Who dealt it, if they have left since."""
    id: str = ""
    """By which a phone names the round, also after a restart."""


@dataclass(frozen=True)
class Tally:
    truths: int = 0
    fooled: int = 0
    jokers: int = JOKERS
    """Left when the round began, since playing one is a secret."""
    was_chef: bool = False


@dataclass(frozen=True)
class Game(GameState):
    """A score is spaces from the start."""

    setup: Setup
    seed: int
    chef: PlayerId
    tallies: Mapping[PlayerId, Tally]
    rounds_played: int = 0
    jokers_since: int | None = None
    """The rounds that it took for everyone to have been chef."""
    paid: tuple[int, ...] = ()
    """Number spaces that have moved the last player on."""
    round: Round | None = None

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        return tuple(p for p, score in self.scores.items() if score >= len(self.setup.board))

    @property
    def is_over(self) -> bool:
        return bool(self.winners) or not self.roster.seated

    @property
    def is_under_way(self) -> bool:
        begun = self.round and (any(self.round.bluffs.values()) or self.round.votes)
        return not self.is_over and bool(self.rounds_played or begun)

    @property
    def in_a_car(self) -> bool:
        return self.setup.car

    @property
    def has_a_child(self) -> bool:
        return any(player.level is Level.CHILD for player in self.roster.playing)

    @property
    def is_typed(self) -> bool:
        return not self.setup.aloud

    @property
    def is_whispered(self) -> bool:
        return self.setup.spoken

    @property
    def is_sound(self) -> bool:
        card, seated = self.round, set(self.roster.seated or self.roster.players)
        tallied = self.tallies.keys() == self.scores.keys()
        if not (super().is_sound and tallied and self.setup.board and self.chef in seated):
            return False
        if not card:
            return True
        authors = (author for answer in card.answers for author in answer.authors)
        return (
            {*card.bluffs, *card.votes, *authors} <= set(card.guessers) <= seated
            and chef_of_the_round(self) in self.roster.players
            and len(card.answers) <= len(LETTERS)
            and sum(answer.true for answer in card.answers) == bool(card.answers)
        )


def start(roster: Roster, setup: Setup, seed: int) -> Game:
    players = roster.seated
    chef, tallies = players[Random(seed).randrange(len(players))], dict.fromkeys(players, Tally())
    return Game(roster, dict.fromkeys(players, 0), setup, seed, chef, tallies)


def chefs_space(game: Game) -> Space:
    return game.setup.board[game.scores[game.chef]]


def begin_round(game: Game, card: Card, round_id: str = "") -> Game:
    question = card.question(chefs_space(game).question)
    begun = Round(card.kind, question, card.picture, card.description, next_guessers(game))
    playing = tuple(player for player in begun.guessers if player not in game.skipping)
    begun = replace(begun, guessers=playing or begun.guessers, id=round_id)
    return replace(game, round=begun, skipping=())


def chef_of_the_round(game: Game) -> PlayerId:
    return game.chef if not game.round or game.round.chef is None else game.round.chef


def next_guessers(game: Game) -> tuple[PlayerId, ...]:
    """Clockwise from the chef. Aloud, those who cannot see the others' fingers come first."""
    roster, setup = game.roster, game.setup
    order = roster.clockwise(roster.left_of(game.chef))
    if setup.aloud and setup.car:
        return _in_a_car(game)
    if setup.aloud:
        return tuple(sorted(order, key=lambda p: not (roster[p].driver or roster[p].blind)))
    return order if setup.everyone_plays or len(order) < FEWEST_WITH_AN_IDLE_CHEF else order[:-1]


def _in_a_car(game: Game) -> tuple[PlayerId, ...]:
    """Nobody shows fingers, so they take turns to be last. Two must swap, driver or not."""
    seated = game.roster.seated
    first = [player for player in seated if game.roster[player].driver]
    first = first if len(seated) - len(first) > 1 else []
    rest = [player for player in seated if player not in first]
    turn = game.rounds_played % len(rest)
    return (*first, *rest[turn:], *rest[:turn])


def writers(game: Game) -> list[PlayerId]:
    """Whose bluffs are still missing."""
    if not game.round or game.round.answers or game.setup.aloud:
        return []
    return [player for player in game.round.guessers if player not in game.round.bluffs]


def voters(game: Game) -> list[PlayerId]:
    """Whose votes are still missing."""
    if not (game.round and game.round.answers):
        return []
    return [player for player in game.round.guessers if player not in game.round.votes]


def jokers_in_play(game: Game) -> bool:
    return game.setup.jokers and game.jokers_since is not None


def may_play_a_joker(game: Game, player: PlayerId) -> bool:
    return jokers_in_play(game) and game.tallies[player].jokers > 0


def voting_aloud(game: Game) -> Game:
    """A written round is dropped, unless all its votes are in."""
    if game.setup.aloud:
        return game
    card = game.round if game.round and game.round.answers and not voters(game) else None
    return replace(game, setup=replace(game.setup, aloud=True, spoken=False), round=card)
