"""Lets the table decide what the referee cannot."""

from collections.abc import Collection
from enum import Enum, auto

from voicegame.host.dialogue import Dialogue
from voicegame.host.yes_no.questioning import Testimony
from voicegame.rules.setup import Seat
from voicegame.rules.yes_no import Game


class Decision(Enum):
    STANDS = auto()
    CANCELLED = auto()
    ASK_AGAIN = auto()


async def review(
    talk: Dialogue, game: Game, testimony: Testimony, involved: Collection[Seat], lead: str
) -> Decision:
    assert game.round
    players, answerer = game.setup.players, game.round.answerer
    if len(players) <= 2:
        await talk.say(lead, talk.line("asking_again"))
        return Decision.ASK_AGAIN
    seats = [(answerer + step) % len(players) for step in range(1, len(players))]
    # Where all had a hand in it, the one furthest from the answerer decides.
    umpire = next((seat for seat in seats if seat not in involved), seats[-1])
    if testimony.sound is not None:
        await talk.say(lead, talk.line("listen"))
        talk.table.replay(testimony.sound)
    elif testimony.answer.text:
        await talk.say(lead, talk.line("was_typed", text=testimony.answer.text))
    else:
        await talk.say(lead, talk.line("was_silent"))
    name = players[umpire].name
    stands = await talk.lets_it_stand(name, talk.line("ask_umpire", name=name))
    return Decision.STANDS if stands else Decision.CANCELLED
