"""voicegame simulate"""

import re
import statistics
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated

import typer

from voicegame.cli.options import BoardName, Way
from voicegame.notices import print_json
from voicegame.rules import simulation
from voicegame.rules.bluff import simulation as bluffing
from voicegame.rules.bluff.board import LENGTHS, lay_out
from voicegame.rules.bluff.game import Setup
from voicegame.rules.cards import Level
from voicegame.rules.games import GameName
from voicegame.rules.setup import BOARDS, MOST_PLAYERS, Bell, Mode, Player, arrange
from voicegame.rules.simulation import Skill

KINDS = {
    "expert": (Level.ADULT, Skill(0.04, 0.5), bluffing.Skill(2, 1.5)),
    "parent": (Level.ADULT, Skill(0.1, 0.6), bluffing.Skill(1.3, 1.1)),
    "teen": (Level.ADULT, Skill(0.15, 0.55), bluffing.Skill(1.1, 1)),
    "child": (Level.CHILD, Skill(0.35, 0.8), bluffing.Skill(1, 0.6)),
}
_LONG_WAIT = 6


def simulate(
    game: Annotated[GameName, typer.Argument(help="The game.")] = GameName.YES_NO,
    mode: Annotated[
        Way | None,
        typer.Option(help="Board (usual) or travel. Of bluff: written (usual) or aloud."),
    ] = None,
    table: Annotated[
        str, typer.Option(help=f"The players in seating order, from: {', '.join(KINDS)}.")
    ] = "parent,child,parent,teen",
    board: Annotated[BoardName, typer.Option(help="The board's length.")] = BoardName.LONG,
    layout: Annotated[
        str | None, typer.Option(help="A yes-no board to try: a dot for a plain space, D for DING.")
    ] = None,
    bell: Annotated[
        Bell | None, typer.Option(help="The device rings, or the players race.")
    ] = None,
    to: Annotated[int | None, typer.Option(min=1, max=100, help="Cards or spaces to win.")] = None,
    phones: Annotated[bool, typer.Option("--phones", help="All write at once.")] = False,
    everyone_plays: Annotated[
        bool, typer.Option("--everyone-plays", help="In bluff, the chef bluffs and votes too.")
    ] = False,
    by_the_book: Annotated[
        bool, typer.Option("--by-the-book", help="The printed rules alone.")
    ] = False,
    games: Annotated[int, typer.Option(min=2, max=1_000_000, help="How many to play.")] = 2000,
    seed: Annotated[int, typer.Option(help="Another seed plays other games.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line.")] = False,
) -> None:
    """Play many games with made-up players: length, win shares and waiting times."""
    kinds = [kind.strip() for kind in table.lower().split(",")]
    if not (2 <= len(kinds) <= MOST_PLAYERS and set(kinds) <= set(KINDS)) or mode is Way.SOLO:
        raise typer.BadParameter(f"--table takes 2 to {MOST_PLAYERS} of {', '.join(KINDS)}.")
    if layout is not None and not re.fullmatch(r"\.[.D]{0,99}", layout):
        raise typer.BadParameter("--layout takes up to 100 dots and Ds, and a dot first.")
    if game is GameName.BLUFF and (layout or bell or mode in (Way.BOARD, Way.TRAVEL)):
        raise typer.BadParameter("--layout, --bell and the modes board and travel are yes-no's.")
    players = tuple(Player(f"{seat} {kind}", KINDS[kind][0]) for seat, kind in enumerate(kinds, 1))
    chance = Random(seed)
    if game is GameName.BLUFF or mode in (Way.WRITTEN, Way.ALOUD):
        spaces, aloud = lay_out(to or LENGTHS[board]), mode is Way.ALOUD
        bluff = Setup(players, spaces, aloud, everyone_plays, by_the_book=by_the_book)
        wits = [KINDS[kind][2] for kind in kinds]
        played = [bluffing.play(bluff, wits, phones, chance) for _ in range(games)]
        _report(f"bluff {mode or Way.WRITTEN} to {len(spaces)}", players, played, [], as_json)
        return
    setup = arrange(
        players, Mode(mode or Way.BOARD), bell, to, layout or BOARDS[board], by_the_book
    )
    skills = [KINDS[kind][1] for kind in kinds]
    results = [simulation.play(setup, skills, chance) for _ in range(games)]
    title = f"{setup.mode} {setup.board or f'to {setup.target}'}, {setup.bell} bell"
    _report(title, players, results, [wait for r in results for wait in r.waits], as_json)


def _report(
    title: str,
    players: Sequence[Player],
    results: Sequence[simulation.Result | bluffing.Result],
    waits: Sequence[int],
    as_json: bool,
) -> None:
    low, *_, high = deciles = statistics.quantiles([r.seconds / 60 for r in results], n=10)
    wins = Counter(seat for result in results for seat in result.winners)
    shares = {player.name: wins[seat] / len(results) for seat, player in enumerate(players)}
    long_waits = sum(wait > _LONG_WAIT for wait in waits) / (len(waits) or 1)
    cards = statistics.median(result.cards for result in results)
    if as_json:
        print_json(minutes=deciles[4], cards=cards, wins=shares, long_waits=long_waits)
        return
    print(f"{len(results)} games: {title}")
    print(
        f"length: {deciles[4]:.0f} minutes (8 in 10 take {low:.0f} to {high:.0f}), {cards:g} cards"
    )
    print("wins:", ", ".join(f"seat {name} {share:.0%}" for name, share in shares.items()))
    if waits:
        print(
            f"waits to answer: median {statistics.median(waits):g} rounds, "
            f"{long_waits:.1%} longer than {_LONG_WAIT}"
        )
