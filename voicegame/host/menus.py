"""Menus: they explain themselves, go back a step, and say every default that they take."""

import math
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeVar

from voicegame.host import adjustments, topics
from voicegame.host.context import Context
from voicegame.host.dialogue import Request, Until
from voicegame.host.running import Running
from voicegame.host.table import PlayersLeft
from voicegame.host.views import Offered
from voicegame.listening.events import Ending, TimeUp
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.locales.language import Language
from voicegame.rules.players import Player
from voicegame.understanding.meaning import Phrases, Topic
from voicegame.understanding.network import ROAD
from voicegame.understanding.understand import ASIDE, ATTENTION

_TRIES = 3
_TRIES_AMID_CHAT = 2
_CHATTER_PASSED_OVER = 1
"""Typed lines in a row. After more, the typist may be lost, and is told the choices."""
_FOR_ONE_PLAYER_S = 20
"""At a keyboard with phones, where a choice is one player's alone."""
_IN_EVERY_MENU = ("repeat", "help", "back", "quit", "record", "how_long", *topics.VOICE)

Value = TypeVar("Value")


class Back(Exception):
    """They want the question before this one."""


class Patience(Enum):
    """When a menu that gets no reply goes on waiting, without a word. In a game, none does."""

    NEVER = auto()
    AMID_CHAT = auto()
    """They are there, but busy."""
    ALWAYS = auto()
    """It has no default."""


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
    first: bool = False
    """Going back only asks it again."""
    seconds: float = 6
    tries: int = _TRIES
    patience: Patience = Patience.AMID_CHAT
    sure: float = Topic.sure
    explains: bool = True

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
            sure=self.sure,
            offered=self.options,
            explains=self.explains,
        )


TEN_MINUTES = "ten_minutes"
LENGTH = Menu(
    "board", ("long", "short", TEN_MINUTES), context="length", stands_for={"how_long": "help"}
)
UMPIRE = Menu(
    "objection",
    ("stands", "cancel"),
    context="umpire",
    stands_for={"foul": "stands", "fair": "cancel"},
    back=False,
    seconds=10,
    tries=1,
    sure=0.7,
)
UMPIRE_WITHOUT_A_FOUL = replace(UMPIRE, stands_for={"foul": "cancel", "fair": "stands"})
"""After a clean ruling, "he did say yes" is no agreement."""
CONFIRM = Menu("confirm", ("yes", "no"), stands_for={"back": "no"}, patience=Patience.NEVER)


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
    wishes_wait: bool = False
    """In a running game, they do not interrupt it but are served after the step."""
    until: Until | None = None


async def ask(context: Context, question: Question) -> Request | None:
    """Asks again in other words after a silence, and then gives up or waits. In a running game,
    any wish that works there may interrupt it."""
    talk, menu, language = context.talk, question.menu, context.language
    offered = {**question.choices, **language.phrases(*menu.options)}
    listed, wanted = (
        [ways[0] for ways in offered.values()],
        {*offered, *menu.unsaid, *question.also},
    )
    asking = talk.line(question.line or f"ask_{menu.name}", None, **question.names)
    in_play = isinstance(context, Running)
    may_go_back = menu.back and not menu.first and menu.name != CONFIRM.name
    shown = Offered(menu.name, tuple(listed), question.by, tuple(offered), in_play, may_go_back)
    lines, silences, reply = [asking], 0, Request()
    # Whoever spoke and was not understood is always asked once more.
    while silences < menu.tries or (silences == 1 and reply.text) or _waits(context, menu, reply):
        reply = await _offer(context, question, shown, lines, silences)
        if reply.intent in wanted or not (reply.intent or _is_chatter(question, reply)):
            return reply
        if reply.timed_out and question.until and question.until():
            return None
        if reply.timed_out and context.is_out_of_reach(Player(question.by)):
            talk.attendance.give_up(question.by)
            return None
        silences += reply.timed_out
        lines = await _serve(context, question, reply, asking, talk.either(listed))
    if talk.gone_after_s and not talk.anyone_spoke:
        raise PlayersLeft
    return None


async def choose(context: Context, question: Question, default: str) -> str:
    return (await reply_or(context, question, default)).intent


async def reply_or(context: Context, question: Question, default: str) -> Request:
    """The default is taken, and said, if they say nothing or leave it to the host."""
    menu = replace(question.menu, unsaid=(*question.menu.unsaid, "any"))
    if (reply := await ask(context, replace(question, menu=menu))) and reply.intent != "any":
        return reply
    ways = question.choices.get(default) or context.language.choices[default]
    context.talk.mention(context.talk.line("took_default", choice=ways[0]))
    return Request(default)


async def confirm(
    context: Context, line: str, yes: str = "yes", tries: int = 2, **names: str
) -> bool:
    """Asks a yes-or-no question. The wish named by `yes` counts as a yes too."""
    also = context.language.phrases(yes)
    menu = replace(CONFIRM, tries=tries)
    reply = await ask(context, Question(menu, also=also, names=names, line=line))
    return bool(reply and reply.intent in ("yes", yes))


async def is_meant(context: Context, request: Request, wish: str) -> bool:
    """Quitting and a new game are confirmed, unless their listed phrase was typed."""
    meant = request.confirmed or (request.typed and request.listed)
    return meant or await confirm(context, f"ask_{wish}", wish)


