"""Reads --players."""

import re
import unicodedata

import typer

from voicegame.locales.language import FOLDER, codes, words_in
from voicegame.rules.players import LONGEST_NAME, MOST_PLAYERS, Level, Player
from voicegame.text_files import printable

# Not within brackets, and a semicolon only before something that could be a name.
_BETWEEN_NAMES = re.compile(r"(?:[,|\n\t]|;(?!\W+$))(?![^()]*\))")


def parse(text: str) -> tuple[Player, ...]:
    """In the words of any language, since the game's may not be known yet."""
    words = [words_in(FOLDER, code)["players"] for code in codes()]
    known = {w.lower(): name for own in words for name, ways in own["traits"].items() for w in ways}
    players: list[Player] = []
    for entry in _entries(unicodedata.normalize("NFC", text), [own["and"] for own in words]):
        name, traits = _name_and_traits(printable(entry), known)
        if not 0 < len(name) <= LONGEST_NAME:
            raise _wrong(f"a name needs 1 to {LONGEST_NAME} characters.")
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


def _entries(text: str, ands: list[str]) -> list[str]:
    """An "and" parts the last names of a list. Further up it makes teams: "Ann and Ben,Cem"."""
    *entries, last = _BETWEEN_NAMES.split(text.strip(" "))
    sign = r"\s[&+/]\s" if entries else r"\b\s*[&+/]\s*\b"  # "Ann,AC/DC" are two.
    joint = re.compile(rf"(?:^|\s)(?:{'|'.join(map(re.escape, ands))})\s|{sign}", re.IGNORECASE)
    entries += [last] if any(map(joint.search, entries)) else joint.split(last)
    return [entry for entry in entries if entry.strip()]


def _name_and_traits(entry: str, known: dict[str, str]) -> tuple[str, set[str]]:
    """They follow colons, or stand in brackets: "Ben (child)"."""
    bracketed = re.fullmatch(r"(.+)\((.+)\)", entry)
    if bracketed and all(way.strip().lower() in known for way in bracketed[2].split(",")):
        entry = f"{bracketed[1]}:{bracketed[2].replace(',', ':')}"
    name, *ways = map(str.strip, entry.split(":"))
    for way in (way for way in ways if way and way.lower() not in known):
        traits = ", ".join(words_in(FOLDER, "en")["players"]["traits"])
        raise _wrong(f"after a colon comes one of {traits}, not {way!r}.")
    return name, {known[way.lower()] for way in ways if way}


def check_number(players: tuple[Player, ...], mode: str, seats: range) -> None:
    if len(players) not in seats:
        number = "one player" if seats[-1] == 1 else f"{seats[0]} to {seats[-1]} players"
        raise _wrong(f"{mode} is for {number}.")


def _wrong(message: str) -> typer.BadParameter:
    return typer.BadParameter(message, param_hint="--players")
