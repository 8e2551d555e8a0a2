"""Who is playing: by voice, by keyboard, or from a phone."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.host.dialogue import Dialogue
from voicegame.host.plan import Plan
from voicegame.host.views import Gathered
from voicegame.rules.cards import Level
from voicegame.rules.games import AnyGame, name_of
from voicegame.rules.setup import LONGEST_NAME, MOST_PLAYERS, Mode, Player

_FOR_PHONES_S = 600
"""Finding a phone and typing a name takes a while, and nobody wants to be hurried."""


def invitation(talk: Dialogue) -> list[str]:
    """How to join by phone, in words that a voice reads well."""
    if not (door := talk.table.means.door):
        return []
    host, _, port = door.address.rpartition(":")
    address = host.replace(".", f" {talk.line('dot')} ")
    return [talk.line("invitation", address=address, port=" ".join(port), code=" ".join(door.code))]


def same_table(game: AnyGame, wished: Plan) -> Plan:
    car = game.setup.car if wished.car is None else wished.car
    players = tuple(replace(player, driver=player.driver and car) for player in game.setup.players)
    return replace(wished, players=players, game=wished.game or name_of(game), car=car)


async def find_the_driver(talk: Dialogue, plan: Plan) -> Plan:
    players, driver = plan.players or (), None
    adults = [player for player in players if player.level is Level.ADULT]
    if plan.car and adults:
        talk.table.drive(True)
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


async def seat_players(talk: Dialogue, mode: Mode | None, *lead: str) -> tuple[Player, ...]:
    most = 1 if mode is Mode.SOLO else MOST_PLAYERS
    least = 1 if mode in (None, Mode.SOLO) else 2
    players: list[Player] = []
    by_phone: set[Player] = set()
    while len(players) < most:
        here = tuple(talk.table.guests())
        players = [player for player in players if player in here or player not in by_phone]
        talk.table.show(Gathered(tuple(players)))
        taken = [player.name.lower() for player in players]
        if guests := [guest for guest in here if guest.name.lower() not in taken]:
            players.append(guests[0])
            by_phone.add(guests[0])
            lead = (*lead, talk.line("joined", name=guests[0].name))
            continue
        free = [animal for animal in talk.language.animals if animal.lower() not in taken]
        name = await _next_name(talk, players, free, len(players) >= least, lead, here)
        lead = ()
        if name is None and talk.table.guests() != here:
            continue
        if name in ("start", None) and len(players) >= least:
            break
        if name is None:
            players += map(Player, free[: max(least, min(2, most)) - len(players)])
            await talk.say(talk.line("seated_anyway", names=talk.both(p.name for p in players)))
            break
        command = name == "start" or talk.language.vocabulary.command(name)
        if command or name.lower() in taken or len(name) > LONGEST_NAME:
            lead = (talk.line("name_refused"),)
            continue
        level = await talk.choose("level", talk.options("child", "adult"), speaker=name, name=name)
        players.append(Player(name, Level(level or "adult")))
    talk.table.show(Gathered(tuple(players), open=False))
    return with_animals(tuple(players), talk.language.animals)


async def _next_name(
    talk: Dialogue,
    players: list[Player],
    free: list[str],
    enough: bool,
    lead: Sequence[str],
    here: Sequence[Player],
) -> str | None:
    choices: dict[str, Sequence[str]] = {animal: (animal,) for animal in free}
    choices |= talk.options("start") if enough else {}
    menu = "next_player" if enough else "second_player" if players else "first_player"
    animals = talk.either(free)
    if not talk.table.means.door:
        return await talk.choose(menu, choices, *lead, free_text=True, animals=animals)
    question = talk.line("ask_next_guest" if enough else "ask_first_guest", animals=animals)
    return await talk.offer(
        menu,
        choices,
        *lead,
        question,
        seconds=_FOR_PHONES_S,
        until=lambda: talk.table.guests() != here,
    )
