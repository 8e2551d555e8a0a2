"""The whole evening: a saved game or a table of players, and one game after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voicegame.host import joining
from voicegame.host.commentary import Commentary
from voicegame.host.dialogue import Dialogue
from voicegame.host.joining import Plan
from voicegame.host.pause import NewGame
from voicegame.host.yes_no import Keeper, Match
from voicegame.locales import language
from voicegame.rules import cards, yes_no
from voicegame.rules.cards import Card, Level
from voicegame.rules.records import records
from voicegame.rules.setup import BOARDS, Bell, Mode, Setup, arrange
from voicegame.rules.yes_no import Game
from voicegame.storage.games import Games, Saved, Slot

Start = tuple[Slot, list[str]]
"""A game, and the words that open it."""


class OtherLanguage(Exception):
    """The evening must start again, with another voice and recogniser."""

    def __init__(self, code: str) -> None:
        self.code = code


@dataclass(frozen=True)
class Wishes:
    """What was settled before the host said a word."""

    plan: Plan
    seed: int
    repeatable: bool = False
    """The seed alone deals the cards, whatever was heard before."""
    bell: Bell | None = None
    target: int | None = None
    decks: tuple[str, ...] = ()
    cards: str | None = None
    ask_language: bool = False
    joining: bool = False
    """The players have already said that they are a new table."""
    resuming: Slot | None = None


class Evening:
    def __init__(
        self,
        talk: Dialogue,
        games: Games,
        wishes: Wishes,
        cards_of: Callable[[Saved], Sequence[Card]],
    ) -> None:
        self._talk = talk
        self._games = games
        self._wishes = wishes
        self._cards_of = cards_of
        self._seed = wishes.seed
        self._scripted = bool(wishes.plan.players or wishes.resuming)
        """The command line said who plays, so nothing is asked and one game is played."""

    async def host(self) -> None:
        self._talk.table.drive(bool(self._wishes.plan.car))
        start: Start | None = await self._first_game()
        while start:
            slot, opening = start
            try:
                await self._play(slot, opening)
            except NewGame:
                start = await self._another_game(slot.saved.game.setup)
            else:
                start = None if self._scripted else await self._encore(slot.saved.game.setup)

    async def _first_game(self) -> Start:
        talk, wishes = self._talk, self._wishes
        if wishes.resuming:
            return self._resumed(wishes.resuming)
        if wishes.plan.players:
            setup = self._setup(wishes.plan)
            return self._new(setup), [talk.line("welcome"), *Commentary(talk, setup).rules()]
        welcome = talk.line("welcome")
        if wishes.joining or not (last := next(self._games.latest_first(), None)):
            return await self._join(welcome)
        game = last.saved.game
        if not yes_no.is_under_way(game):
            return await self._same_table(game.setup, welcome)
        choices = talk.options("continue", "new_game")
        if (
            await talk.choose("resume", choices, welcome, names=self._names(game.setup))
            == "new_game"
        ):
            return await self._same_table(game.setup)
        return self._resumed(last)

    async def _another_game(self, setup: Setup) -> Start:
        if self._scripted:
            return self._new(setup), [self._talk.line("afresh")]
        return await self._same_table(setup)

    async def _encore(self, setup: Setup) -> Start | None:
        talk = self._talk
        match await talk.choose("encore", talk.options("again", "new_players", "quit")):
            case "again":
                return self._new(setup), []
            case "new_players":
                return await self._join()
        await talk.say(talk.line("goodbye"))
        return None

    async def _same_table(self, last: Setup, *lead: str) -> Start:
        talk, plan = self._talk, self._as_before(last)
        setup, choices = self._setup(plan), talk.options("same", "other_game", "new_players")
        match await talk.choose("same_table", choices, *lead, names=self._names(setup)):
            case "new_players":
                return await self._join()
            case "other_game":
                setup = self._setup(await joining.choose_game(talk, Plan(plan.players)))
        return self._new(setup), Commentary(talk, setup).goal()

    async def _join(self, *lead: str) -> Start:
        talk, wishes = self._talk, self._wishes
        if wishes.ask_language:
            code = await talk.choose("language", talk.options(*language.codes()), *lead)
            if code and code != talk.language.code:
                raise OtherLanguage(code)
            lead = ()
        players = await joining.seat_players(talk, wishes.plan.mode, *lead)
        setup = self._setup(await joining.choose_game(talk, replace(wishes.plan, players=players)))
        commentary = Commentary(talk, setup)
        if next(self._games.latest_first(), None):
            return self._new(setup), commentary.rules()
        await talk.say(talk.line("rules"), talk.line("more_rules"))
        await joining.practise(talk, players[0].name)
        return self._new(setup), [*commentary.goal(), talk.line("commands")]

    def _names(self, setup: Setup) -> str:
        return self._talk.both(player.name for player in setup.players)

    def _as_before(self, setup: Setup) -> Plan:
        wished = self._wishes.plan
        car = setup.car if wished.car is None else wished.car
        players = tuple(replace(player, driver=player.driver and car) for player in setup.players)
        length = next((board for board in BOARDS.values() if board == setup.board), None)
        mode = wished.mode or (None if car else setup.mode)
        return Plan(
            players[:1] if mode is Mode.SOLO else players, mode, wished.board or length, car
        )

    def _setup(self, plan: Plan) -> Setup:
        wishes, settings = self._wishes, self._talk.preferences.settings
        return arrange(
            joining.with_animals(plan.players or (), self._talk.language.animals),
            plan.mode,
            wishes.bell,
            wishes.target,
            plan.board or BOARDS[settings.board],
            settings.by_the_book,
            Level(settings.pile),
            bool(plan.car),
        )

    def _new(self, setup: Setup) -> Slot:
        wishes = self._wishes
        game = yes_no.start(setup, self._seed)
        return Slot(Saved(game, self._talk.language.code, wishes.decks, wishes.cards))

    def _resumed(self, slot: Slot) -> Start:
        game = slot.saved.game
        players = joining.with_animals(game.setup.players, self._talk.language.animals)
        game = replace(game, setup=replace(game.setup, players=players))
        saved = replace(slot.saved, game=game, lang=self._talk.language.code)
        opening = [self._talk.line("resumed"), *Commentary(self._talk, game.setup).standings(game)]
        return replace(slot, saved=saved), opening

    async def _play(self, slot: Slot, opening: Sequence[str]) -> None:
        def save(game: Game) -> None:
            nonlocal slot
            slot = self._games.save(slot, game)

        game, deck = slot.saved.game, self._cards_of(slot.saved)
        fresh = self._wishes.repeatable and not slot.id
        piles = cards.deal(deck, [] if fresh else self._games.heard(deck), self._seed)
        self._seed += 1
        self._talk.table.drive(game.setup.car)
        keeper = Keeper(save, self._games.note_heard, self._solo_record(slot))
        await Match(self._talk, game, piles, keeper).play(opening)

    def _solo_record(self, slot: Slot) -> int:
        setup = slot.saved.game.setup
        if setup.mode is not Mode.SOLO:
            return 0
        earlier = records(s.saved.game for s in self._games.latest_first() if s.id != slot.id)
        record = earlier.get(setup.players[0].name.lower())
        return record.solo_cards if record else 0
