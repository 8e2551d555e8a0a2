"""The pause menu."""

from collections.abc import Sequence

from voicegame.host.context import Context
from voicegame.host.table import PlayersLeft
from voicegame.storage.settings import FASTEST, LOUDEST, MOST_TIME, SLOWEST, Preferences

_SPEEDS = (SLOWEST, 0.65, 0.8, 1.0, 1.2, 1.5, 2.0, 2.5, FASTEST)
_VOLUMES = (10, 20, 35, 50, 70, 100, 140, LOUDEST)
_TIMES = (1, 1.5, 2, 3, 5, MOST_TIME)
_MENU = ("continue", "slower", "faster", "louder", "quieter", "more_time", "new_game", "quit")


class NewGame(Exception):
    """The players want to leave this game for another."""


async def pause(context: Context, player: str, *lead: str) -> None:
    """More time goes to `player`, whose turn it is."""
    talk = context.talk
    choices = talk.options(*_MENU) | talk.commands("help")
    lines = [*lead, talk.line("paused")]
    while True:
        match await talk.wait_for("pause", choices, *lines):
            case "continue":
                await talk.say(talk.line("resumed"))
                return
            case "new_game":
                raise NewGame
            case "quit":
                await talk.say(talk.line("goodbye_saved"))
                raise PlayersLeft
            case "slower" | "faster" | "louder" | "quieter" as wish:
                lines = [talk.line(_adjust(context.preferences, wish))]
            case "more_time":
                lines = [talk.line(_more_time(context.preferences, player), name=player)]
            case _:
                lines = [talk.line("pause_help")]


async def announce(context: Context, lines: Sequence[str], wait_s: float, player: str) -> bool:
    """True if somebody objects meanwhile. After a pause it is said again."""
    calls, call = context.talk.commands("objection", "pause"), None
    while lines or wait_s:
        if (call := await context.talk.say(*lines, unless=calls, wait_s=wait_s)) != "pause":
            break
        await pause(context, player)
    return call == "objection"


def _adjust(preferences: Preferences, wish: str) -> str:
    name, steps = ("speed", _SPEEDS) if wish in ("slower", "faster") else ("voice_volume", _VOLUMES)
    value = _next(steps, getattr(preferences.settings, name), up=wish in ("faster", "louder"))
    if value is None:
        return "at_the_limit"
    preferences.change(name, value)
    return "adjusted"


def _more_time(preferences: Preferences, player: str) -> str:
    time = preferences.needs(player).time
    if time == "off" or (more := _next(_TIMES, time, up=True)) is None:
        return "at_the_limit"
    preferences.give_time(player, more)
    return "more_time"


def _next(steps: tuple[float, ...], value: float, up: bool) -> float | None:
    if up:
        return min((step for step in steps if step > value), default=None)
    return max((step for step in steps if step < value), default=None)
