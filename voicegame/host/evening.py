"""The whole evening: one game after another, each saved as it goes."""

import uuid
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from voicegame.decks.selection import Decks
from voicegame.host import joining, lobby, memory, menus, records
from voicegame.host.context import Context
from voicegame.host.crashes import Crashes
from voicegame.host.dialogue import Dialogue
from voicegame.host.game_host import Resources
from voicegame.host.game_spec import GameSpec
from voicegame.host.loop import GameLoop
from voicegame.host.next_game import NextGame, Start
from voicegame.host.plan import PlayOptions
from voicegame.host.running import Running
from voicegame.host.table import PlayersLeft
from voicegame.rules.history import History
from voicegame.rules.state import GameState
from voicegame.storage.games import SavedGame, SavedGames

_Menu = Callable[[], Awaitable[Start]]
"""What settles the next game."""


class Evening:
    def __init__(
        self,
        context: Context,
        games: Mapping[str, GameSpec],
        saves: SavedGames,
        decks: Decks,
        options: PlayOptions,
    ) -> None:
        if saved := options.resuming:  # The games that follow it have its cards.
            plan = replace(options.plan, game=saved.game) if saved.decks else options.plan
            options = replace(options, plan=plan, decks=saved.decks, cards=saved.cards)
        self._context = replace(context, records=self._records, games=self._saved)
        self._talk = context.talk
        self._games = games
        self._saves = saves
        self._decks = decks
        self._options = options
        self._next = NextGame(self._context, games, saves, options)
        self._last: SavedGame
        """The latest game as it was last saved, with those who have come and gone."""
        self._is_saved = False
        self._crashes = Crashes(context)
        self._id = uuid.uuid4().hex
        self._finished: list[GameState] = []
        context.preferences.table_times = {}

    async def host(self) -> None:
        self._context.table.speaker.drive(bool(self._options.plan.car))
        self._talk.mention(*() if self._options.resuming else [self._talk.line("welcome")])
        if not (self._context.table.capabilities.hears_while_speaking or self._options.joining):
            self._talk.mention(self._talk.line("takes_turns"))
        self._talk.note(self._options.asides)
        joining.invite(self._context)
        menu: _Menu | None = self._next.first
        while menu:
            try:
                start, menu = await self._from_the_top(menu), self._last_save
                menu = await self._play(start)
            except (PlayersLeft, lobby.OtherLanguage):
                raise
            except Exception as error:
                await self._crashes.outlive(error, self._is_saved)

    async def _from_the_top(self, menu: _Menu) -> Start:
        while True:
            with suppress(menus.Back):
                return await menu()

    async def _play(self, start: Start) -> _Menu | None:
        """Gives the menu that follows the game, if any does."""
        self._last = saved = start.saved
        host, in_a_car = self._next.host(saved.game), start.resumed and self._options.plan.car
        self._context.table.speaker.drive(bool(saved.state.in_a_car or in_a_car))
        context = self._context.with_words(self._games[saved.game].words)
        running = Running(context, saved.history, self._save, host.scoreboard)
        loop = GameLoop(host, running, self._resources(start), self._names_a_mode)
        self._next.seed += 1
        try:
            finished = await loop.play(saved.game, start.opening)
        finally:
            if running.has_moved:
                self._crashes.forget()
        self._is_saved = False
        self._saves.put_away(self._last)
        if not finished:
            return partial(self._next.another, loop.abandoned_with, self._last)
        self._finished.append(running.game)
        self._talk.mention(*memory.tally(self._talk, self._finished))
        return None if self._next.scripted else partial(self._next.encore, self._last)

    def _save(self, history: History[Any]) -> bool:
        before, here = self._last, {p.name.lower() for p in history.now.roster.players.values()}
        times = {n: time for n, time in self._context.preferences.table_times.items() if n in here}
        now = replace(before.with_history(history), evening=self._id, times=times)
        self._last = self._saves.save(now)
        self._is_saved = (self._last.id, self._last.revision) != (before.id, before.revision)
        return self._is_saved

    async def _last_save(self) -> Start:
        return self._next.resumed(self._last)

    def _names_a_mode(self, text: str) -> bool:
        return bool(self._next.mode_in(text, self._last))

    def _saved(self, game: str) -> list[GameState]:
        return [saved.state for saved in records.counted(self._saves.latest_first(game))]

    def _records(self, talk: Dialogue) -> list[str]:
        last, saves = self._next.last_table(), records.counted(self._saves.latest_first())
        names = [p.name for p in talk.players or (last.state.roster.playing if last else ())]
        lines = memory.all_wins(talk, (saved.state for saved in saves), names)
        for game in self._games:
            lines += self._next.host(game).records(
                names, [s.state for s in saves if s.game == game]
            )
        return lines or [talk.line("no_records")]

    def _resources(self, start: Start) -> Resources[Any, Any]:
        saved = start.saved
        saves, text_of = self._saves, self._games[saved.game].cards.text_of
        by_the_seed = self._options.repeatable and not start.resumed

        def heard(cards: Sequence[object]) -> list[object]:
            return [] if by_the_seed else saves.heard({text_of(card): card for card in cards})

        def earlier() -> list[GameState]:
            others = records.counted(saves.latest_first(saved.game))
            return [other.state for other in others if other.id != saved.id]

        return Resources(
            self._next.seed,
            start.resumed,
            self._decks.cards_or_ours(saved.game, saved.lang, saved.decks, saved.cards),
            heard,
            lambda card: saves.note_heard(text_of(card)),
            earlier,
            cache(partial(self._decks.ours, saved.game, saved.lang)),
            start.first_time,
        )
