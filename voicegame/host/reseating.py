"""Works out the change of seats that a wish or a phone asks for, and says what it is."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from voicegame.host import adjustments, joining, menus, names
from voicegame.host.dialogue import Request
from voicegame.host.running import Running, Wish
from voicegame.rules.players import MOST_PLAYERS, Player, PlayerId
from voicegame.rules.seating import SeatChange

_FOR_WHOSE_TURN_IT_IS = ("skip", "more_time")

_Told = tuple[SeatChange | None, str] | None
"""The change and the line that tells of it. None if nothing came of the wish."""


async def for_a_wish(running: Running[Any], wish: Wish, whose_turn: PlayerId) -> SeatChange | None:
    told = None
    with suppress(menus.Back):
        told = None if running.game.is_over else await _ask(running, wish, whose_turn)
    change, line = told or (None, running.talk.line("never_mind"))
    running.talk.mention(line)
    return change


def for_a_guest(running: Running[Any], guest: Player) -> SeatChange | None:
    """A seat for one who waits with a phone, or the needs that a seated player's has given."""
    roster = running.game.roster
    if (player := roster.id_of(guest.name)) in roster.seated:
        now = replace(roster[player], types=guest.types, blind=guest.blind)
        return None if now == roster[player] else SeatChange("alter", player, now)
    if not roster.has_room_for(guest):
        return None
    change, line = _seat(running, guest)
    running.talk.mention(line)
    return change


def subject(
    running: Running[Any], request: Request, whose_turn: PlayerId, in_turn: bool
) -> PlayerId | None:
    """Whom a wish is about, if that is plain. `in_turn` is as in `Wish`."""
    request = _with_the_new_name(running, request)
    own = not names.speaks_of_another(request, running.language)
    if name := request.player or (request.speaker if own else None):
        return PlayerId(running.game.roster.id_of(name))
    obvious = request.intent in _FOR_WHOSE_TURN_IT_IS or (request.typed and in_turn)
    return whose_turn if own and obvious else None


async def _ask(running: Running[Any], wish: Wish, whose_turn: PlayerId) -> _Told:
    request, line = wish.request, running.talk.line
    if request.intent == "join":
        return await _join(running, request)
    request = _with_the_new_name(running, request)
    if (player := subject(running, request, whose_turn, wish.in_turn)) is None:
        # A wrong guess would send the wrong person to bed.
        roster = running.game.roster
        if not (name := await joining.who(running, roster.playing, f"ask_who_{request.intent}")):
            return None
        player = roster.id_of(name)
    if player not in running.game.roster.seated:
        return None
    who = running.game.roster[player]
    match request.intent:
        case "more_time":
            told = adjustments.more_time(running, who.name)
            running.record(running.history)  # An animal's time is saved with the game.
            return None, told
        case "blind":
            return SeatChange("alter", player, replace(who, blind=True)), line(
                "blind", name=who.name
            )
        case "skip":
            return SeatChange("skip", player, who), line("skipped", name=who.name)
        case "leave":
            return SeatChange("leave", player, who), line("left", name=who.name)
    return await _rename(running, request, player)


def _with_the_new_name(running: Running[Any], request: Request) -> Request:
    spoken_rename = request.intent == "rename" and not request.tapped
    if spoken_rename and names.is_the_new_name(request, running.language):
        return replace(request, name=request.player, player="")
    return request


async def _join(running: Running[Any], request: Request) -> _Told:
    roster = running.game.roster
    if len(roster.seated) >= MOST_PLAYERS:
        return None, running.talk.line("table_full")
    if not (name := await joining.new_name(running, request, roster.playing, "newcomer")):
        return None
    if (known := roster.players.get(roster.id_of(name))) is None:
        is_adult = names.is_a_grown_up(name, running.language)
        known = Player(name) if is_adult else await joining.with_a_level(running, name, "")
    return _seat(running, known)


def _seat(running: Running[Any], newcomer: Player) -> tuple[SeatChange, str]:
    roster = running.game.roster
    player = joining.with_animals((*roster.playing, newcomer), running.language.animals)[-1]
    if roster.id_of(player.name) not in roster.players:
        running.preferences.pass_on(player.name)
    line = running.talk.line("joined_late", name=player.name)
    return SeatChange("join", roster.id_of(player.name), player), line


async def _rename(running: Running[Any], request: Request, player: PlayerId) -> _Told:
    """Not to the name of one who has left, since a name stands for a player in the records."""
    old, preferences = running.game.roster[player], running.preferences
    others = [other for key, other in running.game.roster.players.items() if key != player]
    if not (name := await joining.new_name(running, request, others, "new_name")):
        return None
    time = preferences.needs(old.name).time
    preferences.pass_on(name)
    if time != preferences.needs(name).time == 1:
        preferences.give_time(name, time)
    now = replace(old, name=name, animal=name if name in running.language.animals else old.animal)
    return SeatChange("alter", player, now), running.talk.line("renamed", old=old.name, name=name)
