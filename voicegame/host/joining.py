"""Who is playing: by voice, by keyboard, or from a phone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from voicegame.host import menus, names, topics
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.menus import Menu, Question
from voicegame.host.plan import Plan
from voicegame.locales.impersonal import Impersonal
from voicegame.locales.language import Language
from voicegame.rules.players import LONGEST_NAME, Level, Player
from voicegame.rules.state import GameState
from voicegame.rules.words import split

ANIMAL = Menu(
    "animal",
    unsaid=("start", "rename", "any"),
    stands_for={"no": "start", "alone": "start", "yes": "repeat"},
    hints=lambda language: language.talk.nicknames,
    explains=False,
)
LEVEL = Menu("level", ("child", "adult"), ("teen",), hints=names.ages)
DRIVER = Menu("driver", ("nobody",), ("me", "yes"), stands_for={"no": "nobody"}, tries=2)
_WHO = Menu("who", tries=2)
_TRIES_AT_A_NAME = 3


def invite(context: Context) -> None:
    """Mentions how to join by phone, in words that a voice reads well."""
    capabilities = context.table.capabilities
    if not ((where := capabilities.invitation) and capabilities.expects_phones):
        return
    line, (host, _, port) = context.talk.line, where.address.rpartition(":")
    address = host.replace(".", f" {line('dot')} ")
    spoken = line("invitation", address=address, port=" ".join(port), code=" ".join(where.code))
    written = line("invitation_written", address=where.address, code=where.code)
    context.talk.mention(spoken, written=written)


def same_table(last: GameState, plan: Plan) -> Plan:
    car = last.in_a_car if plan.car is None else plan.car
    players = tuple(replace(player, driver=player.driver and car) for player in last.roster.playing)
    return replace(plan, players=players, car=car)


async def find_the_driver(context: Context, plan: Plan) -> Plan:
    """Asks who drives, in a car. If nobody says, every adult is treated as a driver."""
    talk, players = context.talk, plan.players or ()
    context = context.among(lambda: players)
    adults = [player for player in players if player.level is Level.ADULT and not player.teen]
    drivers = {player.name for player in adults} if plan.car else set()
    context.table.speaker.drive(bool(plan.car))
    if told := {player.name for player in adults if player.driver}:
        drivers &= told
    elif len(drivers) > ("driver" in talk.asides):
        line = "ask_driver" if len(adults) > 1 else "ask_if_driving"
        blanks = {"names": talk.either(player.name for player in adults)}
        question = Question(DRIVER, topics.by_name(adults), names=blanks, line=line)
        reply = await menus.ask(context, question)
        name = reply.intent if reply else None
        if reply and name in ("me", "yes"):
            name = reply.speaker or await who(context, adults, "ask_who_drives")
        if name:
            drivers &= {name}
        else:
            talk.mention(talk.line("driver_unknown"))
    return replace(plan, players=tuple(replace(p, driver=p.name in drivers) for p in players))


async def who(
    context: Context, among: Sequence[Player], line: str, wishes_wait: bool = False
) -> str | None:
    if len(among) == 1:
        return among[0].name
    blanks = {"names": context.talk.either(player.name for player in among)}
    question = Question(_WHO, topics.by_name(among), context.language.phrases("me"), blanks, line)
    question = replace(question, wishes_wait=wishes_wait)
    reply = await menus.ask(context, question)
    if reply and reply.intent == "me" and not reply.speaker:
        reply = await menus.ask(context, replace(question, also={}, line="ask_who_spoke"))
    if not reply:
        return None
    return reply.speaker if reply.intent == "me" else reply.intent


def with_animals(players: tuple[Player, ...], animals: Sequence[str]) -> tuple[Player, ...]:
    """Names get an animal each, for the recogniser to know them by, and keep it if they can."""
    own = {p.name: a for a in animals for p in players if p.name.lower() == a.lower()}
    for player in players:
        if player.animal in set(animals) - set(own.values()):
            own.setdefault(player.name, player.animal)
    free = iter([animal for animal in animals if animal not in own.values()])
    return tuple(replace(p, animal=own.get(p.name) or next(free)) for p in players)


def for_a_name(context: Context, menu: Menu, taken: Sequence[str]) -> Question:
    """The question for a name. It offers the free animals, and takes any other name too."""
    language, used = context.language, {name.lower() for name in taken}
    free = [animal for animal in language.animals if animal.lower() not in used]
    return Question(
        replace(menu, context="animal"),
        {animal: (animal,) for animal in free},
        {animal: (animal,) for animal in language.animals if animal not in free},
        {"animals": context.talk.either(map(Impersonal, free)) if free else ""},
        takes=partial(names.is_a_name, language=language),
    )


async def name_in(context: Context, reply: Request, taken: Sequence[str]) -> str | None:
    """The name in a reply, if it is free. One that may be misheard is read back first."""
    talk, language = context.talk, context.language
    if reply.intent == "any":
        used = {name.lower() for name in taken}
        free = next((animal for animal in language.animals if animal.lower() not in used), None)
        talk.mention(*[talk.line("took_default", choice=free)] if free else ())
        return free
    name = _given(reply, language)
    if not name or len(name) > LONGEST_NAME:
        return None
    if any(names.sound_alike(name, other) for other in taken):
        talk.mention(talk.line("name_taken", name=name))
        return None
    spelt = reply.typed or reply.tapped
    certain = spelt or name in language.animals or names.is_a_grown_up(name, language)
    return name if certain or await menus.confirm(context, "ask_name_heard", name=name) else None


async def new_name(
    context: Context, request: Request, others: Sequence[Player], menu: str
) -> str | None:
    """The name in the request, or else one that is asked for."""
    taken = [name for player in others for name in (player.name, player.animal)]
    asked = replace(ANIMAL, name=menu, stands_for={"no": "back", "yes": "repeat"}, tries=2)
    question = replace(for_a_name(context, asked, taken), also_spoken=True)
    reply: Request | None = request
    for tries in reversed(range(_TRIES_AT_A_NAME)):
        if not reply or reply.intent == "start":
            break
        if name := await name_in(context, reply, taken):
            return name
        reply = await menus.ask(context, question) if tries else None
    return None


async def newcomer(context: Context, reply: Request, taken: Sequence[str]) -> Player | None:
    """With all that the reply tells, and what was told at the menus before."""
    if not (name := await name_in(context, reply, taken)):
        return None
    animal = name if name in context.language.animals else ""
    if reply.intent == animal and reply.name and reply.name not in context.language.animals:
        own = replace(reply, intent="rename")
        name = await name_in(context, own, [*taken, *context.language.animals]) or name
    player = await with_a_level(context, name, reply.text if reply.intent else "")
    told = context.talk.asides
    driver = "driver" in told and player.level is Level.ADULT
    player = replace(player, animal=animal, blind="blind" in told, driver=driver)
    told -= {"blind", "driver"}
    return player


async def with_a_level(context: Context, name: str, said: str) -> Player:
    """The player, with the level that was `said` along with the name, or else asked for."""
    talk, question = context.talk, Question(LEVEL, names={"name": name}, speaker=name)
    if not (level := names.level_in(said, context.language)):
        reply = await menus.ask(context, question)
        level, said = (reply.intent, reply.text) if reply else ("adult", "")
    ways = context.language.choices[level]
    if not any(set(split(way)) <= set(split(said)) for way in ways):
        talk.mention(talk.line("level_taken", level=ways[0].capitalize()))
    return Player(name, Level.CHILD if level == "child" else Level.ADULT, teen=level == "teen")


def _given(reply: Request, language: Language) -> str:
    name = reply.intent if reply.intent in language.animals else reply.name
    if reply.intent == "join" and not name:
        known = {way.lower(): way for way in (*language.talk.grown_ups, *language.animals)}
        name = next((known[word] for word in split(reply.text) if word in known), "")
    name = name if reply.intent else reply.text.strip(" .")
    return next((animal for animal in language.animals if animal.lower() == name.lower()), name)
