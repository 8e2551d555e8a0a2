"""Opens the saves of earlier releases."""

from random import Random

from voicegame.games.bluff.rules.game import FEWEST_WITH_AN_IDLE_CHEF
from voicegame.storage.games import Json, with_a_roster


def upgrade(state: Json, version: int) -> Json:
    """Format 1 worked the roles out from the seed and the number of rounds."""
    if version != 1:
        return state
    seats, played = len(state["scores"]), state["rounds_played"]
    first = Random(state["seed"]).randrange(seats)
    tallies = [
        tally | {"jokers": state["jokers"][seat], "was_chef": (seat - first) % seats < played}
        for seat, tally in enumerate(state["tallies"])
    ]
    chef = (first + played) % seats
    return with_a_roster(state | {"tallies": tallies}) | {
        "chef": chef,
        "jokers_since": seats if played >= seats else None,
        "round": state["round"] and _round(state["round"], state["setup"], chef),
    }


def _round(card: Json, setup: Json, chef: int) -> Json:
    players = setup["players"]
    guessers = [(chef + 1 + step) % len(players) for step in range(len(players))]
    if setup["aloud"]:
        guessers.sort(key=lambda seat: not (players[seat]["driver"] or players[seat]["blind"]))
    elif not setup["everyone_plays"] and len(players) >= FEWEST_WITH_AN_IDLE_CHEF:
        guessers.pop()
    handed_in = {
        key: {seat: move for seat, move in enumerate(card[key]) if move is not None}
        for key in ("bluffs", "votes")
    }
    return card | handed_in | {"guessers": guessers}
