"""Yes-no in `voicegame simulate`."""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median, median_low

from voicegame.games.yes_no.options import BELL, CUNNING
from voicegame.games.yes_no.rules import ladder, simulation
from voicegame.games.yes_no.rules.game import start
from voicegame.games.yes_no.rules.setup import BOARDS, Mode, arrange
from voicegame.host.records import Figure
from voicegame.host.simulation import Scenario, Simulator
from voicegame.rules.players import Roster
from voicegame.rules.simulation import Result
from voicegame.storage.settings import Option

_MOST_SITTINGS = 40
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


def _climbs(scenario: Scenario, sittings: int, chance: Random) -> Iterator[list[Figure]]:
    """Each player climbs alone, and begins again at the top or after so many sittings."""
    cunning = scenario.flags[CUNNING.name] is not False and not scenario.by_the_book
    for player, name in scenario.types.items():
        roster = Roster.of([scenario.roster[player]])
        climbs: list[list[int]] = []
        minutes: list[float] = []
        while len(minutes) < sittings or not climbs:
            rungs = [1]
            while rungs[-1] <= len(ladder.ASKERS) and len(rungs) <= _MOST_SITTINGS:
                setup = arrange(roster.playing, Mode.LADDER, None, ladder.to_the_top(rungs[-1] - 1))
                skills = dict.fromkeys(roster.seated, simulation.SKILLS[name])
                game, result = simulation.play_out(start(roster, setup, 0), skills, cunning, chance)
                rungs.append(ladder.rung(game))
                minutes.append(result.seconds / 60)
            climbs.append(rungs)
        yield _figures(name, climbs, median(minutes))


def _figures(name: str, climbs: list[list[int]], minutes: float) -> list[Figure]:
    def until(field: str, rung: int, what: str) -> Figure:
        each = (next((n for n, at in enumerate(c) if at >= rung), math.inf) for c in climbs)
        if (sittings := median_low(each)) == math.inf:
            return Figure(field, None, f"over {_MOST_SITTINGS} sittings to {what}")
        return Figure(field, sittings, f"{sittings} sittings to {what}")

    top = len(ladder.ASKERS) + 1
    after_ten = median_low(climb[:11][-1] for climb in climbs)
    return [
        Figure("player", name, name),
        until("sittings_to_rung_5", 5, "rung 5"),
        until("sittings", top, "the top"),
        Figure("rung_after_10", after_ten, f"rung {after_ten} after ten" * (after_ten < top)),
        Figure("minutes", minutes, f"{minutes:.1f} minutes a sitting"),
    ]


SIMULATOR = Simulator(_prepare, (_LAYOUT, BELL, CUNNING), {Mode.LADDER: _climbs})
