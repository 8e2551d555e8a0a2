"""Plays games by the real rules with made-up players, to lay out the boards."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from voicegame.games.yes_no.rules import bell
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.bell import Ring
from voicegame.games.yes_no.rules.setup import Bell, Setup
from voicegame.rules.fouls import Answer, Ruling, Verdict
from voicegame.rules.players import Level, PlayerId, Roster
from voicegame.rules.simulation import Result

# Seconds, from the built-in cards and sentences in Piper's English voice.
_QUESTION_AND_ANSWER_S = 4.3
_AFTER_AN_ANSWER_S = {Bell.AUTO: 1.0, Bell.RACE: 1.7}
_BETWEEN_CARDS_S = 8.0
# Guesses: no real table has been timed.
_NOTICES_A_FOUL = 0.85
_RINGS_WRONGLY = 0.01
_QUESTIONS = {Level.CHILD: (5, 6), Level.ADULT: (8, 10)}


@dataclass(frozen=True)
class Skill:
    slips: float
    """The chance of a foul in one answer."""
    reaction_s: float


SKILLS = {
    "expert": Skill(0.04, 0.5),
    "parent": Skill(0.1, 0.6),
    "teen": Skill(0.15, 0.55),
    "child": Skill(0.35, 0.8),
}


def play(roster: Roster, setup: Setup, skills: Mapping[PlayerId, Skill], chance: Random) -> Result:
    game = rules.start(roster, setup, chance.getrandbits(32))
    seconds, waits, last_answered = 0.0, [], dict.fromkeys(skills, -1)
    while not game.is_over:
        answerer = chance.choice(rules.possible_answerers(game))
        waits.append(game.cards_played - last_answered[answerer] - 1)
        last_answered[answerer] = game.cards_played
        questions = chance.randint(*_QUESTIONS[rules.pile_for(game, answerer)])
        game = rules.begin_card(game, answerer, questions)
        seconds += _BETWEEN_CARDS_S
        while game.round:
            fouled = chance.random() < skills[answerer].slips
            rings = [
                Ring(player, skills[player].reaction_s * chance.lognormvariate(0, 0.35))
                for player in game.round.ringers
                if setup.bell is Bell.RACE
                and chance.random() < (_NOTICES_A_FOUL if fouled else _RINGS_WRONGLY)
            ]
            ruling = Ruling(Verdict.WORD, "yes") if fouled else Ruling(Verdict.CLEAN)
            game, _ = bell.rule(game, Answer(""), ruling, rings)
            seconds += _QUESTION_AND_ANSWER_S + _AFTER_AN_ANSWER_S[setup.bell]
    # Whoever was still waiting at the end has waited too.
    waits += [game.cards_played - last - 1 for last in last_answered.values()]
    return Result(game.winners, game.cards_played, seconds, waits)
