"""Yes-no in `voicegame simulate`."""

import re
from collections.abc import Callable
from functools import partial
from random import Random

from voicegame.games.yes_no.options import BELL, CUNNING
from voicegame.games.yes_no.rules import simulation
from voicegame.games.yes_no.rules.setup import BOARDS, Mode, arrange
from voicegame.host.simulation import Scenario, Simulator
from voicegame.rules.simulation import Result
from voicegame.storage.settings import Option

_LAYOUT = Option(
    "layout", str, "A yes-no board to try: a dot for a plain space, D for DING.", exclusive=True
)


def _prepare(scenario: Scenario) -> tuple[str, Callable[[Random], Result]]:
    layout, bell = scenario.flags[_LAYOUT.name], scenario.flags[BELL.name]
    if layout is not None and not re.fullmatch(r"\.[.D]{0,99}", layout):
        raise ValueError("--layout takes up to 100 dots and Ds, and a dot first.")
    mode, board = Mode(scenario.mode or Mode.BOARD), layout or BOARDS[scenario.board]
    roster = scenario.roster
    setup = arrange(roster.playing, mode, bell, scenario.target, board, scenario.by_the_book)
    skills = {player: simulation.SKILLS[name] for player, name in scenario.types.items()}
    cunning = scenario.flags[CUNNING.name] is not False and not scenario.by_the_book
    title = f"{setup.mode} {setup.board or f'to {setup.target}'}, {setup.bell} bell"
    title += f"\nassumed, and not measured: {simulation.assumptions(cunning)}"
    return title, partial(simulation.play, roster, setup, skills, cunning)


SIMULATOR = Simulator(_prepare, (_LAYOUT, BELL, CUNNING))
