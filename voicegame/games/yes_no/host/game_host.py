"""Yes-no as a part of the evening: its modes, its practice question, its cards."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.yes_no import records
from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.match import Match
from voicegame.games.yes_no.options import BELL, MODES, PILE
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.setup import BOARDS, Mode, arrange
from voicegame.host import joining
from voicegame.host.answers import answer_of
from voicegame.host.game_host import GameHost, Resources
from voicegame.host.plan import Plan
from voicegame.host.records import played_by
from voicegame.host.table import Signal
from voicegame.host.views import Heard
from voicegame.listening.expectation import Expectation
from voicegame.rules.fouls import Verdict, judge
from voicegame.rules.players import Level, Roster

_PRACTICE_S = 8


class YesNoHost(GameHost[Game, Card]):
    async def choose(self, plan: Plan) -> Plan:
        talk = self._context.talk
        if len(plan.players or ()) > 1 and not (plan.mode or plan.car):
            choice = await talk.choose("mode", talk.options("cards", "board", "car"))
            mode = Mode.BOARD if choice == "board" else None
            plan = replace(plan, mode=mode, car=choice == "car")
        if plan.mode == Mode.BOARD and not plan.length:
            plan = replace(plan, length=await talk.choose("board", talk.options(*BOARDS)))
        return await joining.find_the_driver(self._context, plan)

    def as_before(self, last: Game, plan: Plan) -> Plan:
        length = next((name for name, board in BOARDS.items() if board == last.setup.board), None)
        mode = plan.mode or (None if plan.car else last.setup.mode)
        return replace(plan, mode=mode, length=plan.length or length)

    def start(self, plan: Plan, seed: int) -> Game:
        preferences = self._context.preferences
        mode = Mode(plan.mode) if plan.mode and plan.mode in MODES else None
        players = (plan.players or ())[: 1 if mode is Mode.SOLO else None]
        setup = arrange(
            players,
            mode,
            preferences.of(BELL),
            self._options.target,
            BOARDS[plan.length or preferences.settings.board],
            preferences.settings.by_the_book,
            preferences.of(PILE) or Level.ANY,
            bool(plan.car),
        )
        return rules.start(Roster.of(players), setup, seed)

    def again(self, last: Game, seed: int) -> Game:
        return rules.start(Roster.of(last.roster.playing), last.setup, seed)

    async def teach(self, game: Game) -> list[str]:
        talk = self._context.talk
        await talk.say(talk.line("rules"), talk.line("more_rules"))
        await self._practise(game.roster.playing[0].name)
        return [*self.opening(game, with_rules=False), talk.line("commands")]

    def opening(self, game: Game, with_rules: bool) -> list[str]:
        commentary = Commentary(self._context.talk)
        return commentary.rules(game) if with_rules else commentary.goal(game)

    def standings(self, game: Game) -> list[str]:
        return Commentary(self._context.talk).standings(game)

    async def play(
        self, game: Game, opening: Sequence[str], resources: Resources[Game, Card]
    ) -> None:
        earlier = resources.earlier() if game.setup.mode is Mode.SOLO else ()
        record = records.solo_record(played_by(game.roster.playing[0].name, earlier))
        await Match(self._context, game, resources, record).play(opening)

    async def _practise(self, name: str) -> None:
        talk = self._context.talk
        question = talk.line("practice", name=name)
        expected = Expectation(_PRACTICE_S, speaker=name)
        answer = answer_of(await talk.ask([question], expected))
        self._context.table.show(Heard(answer.text, name, answer.understood))
        verdict = judge(answer, [], self._context.language.vocabulary).verdict
        if verdict is not Verdict.CLEAN:
            self._context.table.speaker.signal(Signal.BELL)
        key = {Verdict.CLEAN: "practice_clean", Verdict.HESITATION: "practice_slow"}
        await talk.say(talk.line(key.get(verdict, "practice_foul")))
