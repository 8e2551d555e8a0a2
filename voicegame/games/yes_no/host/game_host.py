"""Yes-no as a part of the evening: its modes, its practice question, its cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from voicegame.games.yes_no import records
from voicegame.games.yes_no.cunning import phrasebook
from voicegame.games.yes_no.cunning.cunning import Cunning
from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.match import YesNoMatch
from voicegame.games.yes_no.options import BELL, CUNNING, MODE_MENU, MODES, PILE
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.awards import awards
from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.seating import SEATING
from voicegame.games.yes_no.rules.setup import BOARDS, Mode, arrange
from voicegame.games.yes_no.views import Pieces
from voicegame.host import menus
from voicegame.host.game_host import GameHost, Resources
from voicegame.host.menus import Question
from voicegame.host.plan import Plan
from voicegame.host.records import played_by
from voicegame.host.running import Running
from voicegame.host.views import Scores, Shown
from voicegame.rules.players import Level, Roster

_MINUTES_A_CARD = 0.5
"""As in `voicegame simulate`."""


class YesNoHost(GameHost[Game, Card]):
    seating = SEATING

    async def choose_a_mode(self, plan: Plan) -> Plan:
        if len(plan.players or ()) < 2 or plan.mode or plan.car:
            return plan
        choice = await menus.choose(self._context, Question(MODE_MENU), "cards")
        mode = Mode.BOARD if choice == "board" else Mode.TRAVEL
        return replace(plan, mode=mode, car=choice == "car")

    def has_a_length(self, plan: Plan) -> bool:
        return plan.mode == Mode.BOARD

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

    def first_opening(self, game: Game) -> list[str]:
        return [*self.opening(game, with_rules=False), self._talk.line("commands")]

    def opening(self, game: Game, with_rules: bool) -> list[str]:
        commentary = Commentary(self._talk)
        return commentary.rules(game) if with_rules else commentary.goal(game)

    def help(self, game: Game) -> list[str]:
        return [self._talk.line("help"), *Commentary(self._talk).how_to_ring(game)]

    def standings(self, game: Game) -> list[str]:
        scores = game.standings
        if game.setup.board:
            return self._talk.places(scores, "the_middle", len(game.setup.board))
        best = max(scores.values())
        if min(scores.values()) == best and not (len(scores) == 1 and best):
            return [self._talk.line("level_score", best)]
        return self._talk.ranking(scores, "has_cards")

    def minutes_left(self, game: Game) -> float:
        to_go = (game.setup.target or 0) - max(game.standings.values())
        return max(0, to_go) * len(game.roster.seated) * _MINUTES_A_CARD

    def records(self, names: Sequence[str], games: Sequence[Game]) -> list[str]:
        played = {name: played_by(name, games) for name in names}
        solo = {name: run for name in names if (run := records.solo_record(played[name]))}
        runs = {name: run for name in names if (run := records.longest_run(played[name]))}
        return [
            self._talk.line(key, each[best], name=best)
            for key, each in (("record_solo", solo), ("record_run", runs))
            if (best := max(each, key=each.__getitem__, default=None))
        ]

    def scoreboard(self, game: Game) -> list[Shown]:
        board, legend = game.setup.board, self._context.language.screen["board"]
        pieces = [Pieces(board, game.standings, legend)] if board else []
        return [Scores(game.standings, game.setup.target), *pieces]

    def consequences(self, before: Game, game: Game) -> list[str]:
        return Commentary(self._talk).goal(game) if game.setup != before.setup else []

    def rename(self, old: str, new: str) -> None:
        if self._cunning:
            self._cunning.rename(old, new)

    def recollection(self, last: Game) -> list[str]:
        habit = next((award for award in awards(last) if award.phrase), None)
        if not habit or habit.player not in last.roster.seated:
            return []
        name = last.roster[habit.player].name
        return [self._talk.line("recall_escape", name=name, word=habit.phrase)]

    def match(self, running: Running[Game], resources: Resources[Game, Card]) -> YesNoMatch:
        game = running.game
        earlier = resources.earlier() if game.is_solo else ()
        record = records.solo_record(played_by(game.roster.playing[0].name, earlier))
        plain = game.setup.by_the_book or not self._context.preferences.of(CUNNING)
        return YesNoMatch(running, resources, record, None if plain else self._cunning)

    @cached_property
    def _cunning(self) -> Cunning | None:
        book = phrasebook.load(self._context.language)
        return Cunning(book, self._options.seed) if book else None
