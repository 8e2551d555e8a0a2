"""Opens the saves of earlier releases."""

from voicegame.storage.games import Json, with_a_roster


def upgrade(state: Json, version: int) -> Json:
    if version != 1:
        return state
    asker = (state["first_asker"] + state["cards_played"]) % len(state["scores"])
    return with_a_roster(state) | {"asker": asker}
