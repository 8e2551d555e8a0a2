"""Reads --players."""

import unicodedata

import typer

from voicegame.rules.players import LONGEST_NAME, MOST_PLAYERS, Level, Player
from voicegame.text_files import printable

_TRAITS = ("child", "teen", "adult", "driver", "blind", "types")


def parse(text: str) -> tuple[Player, ...]:
    players: list[Player] = []
    for entry in filter(str.strip, unicodedata.normalize("NFC", text).split(",")):
        name, *traits = (printable(part).strip() for part in entry.split(":"))
        traits = [trait.lower() for trait in traits if trait]
        if not 0 < len(name) <= LONGEST_NAME:
            raise _wrong(f"a name needs 1 to {LONGEST_NAME} characters.")
        if unknown := set(traits) - set(_TRAITS):
            raise _wrong(f"after a colon comes one of {', '.join(_TRAITS)}, not {unknown.pop()!r}.")
        if name.lower() in (player.name.lower() for player in players):
            raise _wrong(f"two players are called {name}. Give each their own name.")
        level = Level.CHILD if "child" in traits else Level.ADULT
        flags = {trait: trait in traits for trait in ("driver", "blind", "types", "teen")}
        players.append(Player(name, level, "", **flags))
        if len(players) > MOST_PLAYERS:
            raise _wrong(f"at most {MOST_PLAYERS} can play. Form teams.")
    if not players:
        raise _wrong('name the players, as in "Ann,Ben:child".')
    return tuple(players)


def check_number(players: tuple[Player, ...], mode: str, seats: range) -> None:
    if len(players) not in seats:
        number = "one player" if seats[-1] == 1 else f"{seats[0]} to {seats[-1]} players"
        raise _wrong(f"{mode} is for {number}.")


def _wrong(message: str) -> typer.BadParameter:
    return typer.BadParameter(message, param_hint="--players")
