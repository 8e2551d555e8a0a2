"""Saying, asking and listening, for any game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from voicegame.host.table import PlayersLeft, Signal, Table
from voicegame.host.views import Heard, Offered, Said
from voicegame.listening import events
from voicegame.listening.events import Called, Ending, Pressed, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.locales.language import Language
from voicegame.locales.wordings import Wordings

_SECONDS_TO_CHOOSE = 6
_TO_DECIDE_S = 10
_TRIES = 3
_A_DAY_S = 24 * 60 * 60

Choices = Mapping[str, Sequence[str]]
"""What each choice means, and the ways to say it."""
Until = Callable[[], bool]
"""Asked after all news from a phone: whether the turn is over. The host finishes its sentence."""


@dataclass(frozen=True)
class Reply:
    ending: Ending
    rings: tuple[Called | Pressed, ...] = ()


class Dialogue:
    def __init__(
        self, table: Table, language: Language, seed: int, gone_after_s: float | None = None
    ) -> None:
        """With `gone_after_s`, so long a silent pause ends the evening, as does a silent start."""
        self._table = table
        self._language = language
        self._wordings = Wordings(seed)
        self._gone_after_s = gone_after_s
        self._anyone_there = False

    def in_other_words(self, language: Language) -> "Dialogue":
        """With those of a game, once the players have chosen it."""
        other = copy(self)
        other._language = language
        return other

    def line(self, key: str, count: int | None = None, **names: str) -> str:
        return self._wordings.next(self._language, key, count).format(count=count, **names)

    def options(self, *names: str) -> dict[str, Sequence[str]]:
        return {name: self._language.choices[name] for name in names}

    def commands(self, *names: str) -> dict[str, Sequence[str]]:
        return {name: self._language.vocabulary.commands[name] for name in names}

    def phrases(self, *commands: str) -> tuple[str, ...]:
        return tuple(way for ways in self.commands(*commands).values() for way in ways)

    async def say(
        self, *lines: str, unless: Choices | None = None, wait_s: float = 0
    ) -> str | None:
        """Gives the call that cut it off, if one did."""
        return await self._call(lines, unless or {}, Expectation(wait_s, TurnType.ASIDE))

    async def offer(
        self,
        menu: str,
        choices: Choices,
        *lines: str,
        seconds: float,
        also: Choices | None = None,
        by: str = "",
        until: Until | None = None,
        speaker: str | None = None,
    ) -> str | None:
        """Asks once. What is `also` understood is not offered. The reply teaches the table the
        `speaker`'s voice."""
        self._table.show(Offered(menu, tuple(ways[0] for ways in choices.values()), by))
        expected = Expectation(seconds, TurnType.MENU, speaker=speaker)
        choice = await self._call(lines, {**choices, **(also or {})}, expected, until)
        self._table.show(Offered("", ()))
        return choice

    async def wait_for(self, menu: str, choices: Choices, *lines: str) -> str:
        """For as long as the players are there."""
        seconds = self._gone_after_s or _A_DAY_S
        while (choice := await self.offer(menu, choices, *lines, seconds=seconds)) is None:
            if self._gone_after_s:
                raise PlayersLeft
            lines = ()
        return choice

    async def choose(
        self,
        menu: str,
        choices: Choices,
        *lead: str,
        free_text: bool = False,
        also: Choices | None = None,
        by: str = "",
        speaker: str | None = None,
        **names: str,
    ) -> str | None:
        """Asks again in other words, then gives up. With `free_text`, any typed line will do."""
        lines = [*lead, self.line(f"ask_{menu}", None, **names)]
        for _ in range(_TRIES):
            choice = await self.offer(
                menu, choices, *lines, seconds=_SECONDS_TO_CHOOSE, also=also, by=by, speaker=speaker
            )
            if choice and (choice in choices or choice in (also or ()) or free_text):
                return choice
            lines = [self.line("ask_again", choices=self.either(w[0] for w in choices.values()))]
        if self._gone_after_s and not self._anyone_there:
            raise PlayersLeft
        return None

    async def lets_it_stand(self, umpire: str, *lines: str) -> bool:
        """Silence means that it stands. Anything else that is not clear is asked again."""
        choices = self.options("stands", "cancel")
        for _ in range(_TRIES):
            choice = await self.offer("objection", choices, *lines, seconds=_TO_DECIDE_S, by=umpire)
            if choice is None or choice in choices:
                break
            lines = (self.line("ask_again", choices=self.either(w[0] for w in choices.values())),)
        return choice != "cancel"

    async def ask(
        self, lines: Sequence[str], expected: Expectation, until: Until | None = None
    ) -> Ending:
        for line in lines:
            self._table.show(Said(line))
        return (await self.hear(lines, expected, until=until)).ending

    async def hear(
        self,
        lines: Sequence[str],
        expected: Expectation,
        pace: float = 1,
        until: Until | None = None,
    ) -> Reply:
        """Any call but a ring ends the turn at once, as if it were the whole answer."""
        table = self._table
        rung: list[Called | Pressed] = []
        await table.say(lines, expected, pace)
        while True:
            match event := await table.next_event():
                case Pressed():
                    table.show(event)
                    rung.append(event)
                case Called() if event.phrase in expected.rings:
                    rung.append(event)
                case Called():
                    table.speaker.hush()
                    return Reply(Utterance(event.at, event.phrase))
                case Ending():
                    table.speaker.hush()
                    return Reply(event, tuple(rung))
                case events.RunningOut():
                    table.speaker.signal(Signal.RUNNING_OUT)
                case events.PhonesChanged():
                    if until and until():
                        return Reply(Ending(event.at))
                case _:
                    if isinstance(event, events.Speaking):
                        table.speaker.hush()  # A blurted answer cuts the question short.
                    table.show(event)

    def places(self, spaces: Mapping[str, int], goal: str, at: int) -> str:
        """Who stands where on a board: the leaders first, and those who are level together."""
        groups = [
            self.line(
                "on_space", space, names=self.both(name for name in spaces if spaces[name] == space)
            )
            for space in sorted(set(spaces.values()), reverse=True)
        ]
        return " ".join([*groups, self.line(goal, at)])

    def both(self, names: Iterable[str]) -> str:
        return self._listed(list(names), "and")

    def either(self, names: Iterable[str]) -> str:
        return self._listed(list(names), "or")

    def _listed(self, names: list[str], key: str) -> str:
        *first, last = names
        return self.line(key, first=", ".join(first), last=last) if first else last

    async def _call(
        self,
        lines: Sequence[str],
        choices: Choices,
        expected: Expectation,
        until: Until | None = None,
    ) -> str | None:
        meanings = {way: name for name, ways in choices.items() for way in ways}
        ending = await self.ask(lines, replace(expected, calls=tuple(meanings)), until)
        if not isinstance(ending, Utterance):
            return None
        self._anyone_there = True
        if ending.text in meanings:  # Any other line may be a secret that came too late.
            self._table.show(Heard(ending.text))
        return meanings.get(ending.text, ending.text)
