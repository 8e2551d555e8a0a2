"""Lets the table decide what the referee cannot."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame.audio.samples import Samples
from voicegame.host import menus
from voicegame.host.running import Running
from voicegame.host.views import Decided, Decision
from voicegame.rules.fouls import Verdict
from voicegame.rules.history import Case
from voicegame.rules.players import Level, PlayerId, Roster
from voicegame.rules.state import GameState, State


def still_seated(running: Running[Any], before: GameState, first: PlayerId) -> list[PlayerId]:
    """Those who can be asked, clockwise from one who may have left since."""
    seated = running.game.roster.seated
    return [p for p in dict.fromkeys([*before.roster.clockwise(first), *seated]) if p in seated]


async def on_an_objection(
    running: Running[Any], before: GameState, case: Case, ruled: Sequence[str] = ()
) -> Decision:
    """`ruled` says what was ruled, and what hangs on it. Where there is no impartial umpire to
    ask, each player may once have a spoken answer's question again."""
    talk, game, sound = running.talk, running.game, running.sound_of(case)
    objector = _objector(running, before, case)
    umpire = _umpire(running, before, case, objector)
    impartial = (
        len(game.roster.seated) > 2 and umpire is not None and not game.roster[umpire].driver
    )
    if not impartial and sound is not None and objector not in game.retried:
        running.table.show(Decided(Decision.ASK_AGAIN))
        await talk.say(talk.line("asking_again_once"))
        return Decision.ASK_AGAIN
    talk.mention(*[talk.line("no_umpire")] if umpire is None else ())
    asked = umpire is not None and await _ask(running, umpire, case, sound, ruled)
    running.table.show(Decided(decision := asked or Decision.STANDS))
    return decision


def after_a_retry(running: Running[Any], before: State, case: Case) -> State:
    return replace(before, retried=(*before.retried, _objector(running, before, case)))


async def on_a_doubt(running: Running[Any], case: Case, sound: Samples | None) -> Decision:
    """The referee's own."""
    game, umpire = running.game, _umpire(running, running.game, case, case.player)
    if len(game.roster.seated) <= 2 or umpire is None or game.roster[umpire].driver:
        await running.talk.say(running.talk.line("asking_again"))
        return Decision.ASK_AGAIN
    return await _ask(running, umpire, case, sound, ())


def _objector(running: Running[Any], before: GameState, case: Case) -> PlayerId:
    """If their voice does not tell, it is whoever the ruling went against."""
    roster: Roster = running.game.roster
    if name := next((w.request.speaker for w in running.wishes[-1:]), None):
        return roster.id_of(name)
    others = [p for p in still_seated(running, before, case.player) if p != case.player]
    return others[0] if len(others) == 1 and case.verdict is Verdict.CLEAN else case.player


def _umpire(
    running: Running[Any], before: GameState, case: Case, objector: PlayerId
) -> PlayerId | None:
    """Where all had a hand in it, the one furthest from the answerer decides."""
    roster = running.game.roster
    seats = [player for player in still_seated(running, before, case.player) if player != objector]

    def rank(player: PlayerId) -> tuple[bool | int, ...]:
        who, involved, seat = roster[player], player in case.involved, seats.index(player)
        is_young = who.level is Level.CHILD
        return player == case.player, who.driver, involved, is_young, -seat if involved else seat

    return min(seats, key=rank, default=None)


async def _ask(
    running: Running[Any], umpire: PlayerId, case: Case, sound: Samples | None, ruled: Sequence[str]
) -> Decision:
    """Plays the answer back. Silence means that it stands."""
    talk = running.talk
    if sound is not None:
        await talk.say(talk.line("listen"))
        running.table.speaker.replay(sound)
    else:
        text = case.answer.text.rstrip(".!")
        await talk.say(talk.line("was_typed" if text else "was_silent", text=text))
    talk.mention(*ruled)
    name, unruled = running.name(umpire), not running.history.objected
    was_clean = case.verdict is Verdict.CLEAN and not unruled
    menu = menus.UMPIRE_WITHOUT_A_FOUL if was_clean else menus.UMPIRE
    question = menus.Question(
        menu, names={"name": name}, line="ask_umpire", by=name, wishes_wait=unruled
    )
    reply = await menus.ask(running, question)
    return Decision.CANCELLED if reply and reply.intent == "cancel" else Decision.STANDS
