"""Plays games by the real rules with made-up players, to lay out the boards."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import moves, scoring
from voicegame.games.bluff.rules.cards import Card, Category, Question
from voicegame.games.bluff.rules.game import Game, LetteredAnswer, Setup, Vote
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.rules.players import Level, PlayerId, Roster
from voicegame.rules.simulation import Result

# Seconds. What the host says is timed in Piper's English voice; the rest are guesses.
_QUESTION_AND_REVEAL_S = 32.0
_READING_AN_ANSWER_S = 3.5
_WRITING_S = 40.0
_VOTING_S = 8.0
_THINKING_S = 15.0
_PLAYS_A_JOKER = 0.3
_CARD = Card(Category.BLUE, Level.ANY, (Question("", "truth", ("lie 1", "lie 2", "lie 3")),))
_MATCHER = Matcher((), ())


@dataclass(frozen=True)
class Skill:
    """Both against a house lie, which counts as 1."""

    nose: float
    """How strongly the truth draws this player."""
    pen: float
    """How strongly this player's bluffs draw the others."""


SKILLS = {
    "expert": Skill(2, 1.5),
    "parent": Skill(1.3, 1.1),
    "teen": Skill(1.1, 1),
    "child": Skill(1, 0.6),
}


def play(
    roster: Roster, setup: Setup, skills: Mapping[PlayerId, Skill], phones: bool, chance: Random
) -> Result:
    game, seconds = rules.start(roster, setup, chance.getrandbits(32)), 0.0
    while not game.is_over:
        game = rules.begin_round(game, _CARD)
        writers = rules.writers(game)
        for player in writers:
            game, _ = moves.hand_in(game, player, f"bluff {player}", _MATCHER)
        game = moves.letter(game, _MATCHER)
        assert game.round
        voters = rules.voters(game)
        # With phones all wait for the slowest, who takes twice the usual time.
        seconds += _WRITING_S * min(len(writers), 2 if phones else len(writers))
        seconds += _VOTING_S * min(len(voters), 2 if phones else len(voters))
        seconds += _READING_AN_ANSWER_S * len(game.round.answers)
        seconds += _QUESTION_AND_REVEAL_S + _THINKING_S * (not setup.aloud)
        for player in voters:
            game, _ = moves.vote(game, player, _vote(game, player, skills, chance))
        game, _ = scoring.end_round(game)
    return Result(game.winners, game.rounds_played, seconds)


def _vote(game: Game, player: PlayerId, skills: Mapping[PlayerId, Skill], chance: Random) -> Vote:
    def draw(answer: LetteredAnswer) -> float:
        if answer.true:
            return skills[player].nose
        return (player not in answer.authors) * max(
            (skills[s].pen for s in answer.authors), default=1
        )

    assert game.round
    answers = game.round.answers
    (choice,) = chance.choices(range(len(answers)), list(map(draw, answers)))
    return Vote(choice, rules.may_play_a_joker(game, player) and chance.random() < _PLAYS_A_JOKER)
