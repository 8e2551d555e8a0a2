"""Saying, asking and listening, for any game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from voicegame.host.table import Signal, Table
from voicegame.host.views import Heard, Offered, Said
from voicegame.listening.events import Called, Ending, Pressed, RunningOut, Speaking, Utterance
from voicegame.listening.expectation import Expectation, Kind
from voicegame.locales.language import Language
from voicegame.locales.wordings import Wordings
from voicegame.storage.settings import Preferences

_SECONDS_TO_CHOOSE = 6
_TRIES = 3

Choices = Mapping[str, Sequence[str]]
"""What each choice means, and the ways to say it."""


@dataclass(frozen=True)
class Reply:
    ending: Ending
    rings: tuple[Called | Pressed, ...] = ()


class Dialogue:
    def __init__(
        self, table: Table, language: Language, preferences: Preferences, seed: int
    ) -> None:
        self.table = table
        self.language = language
        self.preferences = preferences
        self.line = Wordings(language, seed)

    def options(self, *names: str) -> dict[str, Sequence[str]]:
        return {name: self.language.choices[name] for name in names}

    def commands(self, *names: str) -> dict[str, Sequence[str]]:
        return {name: self.language.vocabulary.commands[name] for name in names}

    async def say(
        self, *lines: str, unless: Choices | None = None, wait_s: float = 0
    ) -> str | None:
        """Gives the call that cut it off, if one did."""
        return await self._call(lines, unless or {}, Kind.ASIDE, wait_s)

    async def offer(self, menu: str, choices: Choices, *lines: str, seconds: float) -> str | None:
        """Asks once."""
        self.table.show(Offered(menu, tuple(ways[0] for ways in choices.values())))
        return await self._call(lines, choices, Kind.MENU, seconds)

    async def choose(
        self, menu: str, choices: Choices, *lead: str, free_text: bool = False, **names: str
    ) -> str | None:
        """Asks again in other words, then gives up. With `free_text`, any typed line will do."""
        lines = [*lead, self.line(f"ask_{menu}", None, **names)]
        for _ in range(_TRIES):
            choice = await self.offer(menu, choices, *lines, seconds=_SECONDS_TO_CHOOSE)
            if choice and (choice in choices or free_text):
                return choice
            lines = [self.line("ask_again", choices=self.either(w[0] for w in choices.values()))]
        return None

    async def hear(self, lines: Sequence[str], expected: Expectation, pace: float = 1) -> Reply:
        """Any call but a ring ends the turn at once, as if it were the whole answer."""
        table = self.table
        rung: list[Called | Pressed] = []
        await table.say(lines, expected, pace)
        while True:
            match event := await table.next_event():
                case Pressed():
                    rung.append(event)
                case Called() if event.phrase in expected.rings:
                    rung.append(event)
                case Called():
                    table.hush()
                    return Reply(Utterance(event.at, event.phrase))
                case Ending():
                    table.hush()
                    return Reply(event, tuple(rung))
                case RunningOut():
                    table.signal(Signal.RUNNING_OUT)
                case _:
                    if isinstance(event, Speaking):
                        table.hush()  # A blurted answer cuts the question short.
                    table.show(event)

    def both(self, names: Iterable[str]) -> str:
        return self._listed(list(names), "and")

    def either(self, names: Iterable[str]) -> str:
        return self._listed(list(names), "or")

    def _listed(self, names: list[str], key: str) -> str:
        *first, last = names
        return self.line(key, first=", ".join(first), last=last) if first else last

    async def _call(
        self, lines: Sequence[str], choices: Choices, kind: Kind, seconds: float
    ) -> str | None:
        meanings = {way: name for name, ways in choices.items() for way in ways}
        for line in lines:
            self.table.show(Said(line))
        reply = await self.hear(lines, Expectation(seconds, kind, tuple(meanings)))
        if not isinstance(reply.ending, Utterance):
            return None
        self.table.show(Heard(reply.ending.text))
        return meanings.get(reply.ending.text, reply.ending.text)
