"""voicegame stats"""

from typing import Annotated

import typer

from voicegame import folders
from voicegame.notices import notify, print_json
from voicegame.rules.records import records
from voicegame.text_files import printable


def stats(
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each player.")] = False,
) -> None:
    """Show each player's wins, longest clean run, favourite slip and bluffing."""
    from voicegame.storage.database import Database
    from voicegame.storage.games import Games

    path = folders.database()
    games = Games(Database(path if path.exists() else None, None), notify)
    found = records(slot.saved.game for slot in games.latest_first()).values()
    if not found:
        notify("Nobody has played yet. Start with: voicegame")
    for record in sorted(found, key=lambda record: (-record.wins, record.name)):
        slip, times = next(iter(record.slips.most_common(1)), (None, 0))
        if as_json:
            print_json(
                name=record.name,
                games=record.games,
                wins=record.wins,
                longest_clean_run=record.longest_run,
                solo_record=record.solo_cards,
                favourite_slip=slip,
                truths_found=record.truths,
                players_fooled=record.fooled,
            )
            continue
        parts = [f"won {record.wins} of {record.games}", f"longest clean run {record.longest_run}"]
        parts += [f"solo record {record.solo_cards}"] if record.solo_cards else []
        parts += [f'favourite slip "{slip}" ({times} in all)'] if slip else []
        parts += [f"truths found {record.truths}"] if record.truths else []
        parts += [f"players fooled {record.fooled}"] if record.fooled else []
        print(printable(f"{record.name}: {', '.join(parts)}"))
