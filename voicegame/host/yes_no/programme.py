"""Yes-no as a part of the evening: its modes, its practice question, its cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegame.host import joining
from voicegame.host.answers import answer_of
from voicegame.host.dialogue import Dialogue
from voicegame.host.plan import Plan, Wishes
from voicegame.host.table import Signal
from voicegame.host.views import Heard, Said
from voicegame.host.yes_no.commentary import Commentary
from voicegame.host.yes_no.match import Keeper, Match
from voicegame.listening.expectation import Expectation
from voicegame.rules import cards, yes_no
from voicegame.rules.cards import Card, Level
from voicegame.rules.fouls import Verdict, judge
from voicegame.rules.games import AnyGame, GameName
from voicegame.rules.records import records
from voicegame.rules.setup import BOARDS, Mode, arrange
from voicegame.rules.yes_no import Game
from voicegame.storage.games import Games, Saved, Slot

_PRACTICE_S = 8


class YesNo:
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

    async def choose(self, plan: Plan) -> Plan:
        talk = self._talk
        if len(plan.players or ()) > 1 and not (plan.mode or plan.car):
            choice = await talk.choose("mode", talk.options("cards", "board", "car"))
            plan = replace(
                plan, mode=Mode.BOARD if choice == "board" else None, car=choice == "car"
            )
        if plan.mode is Mode.BOARD and not plan.length:
            plan = replace(plan, length=await talk.choose("board", talk.options(*BOARDS)))
        return await joining.find_the_driver(talk, plan)

    def as_before(self, game: AnyGame, wished: Plan) -> Plan:
        assert isinstance(game, Game)
        plan = joining.same_table(game, wished)
        length = next((name for name, board in BOARDS.items() if board == game.setup.board), None)
        mode = wished.mode or (None if plan.car else game.setup.mode)
        return replace(plan, mode=mode, length=wished.length or length)

    def start(self, plan: Plan, seed: int) -> Game:
        wishes, settings, players = self._wishes, self._talk.preferences.settings, plan.players
        setup = arrange(
            (players or ())[: 1 if plan.mode is Mode.SOLO else None],
            plan.mode,
            wishes.bell,
            wishes.target,
            BOARDS[plan.length or settings.board],
            settings.by_the_book,
            Level(settings.pile),
            bool(plan.car),
        )
        return yes_no.start(setup, seed)

    async def teach(self, game: AnyGame) -> list[str]:
        talk = self._talk
        await talk.say(talk.line("rules"), talk.line("more_rules"))
        await self._practise(game.setup.players[0].name)
        return [*self.opening(game, with_rules=False), talk.line("commands")]

    def opening(self, game: AnyGame, with_rules: bool) -> list[str]:
        assert isinstance(game, Game)
        commentary = Commentary(self._talk, game.setup)
        return commentary.rules() if with_rules else commentary.goal()

    def standings(self, game: AnyGame) -> list[str]:
        assert isinstance(game, Game)
        return Commentary(self._talk, game.setup).standings(game)

    async def play(self, slot: Slot, opening: Sequence[str], seed: int) -> None:
        game, deck = slot.saved.game, self._cards_of(slot.saved)
        assert isinstance(game, Game)
        fresh = self._wishes.repeatable and not slot.id
        piles = cards.deal(deck, [] if fresh else self._games.heard(deck), seed)
        record = self._solo_record(slot, game)
        keeper = Keeper(self._games.saver(slot), self._games.note_heard, record)
        await Match(self._talk, game, piles, keeper).play(opening)

    async def _practise(self, name: str) -> None:
        talk = self._talk
        question = talk.line("practice", name=name)
        talk.table.show(Said(question))
        expected = Expectation(_PRACTICE_S, speaker=name)
        answer = answer_of((await talk.hear([question], expected)).ending)
        talk.table.show(Heard(answer.text, name, answer.understood))
        verdict = judge(answer, [], talk.language.vocabulary).verdict
        if verdict is not Verdict.CLEAN:
            talk.table.signal(Signal.BELL)
        key = {Verdict.CLEAN: "practice_clean", Verdict.HESITATION: "practice_slow"}
        await talk.say(talk.line(key.get(verdict, "practice_foul")))

    def _solo_record(self, slot: Slot, game: Game) -> int:
        if game.setup.mode is not Mode.SOLO:
            return 0
        slots = self._games.latest_first(GameName.YES_NO)
        earlier = records(other.saved.game for other in slots if other.id != slot.id)
        record = earlier.get(game.setup.players[0].name.lower())
        return record.solo_cards if record else 0
