"""The whole evening: a saved game or a table of players, and one game after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voicegame.host import joining
from voicegame.host.bluff.programme import Bluff
from voicegame.host.dialogue import Dialogue
from voicegame.host.pause import NewGame
from voicegame.host.plan import Plan, Programme, Wishes
from voicegame.host.yes_no.programme import YesNo
from voicegame.locales import language
from voicegame.rules.bluff.cards import Card as BluffCard
from voicegame.rules.cards import Card
from voicegame.rules.games import AnyGame, GameName, is_under_way, name_of
from voicegame.storage.games import Games, Saved, Slot

Start = tuple[Slot, list[str]]
"""A game, and the words that open it."""


class OtherLanguage(Exception):
    """The evening must start again, with another voice and recogniser."""

    def __init__(self, code: str) -> None:
        self.code = code


@dataclass(frozen=True)
class Decks:
    """The cards that a game is played with."""

    yes_no: Callable[[Saved], Sequence[Card]]
    bluff: Callable[[Saved], Sequence[BluffCard]]


class Evening:
    def __init__(self, talk: Dialogue, games: Games, wishes: Wishes, decks: Decks) -> None:
        self._talk = talk
        self._games = games
        self._wishes = wishes
        self._programmes: dict[GameName, Programme] = {
            GameName.YES_NO: YesNo(talk, games, wishes, decks.yes_no),
            GameName.BLUFF: Bluff(talk, games, wishes, decks.bluff),
        }
        self._seed = wishes.seed
        self._scripted = bool(wishes.plan.players or wishes.resuming)
        """The command line said who plays, so nothing is asked and one game is played."""

    async def host(self) -> None:
        self._talk.gone_after_s = self._wishes.gone_after_s
        self._talk.table.drive(bool(self._wishes.plan.car))
        start: Start | None = await self._first_game()
        while start:
            slot, opening = start
            game, seed = slot.saved.game, self._seed
            self._seed += 1
            self._talk.table.drive(game.setup.car or bool(slot.id and self._wishes.plan.car))
            try:
                await self._programme(game).play(slot, opening, seed)
            except NewGame:
                start = await self._another_game(game)
            else:
                start = None if self._scripted else await self._encore(game)

    async def _first_game(self) -> Start:
        talk, wishes = self._talk, self._wishes
        greeting = [talk.line("welcome"), *joining.invitation(talk)]
        if wishes.resuming:
            return self._resumed(wishes.resuming, *greeting[1:])
        if wishes.plan.players:
            game = self._start(wishes.plan)
            return self._new(game), [*greeting, *self._programme(game).opening(game, True)]
        if wishes.joining or not (last := next(self._games.latest_first(), None)):
            return await self._join(*greeting)
        last = next(self._games.latest_first(wishes.plan.game), last)
        game = last.saved.game
        if not is_under_way(game) or wishes.plan.game not in (None, name_of(game)):
            return await self._same_table(game, *greeting)
        choices = talk.options("continue", "new_game")
        if await talk.choose("resume", choices, *greeting, names=self._names(game)) == "new_game":
            return await self._same_table(game)
        return self._resumed(last)

    async def _another_game(self, last: AnyGame) -> Start:
        if self._scripted:
            return self._again(last), [self._talk.line("afresh")]
        return await self._same_table(last)

    async def _encore(self, last: AnyGame) -> Start | None:
        talk = self._talk
        match await talk.choose(
            "encore", talk.options("again", "other_game", "new_players", "quit")
        ):
            case "again":
                return self._again(last), []
            case "other_game":
                return await self._introduce(await self._choose(self._anything_for(last)))
            case "new_players":
                return await self._join()
        await talk.say(talk.line("goodbye"))
        return None

    async def _same_table(self, last: AnyGame, *lead: str) -> Start:
        talk = self._talk
        game = self._start(self._programme(last).as_before(last, self._wishes.plan))
        choices = talk.options("same", "other_game", "new_players")
        match await talk.choose("same_table", choices, *lead, names=self._names(game)):
            case "new_players":
                return await self._join()
            case "other_game":
                game = await self._choose(self._anything_for(last))
        return await self._introduce(game, with_rules=name_of(game) is not name_of(last))

    async def _join(self, *lead: str) -> Start:
        talk, wishes = self._talk, self._wishes
        if wishes.ask_language:
            code = await talk.choose("language", talk.options(*language.codes()), *lead)
            if code and code != talk.language.code:
                raise OtherLanguage(code)
            lead = ()
        players = await joining.seat_players(talk, wishes.plan.mode, *lead)
        return await self._introduce(await self._choose(replace(wishes.plan, players=players)))

    async def _choose(self, plan: Plan) -> AnyGame:
        name = plan.game or await self._talk.choose("game", self._talk.options(*GameName))
        plan = replace(plan, game=GameName(name or GameName.YES_NO))
        assert plan.game
        return self._start(await self._programmes[plan.game].choose(plan))

    async def _introduce(self, game: AnyGame, with_rules: bool = True) -> Start:
        programme = self._programme(game)
        if next(self._games.latest_first(name_of(game)), None):
            return self._new(game), programme.opening(game, with_rules)
        return self._new(game), await programme.teach(game)

    def _anything_for(self, last: AnyGame) -> Plan:
        """The same players. A deck that was named is for one game only."""
        players = tuple(replace(player, driver=False) for player in last.setup.players)
        return Plan(players, name_of(last) if self._wishes.decks else None)

    def _programme(self, game: AnyGame) -> Programme:
        return self._programmes[name_of(game)]

    def _names(self, game: AnyGame) -> str:
        return self._talk.both(player.name for player in game.setup.players)

    def _start(self, plan: Plan) -> AnyGame:
        players = joining.with_animals(plan.players or (), self._talk.language.animals)
        programme = self._programmes[plan.game or GameName.YES_NO]
        return programme.start(replace(plan, players=players), self._seed)

    def _again(self, last: AnyGame) -> Slot:
        fresh = self._start(self._programme(last).as_before(last, Plan()))
        return self._new(_changed(fresh, setup=last.setup))

    def _new(self, game: AnyGame) -> Slot:
        source = self._wishes.resuming.saved if self._wishes.resuming else self._wishes
        return Slot(Saved(game, self._talk.language.code, source.decks, source.cards))

    def _resumed(self, slot: Slot, *lead: str) -> Start:
        game, talk = slot.saved.game, self._talk
        players = joining.with_animals(game.setup.players, talk.language.animals)
        game = _changed(game, setup=replace(game.setup, players=players))
        saved = replace(slot.saved, game=game, lang=talk.language.code)
        opening = [*lead, talk.line("resumed"), *self._programme(game).standings(game)]
        return replace(slot, saved=saved), opening


def _changed(game: AnyGame, setup: Any) -> AnyGame:
    """`setup` is of the game's own kind."""
    return replace(game, setup=setup)
