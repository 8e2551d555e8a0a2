"""Plays games by the real rules with made-up players, to lay out the boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicegame.rules import bell, yes_no
from voicegame.rules.bell import Ring
from voicegame.rules.cards import Level
from voicegame.rules.fouls import Answer, Ruling, Verdict
from voicegame.rules.setup import Bell, Setup

# Seconds, from the built-in cards and sentences in Piper's English voice.
_QUESTION_AND_ANSWER_S = 4.3
_AFTER_AN_ANSWER_S = {Bell.AUTO: 1.0, Bell.RACE: 1.7}
_BETWEEN_CARDS_S = 13.0
# Guesses: no real table has been timed.
_NOTICES_A_FOUL = 0.85
_RINGS_WRONGLY = 0.01
_QUESTIONS = {Level.CHILD: (5, 6), Level.ADULT: (8, 10)}


@dataclass(frozen=True)
class Skill:
    slips: float
    """The chance of a foul in one answer."""
    reaction_s: float


@dataclass(frozen=True)
class Result:
    winners: list[int]
    cards: int
    seconds: float
    waits: list[int]
    """For each card, how many rounds its answerer had gone without answering."""


def play(setup: Setup, skills: Sequence[Skill], chance: Random) -> Result:
    game = yes_no.start(setup, chance.getrandbits(32))
    seconds, waits, last_answered = 0.0, [], [-1] * len(skills)
    while not yes_no.is_over(game):
        answerer = chance.choice(yes_no.possible_answerers(game))
        waits.append(game.cards_played - last_answered[answerer] - 1)
        last_answered[answerer] = game.cards_played
        questions = chance.randint(*_QUESTIONS[yes_no.pile_for(game, answerer)])
        game = yes_no.begin_card(game, answerer, questions)
        seconds += _BETWEEN_CARDS_S
        while game.round:
            fouled = chance.random() < skills[answerer].slips
            rings = [
                Ring(seat, skills[seat].reaction_s * chance.lognormvariate(0, 0.35))
                for seat in game.round.ringers
                if setup.bell is Bell.RACE
                and chance.random() < (_NOTICES_A_FOUL if fouled else _RINGS_WRONGLY)
            ]
            ruling = Ruling(Verdict.WORD, "yes") if fouled else Ruling(Verdict.CLEAN)
            game, _ = bell.rule(game, Answer(""), ruling, rings)
            seconds += _QUESTION_AND_ANSWER_S + _AFTER_AN_ANSWER_S[setup.bell]
    # Whoever was still waiting at the end has waited too.
    waits += [game.cards_played - last - 1 for last in last_answered]
    return Result(yes_no.winners(game), game.cards_played, seconds, waits)
