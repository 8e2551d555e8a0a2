"""The cards in the box."""

import tomllib

from voicegame import folders
from voicegame.rules.cards import Card, Level


def yes_no_cards(lang: str) -> list[Card]:
    return [
        Card(Level(card["level"]), tuple(card["questions"]), card["title"])
        for path in sorted((folders.shipped("decks") / "yes-no").glob(f"{lang}-*.toml"))
        for card in tomllib.loads(path.read_text("utf-8"))["cards"]
    ]
