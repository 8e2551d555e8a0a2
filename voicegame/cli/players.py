"""Reads --players."""

import unicodedata

import typer

from voicegame.rules.cards import Level
from voicegame.rules.yes_no import MOST_PLAYERS, Mode, Player
from voicegame.text_files import printable

_LONGEST_NAME = 40
_LEVELS = {"": Level.ADULT, "adult": Level.ADULT, "child": Level.CHILD}


def parse(text: str) -> tuple[Player, ...]:
    players: list[Player] = []
    for entry in filter(str.strip, unicodedata.normalize("NFC", text).split(",")):
        name, _, level = (printable(part).strip() for part in entry.partition(":"))
        if not 0 < len(name) <= _LONGEST_NAME:
            raise _wrong(f"a name needs 1 to {_LONGEST_NAME} characters.")
        if level.lower() not in _LEVELS:
            raise _wrong(f"after the colon comes child or adult, not {level!r}.")
        if name.lower() in (player.name.lower() for player in players):
            raise _wrong(f"two players are called {name}. Give each their own name.")
        players.append(Player(name, _LEVELS[level.lower()]))
        if len(players) > MOST_PLAYERS:
            raise _wrong(f"at most {MOST_PLAYERS} can play. Form teams.")
    if not players:
        raise _wrong('name the players, as in "Ann,Ben:child".')
    return tuple(players)


def mode_for(players: tuple[Player, ...], wish: Mode | None) -> Mode:
    fitting = Mode.SOLO if len(players) == 1 else Mode.TRAVEL
    if wish not in (None, fitting):
        raise _wrong(f"solo is for one player, and travel for 2 to {MOST_PLAYERS}.")
    return fitting


def _wrong(message: str) -> typer.BadParameter:
    return typer.BadParameter(message, param_hint="--players")
