"""voicegame simulate"""

import statistics
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated, Any

import typer

from voicegame.cli import games as all_games
from voicegame.cli.games import GameName, ModeName
from voicegame.games.registry import GAMES
from voicegame.host.game_spec import GameSpec
from voicegame.host.simulation import Scenario
from voicegame.notices import print_json
from voicegame.rules.players import MOST_PLAYERS, Player, Roster
from voicegame.rules.simulation import PLAYER_TYPES, Result
from voicegame.storage.settings import Length, Option

_LONG_WAIT = 6


def _options_of(game: GameSpec) -> Sequence[Option[Any]]:
    return game.simulator.options if game.simulator else ()


@all_games.with_flags([option for game in GAMES.values() for option in _options_of(game)])
def simulate(
    game: Annotated[GameName | None, typer.Argument(help="By default, the first.")] = None,
    mode: Annotated[ModeName | None, typer.Option(help=all_games.MODES_HELP)] = None,
    table: Annotated[
        str, typer.Option(help=f"The players in seating order, from: {', '.join(PLAYER_TYPES)}.")
    ] = "parent,child,parent,teen",
    board: Annotated[Length, typer.Option(help="The board's length.")] = "long",
    to: Annotated[int | None, typer.Option(min=1, max=100, help="Cards or spaces to win.")] = None,
    by_the_book: Annotated[
        bool, typer.Option("--by-the-book", help="The printed rules alone.")
    ] = False,
    games: Annotated[int, typer.Option(min=2, max=1_000_000, help="How many to play.")] = 2000,
    seed: Annotated[int, typer.Option(help="Another seed plays other games.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line.")] = False,
    **flags: Any,
) -> None:
    """Play many games with made-up players: length, win shares and waiting times."""
    # The usual game's name gives way to another's mode.
    named = None if mode and game == all_games.USUAL.name else game
    spec = GAMES[all_games.implied(named, mode, flags, _options_of) or all_games.USUAL.name]
    types = [name.strip() for name in table.lower().split(",")]
    alone = spec.simulator.alone.get(mode or "") if spec.simulator else None
    fewest = 1 if alone else 2
    if not (fewest <= len(types) <= MOST_PLAYERS and set(types) <= set(PLAYER_TYPES)):
        takes = f"{fewest} to {MOST_PLAYERS} of {', '.join(PLAYER_TYPES)}"
        raise typer.BadParameter(f"--table takes {takes}.")
    if not spec.simulator or (mode and not alone and len(types) not in spec.modes[mode].seats):
        raise typer.BadParameter(f"{mode or spec.name} cannot be simulated. Choose another.")
    roster = Roster.of(
        Player(f"{n} {t}", PLAYER_TYPES[t], teen=t == "teen") for n, t in enumerate(types, 1)
    )
    by_id, chance = dict(zip(roster.seated, types, strict=True)), Random(seed)
    scenario = Scenario(roster, by_id, mode, board, to, by_the_book, flags)
    if alone:
        for figures in alone(scenario, games, chance):
            if as_json:
                print_json(**{figure.field: figure.value for figure in figures})
            else:
                print(", ".join(figure.text for figure in figures if figure.text))
        return
    try:
        title, play = spec.simulator.prepare(scenario)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
    _report(title, roster, [play(chance) for _ in range(games)], as_json)


def _report(title: str, roster: Roster, results: Sequence[Result], as_json: bool) -> None:
    waits = [wait for result in results for wait in result.waits]
    low, *_, high = deciles = statistics.quantiles([r.seconds / 60 for r in results], n=10)
    wins = Counter(player for result in results for player in result.winners)
    shares = {roster[player].name: wins[player] / len(results) for player in roster.seated}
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
