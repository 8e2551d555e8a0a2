"""A guess does no harm: what would cost a seat, a setting, a point or the game is asked back."""

from dataclasses import replace
from typing import Any

from voicegame.host import menus, reseating
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.rules.players import PlayerId

_ASKED_BACK = (
    *("join", "leave", "skip", "rename", "more_time", "blind"),
    *("back", "nodded", "new_game", "quit"),
)


def is_in_doubt(request: Request) -> bool:
    return request.is_a_guess and not request.confirmed and request.intent in _ASKED_BACK


async def settled(
    running: Running[Any], request: Request, whose_turn: PlayerId, in_turn: bool = True
) -> Request | None:
    """The request as it is to be served. None, unless they agree to what was guessed."""
    if not is_in_doubt(request):
        return request
    talk, player = running.talk, reseating.subject(running, request, whose_turn, in_turn)
    name = talk.line("someone") if player is None else running.name(player)
    own_line = request.intent in ("quit", "new_game")
    line = f"ask_{request.intent}" if own_line else f"ask_back_{request.intent}"
    agreed = await menus.confirm(running, line, request.intent, tries=1, name=name)
    return replace(request, confirmed=True) if agreed else None
