"""Menus: they explain themselves, go back a step, and say every default that they take."""

import math
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from voicegame.host import adjustments, topics
from voicegame.host.context import Context
from voicegame.host.dialogue import Request, Until
from voicegame.host.table import PlayersLeft
from voicegame.host.views import Offered
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.locales.language import Language
from voicegame.understanding.meaning import Phrases, Topic

_TRIES = 3
_CHATTER_PASSED_OVER = 1
"""Typed lines in a row. After more, the typist may be lost, and is told the choices."""
_FOR_ONE_PLAYER_S = 20
"""At a keyboard with phones, where a choice is one player's alone."""
_IN_EVERY_MENU = ("repeat", "help", "back", "quit", *topics.VOICE)

Value = TypeVar("Value")


class Back(Exception):
    """They want the question before this one."""


@dataclass(frozen=True)
class Menu:
    name: str
    """In events, and in the lines ask_NAME and help_NAME."""
    options: tuple[str, ...] = ()
    unsaid: tuple[str, ...] = ()
    """Understood, but not offered."""
    context: str = ""
    """For the understanding, where it is not the name."""
    stands_for: Mapping[str, str] = field(default_factory=dict)
    hints: Callable[[Language], Phrases] = lambda _: {}
    back: bool = True
    """Whether it may raise `Back`."""
    seconds: float = 6
    tries: int = _TRIES

    def topic(self, language: Language, choices: Phrases, also: Phrases) -> Topic:
        """`choices` are those that change from table to table, such as the players."""
        options = language.phrases(*self.options)
        others = language.phrases(*_IN_EVERY_MENU, *self.stands_for, *self.unsaid)
        return Topic(
            self.context or self.name,
            choices or options,
            {**options, **also} | {k: v for k, v in others.items() if k not in options},
            self.hints(language),
            stands_for=self.stands_for,
        )


LENGTH = Menu("board", ("long", "short"), context="length")
UMPIRE = Menu("objection", ("stands", "cancel"), context="umpire", back=False, seconds=10, tries=1)
_CONFIRM = Menu("confirm", ("yes", "no"), stands_for={"back": "no"}, tries=2)


@dataclass(frozen=True)
class Question:
    """A menu as it is asked this time."""

    menu: Menu
    choices: Phrases = field(default_factory=dict)
    also: Phrases = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    """For the blanks in its lines."""
    line: str = ""
    """In place of ask_NAME."""
    help: Callable[[], list[str]] | None = None
    """In place of help_NAME."""
    by: str = ""
    """Who is to choose, unless anyone may."""
    speaker: str | None = None
    """Whose voice the table learns from the reply."""
    takes: Callable[[str], bool] = lambda _: False
    """Whether a typed line with no intent is a reply all the same."""
    also_spoken: bool = False
    in_play: Topic | None = None
    """What else may be asked of the host in a running game. The caller serves it."""
    until: Until | None = None


async def ask(context: Context, question: Question, *lead: str) -> Request | None:
    """Asks again in other words after a silence, and then gives up."""
    talk, menu, language = context.talk, question.menu, context.language
    offered = {**question.choices, **language.phrases(*menu.options)}
    topic, listed = menu.topic(language, question.choices, question.also), _firsts(offered)
    wanted = {
        *offered,
        *menu.unsaid,
        *question.also,
        *(question.in_play.others if question.in_play else ()),
    }
    asking = talk.line(question.line or f"ask_{menu.name}", None, **question.names)
    lines, silences = [*lead, asking], 0
    shown = Offered(menu.name, tuple(listed), question.by, tuple(offered), bool(question.in_play))
    # Whoever spoke and was not understood is always asked once more.
    while silences < menu.tries or (silences == 1 and talk.company.overheard):
        reply = await _offer(context, question, topic, shown, lines)
        if reply and (reply.intent in wanted or (not reply.intent and question.takes(reply.text))):
            talk.company.menus_answered += 1
            return reply
        if not reply and question.until and question.until():
            return None
        if not reply and is_out_of_reach(context, question.by):
            talk.attendance.give_up(question.by)
            return None
        silences += reply is None
        lines = await _serve(context, question, reply or Request(), asking, talk.either(listed))
    if talk.company.gone_after_s and not talk.company.anyone_there:
        raise PlayersLeft
    return None


