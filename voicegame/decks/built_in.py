"""The cards in the box."""

import tomllib
from pathlib import Path

from voicegame import folders
from voicegame.rules.cards import Card, Level


def yes_no_files(lang: str) -> list[Path]:
    return sorted((folders.shipped("decks") / "yes-no").glob(f"{lang}-*.toml"))


def yes_no_cards(lang: str) -> list[Card]:
    # Every start comes this way, and a test shows that the careful reader gives the same.
    return [
        Card(Level(card["level"]), tuple(card["questions"]), card["title"])
        for path in yes_no_files(lang)
        for card in tomllib.loads(path.read_text("utf-8"))["cards"]
    ]
