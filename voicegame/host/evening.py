"""The whole evening: a saved game or a table of players, and one game after another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from voicegame.decks.selection import Decks
from voicegame.host import joining
from voicegame.host.context import Context
from voicegame.host.game_host import GameHost, Resources
from voicegame.host.game_spec import GameSpec
from voicegame.host.pause import NewGame
from voicegame.host.plan import ModeSpec, Plan, PlayOptions
from voicegame.locales import language
from voicegame.rules.state import GameState
from voicegame.storage.games import SavedGame, SavedGames

Start = tuple[SavedGame, list[str]]
"""A game, and the words that open it."""


class OtherLanguage(Exception):
    """The evening must start again, with another voice and recogniser."""

    def __init__(self, code: str) -> None:
        self.code = code


class Evening:
    def __init__(
        self,
        context: Context,
        games: Mapping[str, GameSpec],
        saves: SavedGames,
        decks: Decks,
        options: PlayOptions,
    ) -> None:
        """The first of the `games` is played if nobody chooses."""
        self._context = context
        self._talk = context.talk
        self._games = games
        self._usual = next(iter(games))
        self._hosts: dict[str, GameHost[Any, Any]] = {}
        self._saves = saves
        self._decks = decks
        self._options = options
        self._seed = options.seed
        self._scripted = bool(options.plan.players or options.resuming)
        """The command line said who plays, so nothing is asked and one game is played."""

    async def host(self) -> None:
        table, in_a_car = self._context.table, bool(self._options.plan.car)
        table.speaker.drive(in_a_car)
        start: Start | None = await self._first_game()
        while start:
            saved, opening = start
            resources = self._resources(saved)
            self._seed += 1
            table.speaker.drive(saved.state.in_a_car or (resources.resumed and in_a_car))
            try:
                await self._host(saved.game).play(saved.state, opening, resources)
            except NewGame:
                start = await self._another_game(saved)
            else:
                start = None if self._scripted else await self._encore(saved)

    async def _first_game(self) -> Start:
        talk, options, wished = self._talk, self._options, self._options.plan.game
        greeting = [talk.line("welcome"), *joining.invitation(self._context)]
        if options.resuming:
            return self._resumed(options.resuming, *greeting[1:])
        if options.plan.players:
            new = self._start(options.plan)
            return new, [*greeting, *self._host(new.game).opening(new.state, True)]
        if options.joining or not (last := next(self._saves.latest_first(), None)):
            return await self._join(*greeting)
        last = next(self._saves.latest_first(wished), last)
        if not last.state.is_under_way or wished not in (None, last.game):
            return await self._same_table(last, *greeting)
        choices = talk.options("continue", "new_game")
        if await talk.choose("resume", choices, *greeting, names=self._names(last)) == "new_game":
            return await self._same_table(last)
        return self._resumed(last)

    async def _another_game(self, last: SavedGame) -> Start:
        if self._scripted:
            return self._again(last), [self._talk.line("afresh")]
        return await self._same_table(last)

    async def _encore(self, last: SavedGame) -> Start | None:
        talk = self._talk
        choices = talk.options("again", "other_game", "new_players", "quit")
        match await talk.choose("encore", choices):
            case "again":
                return self._again(last), []
            case "other_game":
                return await self._introduce(await self._choose(self._anything_for(last)))
            case "new_players":
                return await self._join()
        await talk.say(talk.line("goodbye"))
        return None

    async def _same_table(self, last: SavedGame, *lead: str) -> Start:
        talk, plan = self._talk, joining.same_table(last.state, self._options.plan)
        plan = self._host(last.game).as_before(last.state, plan)
        new = self._start(replace(plan, game=plan.game or last.game))
        choices = talk.options("same", "other_game", "new_players")
        match await talk.choose("same_table", choices, *lead, names=self._names(new)):
            case "new_players":
                return await self._join()
            case "other_game":
                new = await self._choose(self._anything_for(last))
        return await self._introduce(new, with_rules=new.game != last.game)

    async def _join(self, *lead: str) -> Start:
        talk, plan, spoken = self._talk, self._options.plan, self._context.language.code
        if self._options.ask_language:
            choices = {code: language.names_of(code, spoken) for code in language.codes()}
            names = talk.either(choices[c][0] for c in sorted(choices, key=spoken.__ne__))
            code = await talk.choose("language", choices, *lead, languages=names)
            if code and code != spoken:
                raise OtherLanguage(code)
            lead = ()
        mode = self._games[plan.game or self._usual].modes.get(plan.mode or "", ModeSpec())
        players = await joining.seat_players(self._context, mode.seats, *lead)
        return await self._introduce(await self._choose(replace(plan, players=players)))

    async def _choose(self, plan: Plan) -> SavedGame:
        if not (name := plan.game):
            words = self._context.language.with_words
            titles = {key: words(game.words).choices["title"] for key, game in self._games.items()}
            names = self._talk.either(ways[0] for ways in titles.values())
            name = await self._talk.choose("game", titles, games=names) or self._usual
        return self._start(await self._host(name).choose(replace(plan, game=name)))

    async def _introduce(self, new: SavedGame, with_rules: bool = True) -> Start:
        if next(self._saves.latest_first(new.game), None):
            return new, self._host(new.game).opening(new.state, with_rules)
        return new, await self._host(new.game).teach(new.state)

    def _anything_for(self, last: SavedGame) -> Plan:
        """The same players. A deck that was named is for one game only."""
        players = tuple(replace(player, driver=False) for player in last.state.roster.playing)
        return Plan(players, last.game if self._options.decks else None)

    def _host(self, game: str) -> GameHost[Any, Any]:
        if game not in self._hosts:
            context = self._context.with_words(self._games[game].words)
            self._hosts[game] = self._games[game].host(context, self._options)
        return self._hosts[game]

    def _names(self, saved: SavedGame) -> str:
        return self._talk.both(saved.state.standings)

    def _start(self, plan: Plan) -> SavedGame:
        players = joining.with_animals(plan.players or (), self._context.language.animals)
        game = plan.game or self._usual
        return self._new(game, self._host(game).start(replace(plan, players=players), self._seed))

    def _again(self, last: SavedGame) -> SavedGame:
        return self._new(last.game, self._host(last.game).again(last.state, self._seed))

    def _new(self, game: str, state: GameState) -> SavedGame:
        source = self._options.resuming or self._options
        return SavedGame(game, state, self._context.language.code, source.decks, source.cards)

    def _resumed(self, saved: SavedGame, *lead: str) -> Start:
        roster, spoken = saved.state.roster, self._context.language
        playing = joining.with_animals(roster.playing, spoken.animals)
        players = {**roster.players, **dict(zip(roster.seated, playing, strict=True))}
        state = replace(saved.state, roster=replace(roster, players=players))
        opening = [*lead, self._talk.line("resumed"), *self._host(saved.game).standings(state)]
        return replace(saved, state=state, lang=spoken.code), opening

    def _resources(self, saved: SavedGame) -> Resources[Any, Any]:
        saves, text_of = self._saves, self._games[saved.game].cards.text_of
        by_the_seed = self._options.repeatable and not saved.id

        def heard(cards: Sequence[object]) -> list[object]:
            return [] if by_the_seed else saves.heard({text_of(card): card for card in cards})

        def save(state: GameState) -> None:
            nonlocal saved
            saved = saves.save(replace(saved, state=state))

        return Resources(
            self._seed,
            bool(saved.id),
            self._decks.cards_or_ours(saved.game, saved.lang, saved.decks, saved.cards),
            heard,
            lambda card: saves.note_heard(text_of(card)),
            save,
            lambda: (s.state for s in saves.latest_first(saved.game) if s.id != saved.id),
        )
