"""Lets the table decide what the referee cannot."""

from collections.abc import Collection
from enum import Enum, auto

from voicegame.games.yes_no.host.questioning import JudgedAnswer
from voicegame.games.yes_no.rules.game import Game
from voicegame.host import menus
from voicegame.host.context import Context
from voicegame.rules.players import PlayerId


class Decision(Enum):
    STANDS = auto()
    CANCELLED = auto()
    ASK_AGAIN = auto()


async def review(
    context: Context, game: Game, judged: JudgedAnswer, involved: Collection[PlayerId], lead: str
) -> Decision:
    """A driver is never the umpire."""
    assert game.round
    talk, others = context.talk, game.roster.clockwise(game.round.answerer)[1:]
    free = [player for player in others if not game.roster[player].driver]
    neutral = [player for player in others if player not in involved]
    # Where all had a hand in it, the one furthest from the answerer decides.
    umpire = next((player for player in neutral or others[::-1] if player in free), None)
    if len(others) < 2 or umpire is None:
        await talk.say(lead, talk.line("asking_again"))
        return Decision.ASK_AGAIN
    if judged.sound is not None:
        await talk.say(lead, talk.line("listen"))
        context.table.speaker.replay(judged.sound)
    elif judged.answer.text:
        await talk.say(lead, talk.line("was_typed", text=judged.answer.text))
    else:
        await talk.say(lead, talk.line("was_silent"))
    stands = await menus.lets_it_stand(context, game.roster[umpire].name, "ask_umpire")
    return Decision.STANDS if stands else Decision.CANCELLED
