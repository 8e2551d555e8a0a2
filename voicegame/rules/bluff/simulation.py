"""Plays games by the real rules with made-up players, to lay out the boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicegame.rules.bluff import game as rules
from voicegame.rules.bluff import moves, scoring
from voicegame.rules.bluff.cards import Card, Kind, Question
from voicegame.rules.bluff.game import Answer, Game, Setup, Vote
from voicegame.rules.bluff.wording import Wording
from voicegame.rules.cards import Level
from voicegame.rules.setup import Seat

# Seconds. What the host says is timed in Piper's English voice; the rest are guesses.
_QUESTION_AND_REVEAL_S = 32.0
_READING_AN_ANSWER_S = 3.5
_WRITING_S = 40.0
_VOTING_S = 8.0
_THINKING_S = 15.0
_PLAYS_A_JOKER = 0.3
_CARD = Card(Kind.BLUE, Level.ANY, (Question("", "truth", ("lie 1", "lie 2", "lie 3")),))
_WORDING = Wording((), ())


@dataclass(frozen=True)
class Skill:
    """Both against a house lie, which counts as 1."""

    nose: float
    """How strongly the truth draws this player."""
    pen: float
    """How strongly this player's bluffs draw the others."""


@dataclass(frozen=True)
class Result:
    winners: list[Seat]
    cards: int
    seconds: float


def play(setup: Setup, skills: Sequence[Skill], phones: bool, chance: Random) -> Result:
    game, seconds = rules.start(setup, chance.getrandbits(32)), 0.0
    while not rules.is_over(game):
        game = rules.begin_round(game, _CARD)
        writers = rules.writers(game)
        for seat in writers:
            game, _ = moves.hand_in(game, seat, f"bluff {seat}", _WORDING)
        game = moves.letter(game, _WORDING)
        assert game.round
        voters = rules.voters(game)
        # With phones all wait for the slowest, who takes twice the usual time.
        seconds += _WRITING_S * min(len(writers), 2 if phones else len(writers))
        seconds += _VOTING_S * min(len(voters), 2 if phones else len(voters))
        seconds += _READING_AN_ANSWER_S * len(game.round.answers)
        seconds += _QUESTION_AND_REVEAL_S + _THINKING_S * (not setup.aloud)
        for seat in voters:
            game, _ = moves.vote(game, seat, _vote(game, seat, skills, chance))
        game, _ = scoring.end_round(game)
    return Result(rules.winners(game), game.rounds_played, seconds)


def _vote(game: Game, seat: Seat, skills: Sequence[Skill], chance: Random) -> Vote:
    def draw(answer: Answer) -> float:
        if answer.true:
            return skills[seat].nose
        return (seat not in answer.authors) * max(
            (skills[s].pen for s in answer.authors), default=1
        )

    assert game.round
    answers = game.round.answers
    (choice,) = chance.choices(range(len(answers)), list(map(draw, answers)))
    return Vote(choice, rules.may_play_a_joker(game, seat) and chance.random() < _PLAYS_A_JOKER)
