"""The pause menu."""

from voicegame.host.dialogue import Dialogue
from voicegame.host.table import PlayersLeft
from voicegame.storage.settings import FASTEST, LOUDEST, MOST_TIME, SLOWEST

_PATIENCE_S = 24 * 60 * 60
_SPEEDS = (SLOWEST, 0.65, 0.8, 1.0, 1.2, 1.5, 2.0, 2.5, FASTEST)
_VOLUMES = (10, 20, 35, 50, 70, 100, 140, LOUDEST)
_TIMES = (1, 1.5, 2, 3, 5, MOST_TIME)
_MENU = ("continue", "slower", "faster", "louder", "quieter", "more_time", "new_game", "quit")


class NewGame(Exception):
    """The players want to leave this game for another."""


async def pause(talk: Dialogue, player: str, *lead: str) -> None:
    """More time goes to `player`, whose turn it is."""
    choices = talk.options(*_MENU) | talk.commands("help")
    lines = [*lead, talk.line("paused")]
    while True:
        match await talk.offer("pause", choices, *lines, seconds=talk.gone_after_s or _PATIENCE_S):
            case "continue":
                await talk.say(talk.line("resumed"))
                return
            case "new_game":
                raise NewGame
            case None if talk.gone_after_s:
                raise PlayersLeft
            case None:
                lines = []
            case "quit":
                await talk.say(talk.line("goodbye_saved"))
                raise PlayersLeft
            case "slower" | "faster" | "louder" | "quieter" as wish:
                lines = [_adjust(talk, wish)]
            case "more_time":
                lines = [_more_time(talk, player)]
            case _:
                lines = [talk.line("pause_help")]


def _adjust(talk: Dialogue, wish: str) -> str:
    name, steps = ("speed", _SPEEDS) if wish in ("slower", "faster") else ("voice_volume", _VOLUMES)
    value = _next(steps, getattr(talk.preferences.settings, name), up=wish in ("faster", "louder"))
    if value is None:
        return talk.line("at_the_limit")
    talk.preferences.change(name, value)
    return talk.line("adjusted")


def _more_time(talk: Dialogue, player: str) -> str:
    time = talk.preferences.needs(player).time
    if time == "off" or (more := _next(_TIMES, time, up=True)) is None:
        return talk.line("at_the_limit")
    talk.preferences.give_time(player, more)
    return talk.line("more_time", name=player)


def _next(steps: tuple[float, ...], value: float, up: bool) -> float | None:
    if up:
        return min((step for step in steps if step > value), default=None)
    return max((step for step in steps if step < value), default=None)
