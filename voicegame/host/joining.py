"""Who is playing, and what: all by voice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicegame.host.answers import answer_of
from voicegame.host.dialogue import Dialogue
from voicegame.host.table import Signal
from voicegame.host.views import Heard, Said
from voicegame.listening.expectation import Expectation
from voicegame.rules.cards import Level
from voicegame.rules.fouls import Verdict, judge
from voicegame.rules.setup import BOARDS, LONGEST_NAME, MOST_PLAYERS, Mode, Player

_PRACTICE_S = 8


@dataclass(frozen=True)
class Plan:
    """What is settled so far. What is None is still to be asked."""

    players: tuple[Player, ...] | None = None
    mode: Mode | None = None
    board: str | None = None
    car: bool | None = None


async def choose_game(talk: Dialogue, plan: Plan) -> Plan:
    players = plan.players or ()
    if len(players) > 1 and not (plan.mode or plan.car):
        choice = await talk.choose("mode", talk.options("cards", "board", "car"))
        plan = replace(plan, mode=Mode.BOARD if choice == "board" else None, car=choice == "car")
    if plan.mode is Mode.BOARD and not plan.board:
        length = await talk.choose("board", talk.options(*BOARDS))
        plan = replace(plan, board=BOARDS[length] if length else None)
    adults = [player for player in players if player.level is Level.ADULT]
    driver = None
    if plan.car and adults:
        talk.table.drive(True)
        choices = by_name(adults) | talk.options("nobody")
        driver = await talk.choose(
            "driver", choices, names=talk.either(w[0] for w in choices.values())
        )
    return replace(plan, players=tuple(replace(p, driver=p.name == driver) for p in players))


async def practise(talk: Dialogue, name: str) -> None:
    question = talk.line("practice", name=name)
    talk.table.show(Said(question))
    answer = answer_of((await talk.hear([question], Expectation(_PRACTICE_S))).ending)
    talk.table.show(Heard(answer.text, name, answer.understood))
    verdict = judge(answer, [], talk.language.vocabulary).verdict
    if verdict is not Verdict.CLEAN:
        talk.table.signal(Signal.BELL)
    key = {Verdict.CLEAN: "practice_clean", Verdict.HESITATION: "practice_slow"}
    await talk.say(talk.line(key.get(verdict, "practice_foul")))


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
    while len(players) < most:
        taken = [player.name.lower() for player in players]
        free = [animal for animal in talk.language.animals if animal.lower() not in taken]
        choices: dict[str, Sequence[str]] = {animal: (animal,) for animal in free}
        if len(players) >= least:
            choices |= talk.options("start")
        menu = (
            "first_player"
            if not players
            else "next_player"
            if "start" in choices
            else "second_player"
        )
        name = await talk.choose(menu, choices, *lead, free_text=True, animals=talk.either(free))
        lead = ()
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
        level = await talk.choose("level", talk.options("child", "adult"), name=name)
        players.append(Player(name, Level(level or "adult")))
    return with_animals(tuple(players), talk.language.animals)
