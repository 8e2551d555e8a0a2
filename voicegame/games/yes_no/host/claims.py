"""Asks the table about a ring that could not be made out."""

from contextlib import suppress
from dataclasses import replace

from voicegame.games.yes_no.host.race import Race
from voicegame.games.yes_no.rules.bell import Ring
from voicegame.games.yes_no.rules.game import Game
from voicegame.host import joining, menus, topics
from voicegame.host.menus import Menu, Question
from voicegame.host.running import Running
from voicegame.listening.events import Utterance

_ANYONE = Menu(
    "anyone_rang", ("nobody",), ("me", "yes"), stands_for={"no": "nobody"}, seconds=4, tries=1
)


async def settled(running: Running[Game], race: Race) -> Race:
    """With the ring that is claimed. Any ring explains a second voice in the answer."""
    rings, ending = (*race.rings, *await _claimed(running, race)), race.ending
    if rings and isinstance(ending, Utterance):
        ending = replace(ending, disputed=False)
    return replace(race, ending=ending, rings=rings, nameless_s=None, unclear_s=None)


async def _claimed(running: Running[Game], race: Race) -> list[Ring]:
    """Nobody is asked if a player who may ring was plainly earlier."""
    assert running.game.round
    roster, ringers = running.game.roster, running.game.round.ringers
    at_s = race.unclear_s if race.nameless_s is None else race.nameless_s
    if at_s is None or any(r.player in ringers and r.began_s < at_s for r in race.rings):
        return []
    among, name = [roster[player] for player in ringers], "yes"
    with suppress(menus.Back):
        if race.nameless_s is None:
            line = "ask_who_was_first" if race.rings else ""
            question = Question(_ANYONE, topics.by_name(among), line=line, wishes_wait=True)
            if not (reply := await menus.ask(running, question)) or reply.intent == "nobody":
                return []
            name = reply.speaker or "me" if reply.intent == "me" else reply.intent
        if name in ("me", "yes"):
            name = await joining.who(running, among, "ask_who_rang", wishes_wait=True) or ""
        return [Ring(roster.id_of(name), at_s)] if name else []
    return []
