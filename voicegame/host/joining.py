"""Who is playing: by voice, by keyboard, or from a phone."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.host.context import Context
from voicegame.host.plan import Plan
from voicegame.host.views import Lobby
from voicegame.rules.players import LONGEST_NAME, Level, Player
from voicegame.rules.state import GameState

_FOR_PHONES_S = 600
"""Finding a phone and typing a name takes a while, and nobody wants to be hurried."""


def invitation(context: Context) -> list[str]:
    """How to join by phone, in words that a voice reads well."""
    if not (where := context.table.capabilities.invitation):
        return []
    line, (host, _, port) = context.talk.line, where.address.rpartition(":")
    address = host.replace(".", f" {line('dot')} ")
    return [line("invitation", address=address, port=" ".join(port), code=" ".join(where.code))]


def same_table(last: GameState, plan: Plan) -> Plan:
    car = last.in_a_car if plan.car is None else plan.car
    players = tuple(replace(player, driver=player.driver and car) for player in last.roster.playing)
    return replace(plan, players=players, car=car)


async def find_the_driver(context: Context, plan: Plan) -> Plan:
    talk = context.talk
    players, driver = plan.players or (), None
    adults = [player for player in players if player.level is Level.ADULT]
    if plan.car and adults:
        context.table.speaker.drive(True)
        choices = by_name(adults) | talk.options("nobody")
        names = talk.either(ways[0] for ways in choices.values())
        driver = await talk.choose("driver", choices, names=names)
    return replace(plan, players=tuple(replace(p, driver=p.name == driver) for p in players))


def by_name(players: list[Player]) -> dict[str, Sequence[str]]:
    return {p.name: tuple(dict.fromkeys([p.animal, p.name])) for p in players}


def with_animals(players: tuple[Player, ...], animals: Sequence[str]) -> tuple[Player, ...]:
    """Typed names get an animal each, for the recogniser to know them by."""
    named = {a: p for a in animals for p in players if p.name.lower() == a.lower()}
    own = {player.name: animal for animal, player in named.items()}
    free = (animal for animal in animals if animal not in named)
    return tuple(replace(p, animal=own.get(p.name) or next(free)) for p in players)


async def seat_players(context: Context, seats: range, *lead: str) -> tuple[Player, ...]:
    talk, least, most = context.talk, seats[0], seats[-1]
    players: list[Player] = []
    by_phone: set[Player] = set()
    while len(players) < most:
        here = tuple(context.table.guests())
        players = [player for player in players if player in here or player not in by_phone]
        context.table.show(Lobby(tuple(players)))
        taken = [player.name.lower() for player in players]
        if guests := [guest for guest in here if guest.name.lower() not in taken]:
            players.append(guests[0])
            by_phone.add(guests[0])
            lead = (*lead, talk.line("joined", name=guests[0].name))
            continue
        free = [animal for animal in context.language.animals if animal.lower() not in taken]
        name = await _next_name(context, players, free, len(players) >= least, lead, here)
        lead = ()
        if name is None and context.table.guests() != here:
            continue
        if name in ("start", None) and len(players) >= least:
            break
        if name is None:
            players += map(Player, free[: max(least, min(2, most)) - len(players)])
            await talk.say(talk.line("seated_anyway", names=talk.both(p.name for p in players)))
            break
        command = name == "start" or context.language.vocabulary.command(name)
        if command or name.lower() in taken or len(name) > LONGEST_NAME:
            lead = (talk.line("name_refused"),)
            continue
        level = await talk.choose("level", talk.options("child", "adult"), speaker=name, name=name)
        players.append(Player(name, Level(level or "adult")))
    context.table.show(Lobby(tuple(players), open=False))
    return with_animals(tuple(players), context.language.animals)


async def _next_name(
    context: Context,
    players: list[Player],
    free: list[str],
    enough: bool,
    lead: Sequence[str],
    here: Sequence[Player],
) -> str | None:
    talk = context.talk
    choices: dict[str, Sequence[str]] = {animal: (animal,) for animal in free}
    choices |= talk.options("start") if enough else {}
    menu = "next_player" if enough else "second_player" if players else "first_player"
    animals = talk.either(free)
    if not context.table.capabilities.invitation:
        return await talk.choose(menu, choices, *lead, free_text=True, animals=animals)
    question = talk.line("ask_next_guest" if enough else "ask_first_guest", animals=animals)
    return await talk.offer(
        menu,
        choices,
        *lead,
        question,
        seconds=_FOR_PHONES_S,
        until=lambda: context.table.guests() != here,
    )
