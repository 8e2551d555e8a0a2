"""The menus that settle who plays what next: a saved game, the same table or a new one."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from voicegame.host import joining, lobby, memory, menus
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.game_host import GameHost
from voicegame.host.game_spec import GameSpec
from voicegame.host.menus import Menu, Question
from voicegame.host.on_offer import GAME, OnOffer
from voicegame.host.plan import ModeSpec, Plan, PlayOptions
from voicegame.rules.state import GameState
from voicegame.storage.games import SavedGame, SavedGames

LANGUAGE = Menu("language", first=True)
RESUME = Menu(
    "resume", ("continue", "new_game"), stands_for={"yes": "continue", "no": "new_game"}, first=True
)
SAME_TABLE = Menu(
    "same_table", ("same", "other_game", "new_players"), stands_for={"yes": "same"}, first=True
)
ENCORE = Menu(
    "encore",
    ("again", "other_game", "new_players", "quit"),
    stands_for={"yes": "again", "any": "again", "no": "quit"},
    first=True,
    seconds=15,
)


class Start(NamedTuple):
    saved: SavedGame
    opening: list[str]
    first_time: bool = False
    resumed: bool = False


class NextGame:
    def __init__(
        self,
        context: Context,
        games: Mapping[str, GameSpec],
        saves: SavedGames,
        options: PlayOptions,
    ) -> None:
        """The first of the `games` is played if nobody chooses."""
        with_phones = context.table.capabilities.invitation
        self._context = context
        self._talk = context.talk
        self._games = games
        self._usual = next(iter(games))
        self._hosts: dict[str, GameHost[Any, Any]] = {}
        self._saves = saves
        self._options = options
        self.seed = options.seed
        self.scripted = bool(options.plan.players or (options.resuming and not with_phones))
        """The command line said who plays, so nothing is asked and one game is played."""

    async def first(self) -> Start:
        """The first game, with a word on the last evening of those who play it."""
        start = await self._first_game()
        earlier = memory.last_evening(self._saves.latest_first(), start.saved.state)
        if start.resumed or not earlier:
            return start
        greeting = memory.greeting(self._talk, [saved.state for saved in earlier])
        same = [saved.state for saved in earlier if saved.game == start.saved.game][:1]
        more = (line for last in same for line in self.host(start.saved.game).recollection(last))
        return start._replace(opening=[greeting, *more, *start.opening])

    async def _first_game(self) -> Start:
        options, wished = self._options, self._options.plan.game
        if options.resuming:
            return self.resumed(options.resuming)
        if options.plan.players:
            new = self._start(options.plan)
            name = [] if self.last_table() else [self._talk.line("commands")]
            return Start(new, [*self.host(new.game).opening(new.state, True), *name])
        if options.joining or not (last := self.last_table()):
            if options.joining:  # Whoever goes back from here is asked for the language.
                self._options = replace(options, joining=False, ask_language=True)
            elif options.ask_language:
                await self._ask_the_language()
            return await self._join()
        last = self.last_table(wished) or last
        if (last.state.is_under_way or last.objected) and wished in (None, last.game):
            question = Question(RESUME, names={"names": self._names(last)})
            if await menus.choose(self._context, question, "continue") == "continue":
                return self.resumed(last)
            start = await self._same_table(last)  # Until it is settled, they may still go back.
            self._saves.put_away(last)
            return start
        return await self._same_table(last)

    def last_table(self, game: str | None = None) -> SavedGame | None:
        """All who sat at a game may have been forgotten."""
        return next((s for s in self._saves.latest_first(game) if s.state.roster.seated), None)

    async def _ask_the_language(self) -> None:
        spoken = self._context.language.code
        choices = lobby.languages(spoken)
        names = {"languages": self._talk.either(ways[0] for ways in choices.values())}
        code = await menus.choose(self._context, Question(LANGUAGE, choices, names=names), spoken)
        if code != spoken:
            raise lobby.OtherLanguage(code, self._talk.asides)

    async def another(self, wish: Request, last: SavedGame) -> Start:
        if (plan := self._game_in(wish, last)) != self._anything_for(last):
            if self.scripted:
                plan = joining.same_table(last.state, replace(plan, car=None))
            return self._introduce(self._start(plan) if self.scripted else await self._choose(plan))
        if self.scripted:
            return Start(self._again(last), [self._talk.line("afresh")])
        return await self._same_table(last)

    def _game_in(self, wish: Request, last: SavedGame) -> Plan:
        """For the same players, with the game that the wish names."""
        plan, on_offer = self._anything_for(last), self._on_offer(len(last.state.roster.seated))
        if not (named := self.mode_in(wish.text, last)) and not (wish.listed or plan.game):
            named = on_offer.game_in(wish.text, Plan(game=last.game))
        return on_offer.chosen(plan, named) if named else plan

    def mode_in(self, text: str, last: SavedGame) -> str:
        played = self.host(last.game).as_before(last.state, Plan())
        return self._on_offer(len(last.state.roster.seated)).mode_in(text, played)

    def _or_a_mode(self, question: Question, last: SavedGame) -> Question:
        return replace(question, takes=lambda t: bool(self.mode_in(t, last)), also_spoken=True)

    async def _other_game(self, wish: Request, last: SavedGame) -> SavedGame:
        return await self._choose(self._game_in(wish, last))

    async def encore(self, last: SavedGame) -> Start:
        reply = await menus.ask(self._context, self._or_a_mode(Question(ENCORE), last))
        match reply and ("other_game" if self.mode_in(reply.text, last) else reply.intent):
            case "again":
                return Start(self._again(last), [])
            case "other_game" if reply:
                return self._introduce(await self._other_game(reply, last))
            case "new_players":
                return await self._join()
        await menus.quit_if_meant(self._context, reply or Request(typed=True, listed=True))
        raise menus.Back

    async def _same_table(self, last: SavedGame) -> Start:
        self._context.preferences.table_times = dict(last.times)
        plan = self.host(last.game).as_before(
            last.state, joining.same_table(last.state, self._options.plan)
        )
        new = self._start(replace(plan, game=plan.game or last.game))
        question = Question(SAME_TABLE, names={"names": self._names(new)})
        reply = await menus.reply_or(self._context, self._or_a_mode(question, last), "same")
        match "other_game" if self.mode_in(reply.text, last) else reply.intent:
            case "new_players":
                return await self._join()
            case "other_game":
                new = await self._other_game(reply, last)
            case _ if "car" in self._talk.asides and not new.state.in_a_car:
                new = await self._choose(replace(self._anything_for(last), game=new.game))
        return self._introduce(new, with_rules=new.game != last.game)

    async def _join(self) -> Start:
        plan = self._options.plan
        mode = self._games[plan.game or self._usual].modes.get(plan.mode or "", ModeSpec())
        sign_up = lobby.SignUp(self._context, mode.seats)

        async def seat(plan: Plan) -> Plan:
            return replace(plan, players=await sign_up.fill())

        new = await self._choose(plan, seat)
        self._context.preferences.table_times = {}
        return self._introduce(new)

    async def _choose(self, plan: Plan, *first: Callable[[Plan], Awaitable[Plan]]) -> SavedGame:
        async def which_game(plan: Plan) -> Plan:
            if plan.game:
                return plan
            on_offer = self._on_offer(0 if plan.mode else len(plan.players or ()))
            names = {"games": self._talk.either(ways[0] for ways in on_offer.names.values())}
            quick = self._context.language.phrases(menus.TEN_MINUTES)
            question = Question(GAME, on_offer.names, quick, names, help=on_offer.pitches)
            while (choice := await menus.choose(self._context, question, self._usual)) in quick:
                plan = replace(plan, length=choice)
                self._talk.mention(self._talk.line("noted_ten_minutes"))
            return on_offer.chosen(plan, choice)

        async def how(plan: Plan) -> Plan:
            return await self.host(plan.game or self._usual).choose(plan)

        return self._start(await menus.in_steps(plan, *first, which_game, how))

    def _on_offer(self, seats: int) -> OnOffer:
        return OnOffer(self._context.language, self._games, seats)

    def _introduce(self, new: SavedGame, with_rules: bool = True) -> Start:
        host = self.host(new.game)
        if next(self._saves.latest_first(new.game), None):
            return Start(new, host.opening(new.state, with_rules))
        return Start(new, host.first_opening(new.state), first_time=True)

    def _anything_for(self, last: SavedGame) -> Plan:
        """A plan with the same players, and the same game only if a deck was named for it."""
        players = tuple(replace(player, driver=False) for player in last.state.roster.playing)
        return Plan(players, last.game if self._options.decks else None)

    def host(self, game: str) -> GameHost[Any, Any]:
        if game not in self._hosts:
            context = self._context.with_words(self._games[game].words)
            self._hosts[game] = self._games[game].host(context, self._options)
        return self._hosts[game]

    def _names(self, saved: SavedGame) -> str:
        return self._talk.both(saved.state.standings)

    def _start(self, plan: Plan) -> SavedGame:
        players = joining.with_animals(plan.players or (), self._context.language.animals)
        game = plan.game or self._usual
        return self._new(game, self.host(game).start(replace(plan, players=players), self.seed))

    def _again(self, last: SavedGame) -> SavedGame:
        return self._new(last.game, self.host(last.game).again(last.state, self.seed))

    def _new(self, game: str, state: GameState) -> SavedGame:
        options = self._options
        return SavedGame(game, state, self._context.language.code, options.decks, options.cards)

    def resumed(self, saved: SavedGame) -> Start:
        host, spoken = self.host(saved.game), self._context.language
        self._context.preferences.table_times = dict(saved.times)

        def as_today(state: GameState) -> Any:
            roster = state.roster
            playing = joining.with_animals(roster.playing, spoken.animals)
            players = {**roster.players, **dict(zip(roster.seated, playing, strict=True))}
            return host.resumed(replace(state, roster=replace(roster, players=players)))

        today = replace(saved.with_history(saved.history.each(as_today)), lang=spoken.code)
        news = [*host.standings(today.state), *host.consequences(saved.state, today.state)]
        return Start(today, [self._talk.line("resumed"), *news], resumed=True)
