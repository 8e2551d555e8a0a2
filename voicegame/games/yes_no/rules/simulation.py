"""Plays games by the real rules with made-up players, to lay out the boards."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from voicegame.games.yes_no.rules import bell, ladder, pressure
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.bell import Ring
from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.pressure import Pressure
from voicegame.games.yes_no.rules.setup import Bell, Setup
from voicegame.rules.fouls import Answer, Ruling, Verdict
from voicegame.rules.players import Level, PlayerId, Roster
from voicegame.rules.simulation import Result

# Seconds, from the built-in cards and sentences in Piper's English voice.
_QUESTION_AND_ANSWER_S = 4.3
_AFTER_AN_ANSWER_S = {Bell.AUTO: 1.0, Bell.RACE: 1.7}
_BETWEEN_CARDS_S = 8.0
_AN_ASKERS_TALK_S = 7.0
# Guesses: no real table has been timed.
_NOTICES_A_FOUL = 0.85
_RINGS_WRONGLY = 0.01
_UNDER_PRESSURE = {Pressure.EASED: 0.75, Pressure.PRESSED: 1.2, Pressure.HARD: 1.45}
"""Times the slips of an adult, whose clock and traps change. A child's traps do half of that."""
_IN_A_TRAP = 1.5
"""Times the slips, at a follow-up or the asker's own question."""
_IN_A_HARDSHIP = 1.3
"""Times the slips, for each kind of word that an asker bans, and for no answer twice."""
_ASKS_THEIR_OWN = 0.7
_SPARE, _OWN = (2, 4, 6, 7), "own"
_QUESTIONS = {"child": {5: 47, 6: 53}, "teen": {8: 75, 9: 25}, "adult": {8: 2, 9: 45, 10: 53}}
"""The lengths of our cards, in percent."""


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


def assumptions(cunning: bool) -> str:
    slips = ", ".join(f"{name} {skill.slips:.0%}" for name, skill in SKILLS.items())
    eased, *_, hard = _UNDER_PRESSURE.values()
    traps = f"; {_IN_A_TRAP:g} times that in a trap, {eased:g} to {hard:g} times under pressure"
    return f"slips in one answer: {slips}{traps * cunning}; {_NOTICES_A_FOUL:.0%} of fouls noticed"


def play(
    roster: Roster, setup: Setup, skills: Mapping[PlayerId, Skill], cunning: bool, chance: Random
) -> Result:
    return play_out(rules.start(roster, setup, chance.getrandbits(32)), skills, cunning, chance)[1]


def play_out(
    game: Game, skills: Mapping[PlayerId, Skill], cunning: bool, chance: Random
) -> tuple[Game, Result]:
    roster, setup = game.roster, game.setup
    seconds, waits, last_answered = 0.0, [], dict.fromkeys(skills, -1)
    turns = []
    while not game.is_over:
        turns.append(answerer := chance.choice(rules.possible_answerers(game)))
        waits.append(game.cards_played - last_answered[answerer] - 1)
        last_answered[answerer] = game.cards_played
        pressed = pressure.on(game, answerer) if cunning else Pressure.NONE
        lengths = _QUESTIONS["teen" if roster[answerer].teen else rules.pile_for(game, answerer)]
        top = chance.choices([*lengths], [*lengths.values()], k=pressure.CARDS_TO_PICK_FROM)
        questions = max(top, key=lambda length: pressed * length)
        game = rules.begin_card(game, answerer, questions)
        hardship = 1.0
        if asker := ladder.asker(game):
            script = Card(Level.ANY, ("",) * questions, spare=_SPARE[: questions // 2 - 1]).script
            game = rules.with_script(game, script)
            game = ladder.with_the_hardship(game, (), [_OWN, _OWN] * cunning)
            pressed, hardship = asker.hurry, _IN_A_HARDSHIP ** (len(asker.bans) + asker.once)
            seconds += _AN_ASKERS_TALK_S
        elif cunning:
            own_question = chance.random() < _ASKS_THEIR_OWN and not game.is_solo
            game = rules.with_cunning(game, pressed, own_question)
        seconds += _BETWEEN_CARDS_S
        while game.round:
            is_own = game.round.is_read_out or (
                asker and rules.questions_ahead(game)[0].text == _OWN
            )
            trap = cunning and (is_own or chance.random() < ladder.follow_up_share(game))
            felt = _UNDER_PRESSURE.get(pressed, 1) * hardship
            felt = felt if roster[answerer].level is Level.ADULT else (1 + felt) / 2
            fouled = chance.random() < skills[answerer].slips * felt * (_IN_A_TRAP if trap else 1)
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
    return game, Result(game.winners, game.cards_played, seconds, waits, turns)
