"""voicegame stats"""

from typing import Annotated

import typer

from voicegame import folders
from voicegame.cli import games, upkeep
from voicegame.games.registry import GAMES
from voicegame.host import records
from voicegame.notices import notify, print_json
from voicegame.storage.database import Database
from voicegame.text_files import printable


def stats(
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each player.")] = False,
) -> None:
    """Show each player's wins, and their records in each game."""
    upkeep.tidy()
    path = folders.database()
    saves = games.saves_in(Database(path if path.exists() else None, None))
    players = records.by_player(records.counted(saves.latest_first()))
    if not players:
        notify("Nobody has played yet. Start with: voicegame")
    # Each is spelt as in their latest game.
    named = {own[0][0].state.roster[own[0][1]].name: own for own in players.values()}
    totals = {name: records.games_and_wins(own) for name, own in named.items()}
    for name, (played, wins) in sorted(totals.items(), key=lambda item: (-item[1][1], item[0])):
        figures = [
            figure
            for game in GAMES.values()
            for figure in game.records(
                [(s.state, key) for s, key in named[name] if s.game == game.name]
            )
        ]
        if as_json:
            print_json(name=name, games=played, wins=wins, **{f.field: f.value for f in figures})
        else:
            parts = [f"won {wins} of {played}", *(figure.text for figure in figures if figure.text)]
            print(printable(f"{name}: {', '.join(parts)}"))
