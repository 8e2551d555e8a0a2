"""Bluff in `voicegame simulate`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from voicegame.games.bluff.options import EVERYONE_PLAYS, WRITTEN
from voicegame.games.bluff.rules import simulation
from voicegame.games.bluff.rules.board import LENGTHS, lay_out
from voicegame.games.bluff.rules.game import Setup
from voicegame.host.simulation import Scenario, Simulator
from voicegame.rules.simulation import Result
from voicegame.storage.settings import Option

_PHONES = Option("phones", bool, "In bluff, all write at once.")


def _prepare(scenario: Scenario) -> tuple[str, Callable[[Random], Result]]:
    phones, everyone = (bool(scenario.flags[option.name]) for option in (_PHONES, EVERYONE_PLAYS))
    board, mode = lay_out(scenario.target or LENGTHS[scenario.board]), scenario.mode or WRITTEN
    setup = Setup(board, mode != WRITTEN, everyone, by_the_book=scenario.by_the_book)
    skills = {player: simulation.SKILLS[name] for player, name in scenario.types.items()}
    play = partial(simulation.play, scenario.roster, setup, skills, phones)
    return f"bluff {mode} to {len(board)}", play


SIMULATOR = Simulator(_prepare, (_PHONES, replace(EVERYONE_PLAYS, suggestive=False)))
