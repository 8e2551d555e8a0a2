"""voicegame simulate"""

import re
import statistics
from collections import Counter
from random import Random
from typing import Annotated

import typer

from voicegame.cli.notices import print_json
from voicegame.cli.options import BoardName
from voicegame.rules import simulation
from voicegame.rules.cards import Level
from voicegame.rules.setup import BOARDS, MOST_PLAYERS, Bell, Mode, Player, arrange
from voicegame.rules.simulation import Skill

KINDS = {
    "expert": (Level.ADULT, Skill(0.04, 0.5)),
    "parent": (Level.ADULT, Skill(0.1, 0.6)),
    "teen": (Level.ADULT, Skill(0.15, 0.55)),
    "child": (Level.CHILD, Skill(0.35, 0.8)),
}
_LONG_WAIT = 6


def simulate(
    mode: Annotated[Mode, typer.Option(help="Board or travel.")] = Mode.BOARD,
    table: Annotated[
        str, typer.Option(help=f"The players in seating order, from: {', '.join(KINDS)}.")
    ] = "parent,child,parent,teen",
    board: BoardName = BoardName.LONG,
    layout: Annotated[
        str | None, typer.Option(help="A board to try: a dot for a plain space, D for DING.")
    ] = None,
    bell: Bell | None = None,
    to: Annotated[int | None, typer.Option(min=1, max=100, help="Cards to win.")] = None,
    by_the_book: Annotated[bool, typer.Option("--by-the-book")] = False,
    games: Annotated[int, typer.Option(min=2, max=1_000_000)] = 2000,
    seed: int = 1,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line.")] = False,
) -> None:
    """Play many games with made-up players: length, win shares and waiting times."""
    kinds = [kind.strip() for kind in table.lower().split(",")]
    if not (2 <= len(kinds) <= MOST_PLAYERS and set(kinds) <= set(KINDS)) or mode is Mode.SOLO:
        raise typer.BadParameter(f"--table takes 2 to {MOST_PLAYERS} of {', '.join(KINDS)}.")
    if layout is not None and not re.fullmatch(r"\.[.D]{0,99}", layout):
        raise typer.BadParameter("--layout takes up to 100 dots and Ds, and a dot first.")
    players = tuple(Player(f"{seat} {kind}", KINDS[kind][0]) for seat, kind in enumerate(kinds, 1))
    setup = arrange(players, mode, bell, to, layout or BOARDS[board], by_the_book)
    skills, chance = [KINDS[kind][1] for kind in kinds], Random(seed)
    results = [simulation.play(setup, skills, chance) for _ in range(games)]
    low, *_, high = deciles = statistics.quantiles([r.seconds / 60 for r in results], n=10)
    wins = Counter(seat for result in results for seat in result.winners)
    shares = {player.name: wins[seat] / games for seat, player in enumerate(players)}
    waits = [wait for result in results for wait in result.waits]
    long_waits = sum(wait > _LONG_WAIT for wait in waits) / len(waits)
    cards = statistics.median(result.cards for result in results)
    if as_json:
        print_json(minutes=deciles[4], cards=cards, wins=shares, long_waits=long_waits)
        return
    print(f"{games} games: {mode} {setup.board or f'to {setup.target}'}, {setup.bell} bell")
    print(
        f"length: {deciles[4]:.0f} minutes (8 in 10 take {low:.0f} to {high:.0f}), {cards:g} cards"
    )
    print("wins:", ", ".join(f"seat {name} {share:.0%}" for name, share in shares.items()))
    print(
        f"waits to answer: median {statistics.median(waits):g} rounds, "
        f"{long_waits:.1%} longer than {_LONG_WAIT}"
    )
