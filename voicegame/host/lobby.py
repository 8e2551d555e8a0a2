"""A new table takes its seats, one player after another."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import replace

from voicegame.host import joining, menus
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.table import Secrecy
from voicegame.host.views import Lobby
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.understanding.meaning import Phrases

_FOR_PHONES_S = 600
"""Finding a phone and typing a name takes a while, and nobody wants to be hurried."""


class OtherLanguage(Exception):
    """The evening must start again, with another voice and recogniser."""

    def __init__(self, code: str, asides: Set[str]) -> None:
        self.code, self.asides = code, frozenset(asides)


def languages(spoken: str) -> Phrases:
    """The names of all languages, beginning with the one that is `spoken`."""
    return {c: language.names_of(c, spoken) for c in sorted(language.codes(), key=spoken.__ne__)}


class SignUp:
    """Seats a new table. It remembers who has joined, in case they go back from the next menu."""

    def __init__(self, context: Context, seats: range) -> None:
        self._context, self._talk = context, context.talk
        self._least, self._most = seats[0], seats[-1]
        self._players: list[Player] = []
        self._by_phone: set[str] = set()

    async def fill(self) -> tuple[Player, ...]:
        if len(self._players) == self._most:
            self._take_back()
        while len(self._players) < self._most and await self._one_more():
            pass
        self._context.table.show(Lobby(tuple(self._players), open=False))
        return joining.with_animals(tuple(self._players), self._context.language.animals)

    async def _one_more(self) -> bool:
        """Seats or unseats one player. False once all have joined."""
        context = self._context
        self._players = list(filter(self._is_still_in, self._players))
        self._by_phone &= {player.name for player in self._players}
        context.table.show(Lobby(tuple(self._players)))
        taken = [n for p in self._players for n in dict.fromkeys([p.name, p.animal or p.name])]
        if guests := self._newcomers():
            self._players.append(guests[0])
            self._by_phone.add(guests[0].name)
            self._talk.mention(self._talk.line("joined", name=guests[0].name))
            return True
        try:
            reply = await self._ask(taken)
        except menus.Back:
            if not self._take_back():
                raise
            return True
        if not reply:
            if self._phones_have_news() or len(self._players) < self._least:
                return True
            self._talk.mention(self._talk.line("nobody_else"))
            return False
        if reply.intent == "start":
            return len(self._players) < self._least
        if reply.intent in language.codes():
            raise OtherLanguage(reply.intent, self._talk.asides)
        with suppress(menus.Back):
            self._players += filter(None, [await joining.newcomer(context, reply, taken)])
        alone = "alone" in self._talk.asides and self._least <= len(self._players) == 1
        self._talk.asides.difference_update(["alone"] * bool(self._players))
        return not alone

    def _newcomers(self) -> list[Player]:
        taken = {player.name.lower() for player in self._players}
        return [guest for guest in self._context.table.guests() if guest.name.lower() not in taken]

    def _is_still_in(self, player: Player) -> bool:
        """Whether they keep their seat: a phone may fall asleep, but not give its name back."""
        table, name = self._context.table, player.name
        awake = table.secrecy_for(name) is Secrecy.AT_ONCE
        return name not in self._by_phone or awake or table.has_lost_phone(name)

    def _phones_have_news(self) -> bool:
        return bool(self._newcomers()) or not all(map(self._is_still_in, self._players))

    async def _ask(self, taken: list[str]) -> Request | None:
        context, enough = self._context, len(self._players) >= self._least
        name = "next_player" if enough else "second_player" if taken else "first_player"
        patience = menus.Patience.AMID_CHAT if enough else menus.Patience.ALWAYS
        menu = replace(joining.ANIMAL, name=name, options=("start",) * enough, patience=patience)
        question = joining.for_a_name(context, menu, taken)
        if not taken:
            _, *others = languages(context.language.code).items()
            question = replace(question, also=dict(others))
        if context.table.capabilities.invitation:
            question = replace(question, until=self._phones_have_news)
        if context.table.capabilities.expects_phones:
            question = replace(
                question,
                menu=replace(question.menu, seconds=_FOR_PHONES_S, tries=1),
                line="ask_next_guest" if enough else "ask_first_guest",
            )
        elif enough and len(self._players) > self._least:
            question = replace(question, line="ask_next_briefly")
        return await menus.ask(context, question)

    def _take_back(self) -> bool:
        """Unseats the last who joined by voice or keyboard. A phone has a button for that."""
        here = [player for player in self._players if player.name not in self._by_phone]
        if last := here[-1] if here else None:
            self._players.remove(last)
            self._talk.mention(self._talk.line("unseated", name=last.name))
        return last is not None
