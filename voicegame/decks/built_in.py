"""The cards in the box."""

import tomllib
from pathlib import Path
from typing import Any

from voicegame import folders
from voicegame.rules.bluff import cards as bluff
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


def bluff_files(lang: str) -> list[Path]:
    return sorted((folders.shipped("decks") / "bluff").glob(f"{lang}-*.toml"))


def bluff_cards(lang: str) -> list[bluff.Card]:
    return [
        bluff_card(card, path.absolute().parent)
        for path in bluff_files(lang)
        for card in tomllib.loads(path.read_text("utf-8"))["cards"]
    ]


def bluff_card(card: dict[str, Any], beside: Path) -> bluff.Card:
    """Of a table that we wrote ourselves, so nothing is checked."""
    questions = tuple(
        bluff.Question(
            asked["question"],
            asked["truth"],
            tuple(asked["lies"]),
            asked["reveal"],
            tuple(asked.get("also", ())),
            asked.get("source", ""),
        )
        for asked in card["questions"]
    )
    picture = str(beside / card["picture"]) if "picture" in card else ""
    kind, level = bluff.Kind(card["kind"]), Level(card["level"])
    return bluff.Card(kind, level, questions, picture, card.get("description", ""))
