"""Lets the table decide what the referee cannot."""

from enum import Enum, auto
from typing import Any

from voicegame.audio.samples import Samples
from voicegame.host import menus
from voicegame.host.running import Running
from voicegame.rules.history import Case
from voicegame.rules.players import PlayerId
from voicegame.rules.state import GameState


class Decision(Enum):
    STANDS = auto()
    CANCELLED = auto()
    ASK_AGAIN = auto()


def still_seated(running: Running[Any], before: GameState, first: PlayerId) -> list[PlayerId]:
    """Those who can be asked, clockwise from one who may have left since."""
    seated = running.game.roster.seated
    return [p for p in dict.fromkeys([*before.roster.clockwise(first), *seated]) if p in seated]


async def decide(
    running: Running[Any], before: GameState, case: Case, sound: Samples | None
) -> Decision:
    """Plays the answer back to an umpire, who is never a driver. Silence means that it stands."""
    talk = running.talk
    others = [p for p in still_seated(running, before, case.player) if p != case.player]
    neutral = [player for player in others if player not in case.involved]
    # Where all had a hand in it, the one furthest from the answerer decides.
    free = (player for player in neutral or others[::-1] if not running.game.roster[player].driver)
    if len(others) < 2 or (umpire := next(free, None)) is None:
        await talk.say(talk.line("asking_again"))
        return Decision.ASK_AGAIN
    if sound is not None:
        await talk.say(talk.line("listen"))
        running.table.speaker.replay(sound)
    else:
        text = case.answer.text.rstrip(".!")
        await talk.say(talk.line("was_typed" if text else "was_silent", text=text))
    name, unruled = running.name(umpire), not running.history.objected
    question = menus.Question(
        menus.UMPIRE, names={"name": name}, line="ask_umpire", by=name, wishes_wait=unruled
    )
    reply = await menus.ask(running, question)
    return Decision.CANCELLED if reply and reply.intent == "cancel" else Decision.STANDS