async def choose(context: Context, question: Question, default: str) -> str:
    if reply := await ask(context, question):
        return reply.intent
    return take_the_default(context, question, default)


def is_out_of_reach(context: Context, name: str) -> bool:
    """Their phone has gone, and they cannot speak up instead."""
    return context.table.capabilities.mostly_typed and context.talk.attendance.has_gone(name)


def take_the_default(context: Context, question: Question, default: str) -> str:
    ways = question.choices.get(default) or context.language.choices[default]
    context.talk.mention(context.talk.line("took_default", choice=ways[0]))
    return default


async def confirm(context: Context, line: str, yes: str = "yes", **names: str) -> bool:
    """Saying the wish again is a `yes` too."""
    also = context.language.phrases(yes)
    reply = await ask(context, Question(_CONFIRM, also=also, names=names, line=line))
    return bool(reply and reply.intent in ("yes", yes))


async def lets_it_stand(context: Context, umpire: str, line: str, *lead: str) -> bool:
    """Silence means that it stands."""
    reply = await ask(
        context, Question(UMPIRE, names={"name": umpire}, line=line, by=umpire), *lead
    )
    return not reply or reply.intent == "stands"


async def quit_if_meant(context: Context, request: Request, farewell: str) -> None:
    if request.typed or await confirm(context, "ask_quit", "quit"):
        await context.talk.say(context.talk.line(farewell))
        raise PlayersLeft


async def in_steps(
    context: Context, value: Value, *steps: Callable[[Value], Awaitable[Value]]
) -> Value:
    """`Back` leads to the last step in which they chose something, or else further out."""
    company, place = context.talk.company, 0
    earlier: list[tuple[int, Value]] = []
    while place < len(steps):
        answered = company.menus_answered
        try:
            after = await steps[place](value)
        except Back:
            if not earlier:
                raise
            place, value = earlier.pop()
        else:
            earlier += [(place, value)] if company.menus_answered > answered else []
            place, value = place + 1, after
    return value


async def _offer(
    context: Context, question: Question, topic: Topic, shown: Offered, lines: Sequence[str]
) -> Request | None:
    """Talk that is not meant for the host gets no reply."""
    context.table.show(shown)
    expected = Expectation(
        question.menu.seconds,
        TurnType.MENU,
        speaker=question.speaker,
        at_most_s=_FOR_ONE_PLAYER_S if question.by else math.inf,
    )
    if question.also_spoken:
        expected = replace(expected, understands=lambda text: text * question.takes(text) or None)
    for _ in range(1 + _CHATTER_PASSED_OVER):
        reply = await context.talk.call(topic, lines, expected, question.until, question.in_play)
        if reply and reply.typed and not reply.listed and question.takes(reply.text):
            reply = Request(text=reply.text, typed=True)
        if not reply or reply.intent or question.takes(reply.text):
            break
        lines = ()
    context.table.show(Offered("", ()))
    return reply


async def _serve(
    context: Context, question: Question, request: Request, asking: str, choices: str
) -> list[str]:
    talk, menu = context.talk, question.menu
    match request.intent:
        case "back" if menu.back:
            raise Back
        case "help" if question.help:
            return [*question.help(), asking]
        case "help" if (key := f"help_{menu.context or menu.name}") in context.language.lines:
            return [talk.line(key), asking]
        case "quit":
            await quit_if_meant(context, request, "goodbye")
            return [asking]
        case "repeat":
            named = all(ways[0] in asking for ways in question.choices.values())
            return [asking if named else f"{choices}?"]
        case wish if wish in topics.VOICE:
            return [adjustments.of_the_voice(context, wish), asking]
    return [talk.line("ask_again", choices=choices)]


def _firsts(phrases: Phrases) -> list[str]:
    return [ways[0] for ways in phrases.values()]
