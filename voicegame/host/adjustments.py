"""Settings that are changed by asking, one step at a time. Each gives what the host says."""

from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.storage.settings import FASTEST, LOUDEST, MOST_TIME, SLOWEST

_SPEEDS = (SLOWEST, 0.65, 0.8, 1.0, 1.2, 1.5, 2.0, 2.5, FASTEST)
_VOLUMES = (10, 20, 35, 50, 70, 100, 140, LOUDEST)
_TIMES = (1, 1.5, 2, 3, 5, MOST_TIME)


def of_the_voice(context: Context, request: Request) -> str:
    """One that was only guessed lasts for the evening."""
    wish = request.intent
    name, steps = ("speed", _SPEEDS) if wish in ("slower", "faster") else ("voice_volume", _VOLUMES)
    now = getattr(context.preferences.settings, name)
    if (value := _next(steps, now, up=wish in ("faster", "louder"))) is None:
        return context.talk.line("at_the_limit")
    context.preferences.change(name, value, for_good=not request.is_a_guess)
    return context.talk.line("adjusted")


def more_time(context: Context, player: str) -> str:
    time = context.preferences.needs(player).time
    if time == "off" or (more := _next(_TIMES, time, up=True)) is None:
        return context.talk.line("at_the_limit")
    context.preferences.give_time(player, more)
    return context.talk.line("more_time", name=player)


def _next(steps: tuple[float, ...], value: float, up: bool) -> float | None:
    if up:
        return min((step for step in steps if step > value), default=None)
    return max((step for step in steps if step < value), default=None)