def as_meant(request: Request) -> Request:
    """Where no answer is wanted, only quitting and a new game are asked back."""
    return replace(request, confirmed=request.intent not in ("quit", "new_game"))


async def quit_if_meant(context: Context, request: Request) -> None:
    if await is_meant(context, request, "quit"):
        await context.talk.say(context.talk.line(context.farewell))
        raise PlayersLeft


async def in_steps(value: Value, *steps: Callable[[Value], Awaitable[Value]]) -> Value:
    """Runs the steps in order. `Back` returns to the last that changed the value, if any did."""
    place = 0
    earlier: list[tuple[int, Value]] = []
    while place < len(steps):
        try:
            after = await steps[place](value)
        except Back:
            if not earlier:
                raise
            place, value = earlier.pop()
        else:
            earlier += [(place, value)] if after != value else []
            place, value = place + 1, after
    return value


def _is_chatter(question: Question, reply: Request) -> bool:
    return not reply.intent and (reply.timed_out or not question.takes(reply.text))


def _waits(context: Context, menu: Menu, reply: Request) -> bool:
    """A served evening in which nothing has been heard at all ends instead."""
    talk = context.talk
    is_empty = talk.gone_after_s and not (talk.anyone_spoke or reply.amid_chat)
    if is_empty or isinstance(context, Running):
        return False
    busy = reply.amid_chat or not reply.timed_out
    return menu.patience is Patience.ALWAYS or (menu.patience is Patience.AMID_CHAT and busy)


async def _listen(
    context: Context, question: Question, lines: Sequence[str], expected: Expectation, silences: int
) -> Ending:
    """Once the host has asked often enough, it waits for a reply without a word."""
    talk, menu, silent_s = context.talk, question.menu, 0.0
    while True:
        ending = await talk.ask(lines, expected, question.until)
        if not isinstance(ending, TimeUp) or ending.text:
            return ending
        tries = min(menu.tries, _TRIES_AMID_CHAT) if ending.amid_chat else menu.tries
        nothing = Request(timed_out=True, amid_chat=ending.amid_chat)
        if silences + 1 < tries or not _waits(context, menu, nothing):
            return ending
        lines, silent_s = (), silent_s + menu.seconds
        if talk.gone_after_s and silent_s >= talk.gone_after_s:
            raise PlayersLeft


async def _offer(
    context: Context, question: Question, shown: Offered, lines: Sequence[str], silences: int
) -> Request:
    """Asks once, and gives the reply. Talk that is not meant for the host is passed over."""
    talk, wishes = context.talk, _wishes(context, question.menu)
    topic = question.menu.topic(context.language, question.choices, question.also)
    topic = replace(topic, takes_asides=not wishes)
    context.table.show(shown)
    expected = Expectation(
        question.menu.seconds,
        TurnType.MENU,
        speaker=question.speaker,
        at_most_s=_FOR_ONE_PLAYER_S if question.by else math.inf,
    )
    if question.also_spoken:
        expected = replace(expected, understands=lambda text: text * question.takes(text) or None)
    for each in filter(None, [topic, wishes]):
        expected = talk.listening_for(each, expected)
    for _ in range(1 + _CHATTER_PASSED_OVER):
        ending = await _listen(context, question, lines, expected, silences)
        reply = talk.request_in(ending, topic)
        if wishes and not (reply.intent and reply.listed):
            # A menu knows no other way to go than quitting, so it takes "leave the game" for that.
            unclaimed = reply.intent in ("quit", ATTENTION) or _is_chatter(question, reply)
            wish = talk.request_in(ending, wishes)
            goes_first = wish.listed or wish.intent == ROAD
            reply = wish if wish.intent and (goes_first or unclaimed) else reply
        talk.acknowledge(reply)
        if reply.typed and not reply.listed and question.takes(reply.text):
            reply = Request(text=reply.text, typed=True)
        talk.note(reply.asides if reply.intent and not wishes else ())
        if reply.timed_out or not _is_chatter(question, reply):
            break
        lines = ()
    context.table.show(Offered("", ()))
    return reply


def _wishes(context: Context, menu: Menu) -> Topic | None:
    """What else may be asked at this menu, if a game is running."""
    if not isinstance(context, Running):
        return None
    topic = context.topic()
    return topic.only(topic.others.keys() - {menu.name})  # No objection at the objection's menu.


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
            await quit_if_meant(context, request)
            return [asking]
        case wish if wish == ROAD and isinstance(context, Running):
            context.interrupt(request, False)
        case wish if wish == ASIDE:
            return [asking]
        case "record" if not isinstance(context, Running):
            return [*context.records(talk), asking]
        case "how_long" if not isinstance(context, Running):
            return [talk.line("how_long"), asking]
        case "repeat":
            named = all(ways[0] in asking for ways in question.choices.values())
            return [asking if named else f"{choices}?"]
        case wish if wish in topics.VOICE:
            return [adjustments.of_the_voice(context, request), asking]
        case wish if isinstance(context, Running) and wish in context.topic().others.keys() - {
            "help"
        }:
            if request.typed and question.by and menu.name != UMPIRE.name:
                request = replace(request, speaker=question.by)
            request = request if menu.name == CONFIRM.name else as_meant(request)
            (context.defer if question.wishes_wait else context.interrupt)(request, False)
            return [talk.line("in_a_moment"), asking]
    missed = [talk.line("not_understood")] if request.text and not request.intent else []
    return [*missed, talk.line("ask_again", choices=choices) if choices else asking]
