"""voicegame stats"""

from typing import Annotated

import typer

from voicegame import folders
from voicegame.cli import games
from voicegame.games.registry import GAMES
from voicegame.host.records import games_and_wins, played_by
from voicegame.notices import notify, print_json
from voicegame.storage.database import Database
from voicegame.text_files import printable


def stats(
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each player.")] = False,
) -> None:
    """Show each player's wins, and their records in each game."""
    path = folders.database()
    saves = list(games.saves_in(Database(path if path.exists() else None, None)).latest_first())
    players = (player for saved in saves[::-1] for player in saved.state.roster.players.values())
    names = {player.name.lower(): player.name for player in players}.values()
    totals = {name: games_and_wins(played_by(name, (s.state for s in saves))) for name in names}
    if not totals:
        notify("Nobody has played yet. Start with: voicegame")
    for name, (played, wins) in sorted(totals.items(), key=lambda item: (-item[1][1], item[0])):
        figures = [
            figure
            for game in GAMES.values()
            for figure in game.records(
                played_by(name, (s.state for s in saves if s.game == game.name))
            )
        ]
        if as_json:
            print_json(name=name, games=played, wins=wins, **{f.field: f.value for f in figures})
        else:
            parts = [f"won {wins} of {played}", *(figure.text for figure in figures if figure.text)]
            print(printable(f"{name}: {', '.join(parts)}"))
