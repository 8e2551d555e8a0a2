"""Yes-no as a part of the evening: its modes, its practice question, its cards."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property, partial

from voicegame.games.yes_no import NAME, records
from voicegame.games.yes_no.cunning import phrasebook
from voicegame.games.yes_no.cunning.cunning import Cunning
from voicegame.games.yes_no.host import alone
from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.match import YesNoMatch
from voicegame.games.yes_no.options import BELL, MODE_MENU, MODES, PILE
from voicegame.games.yes_no.rules import daily, ladder
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.awards import awards
from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.game import Game, Quest
from voicegame.games.yes_no.rules.seating import SEATING
from voicegame.games.yes_no.rules.setup import BOARDS, LIVES, Mode, Setup, arrange
from voicegame.games.yes_no.views import Pieces
from voicegame.host import menus
from voicegame.host.game_host import GameHost, Resources
from voicegame.host.menus import TEN_MINUTES, Question
from voicegame.host.plan import Plan
from voicegame.host.records import Played, played_by
from voicegame.host.running import Running
from voicegame.host.views import Scores, Shown
from voicegame.rules.players import Level, Player, Roster


class YesNoHost(GameHost[Game, Card]):
    seating = SEATING

    async def choose_a_mode(self, plan: Plan) -> Plan:
        if len(plan.players or ()) < 2 or plan.mode or plan.car:
            return plan
        choice = await menus.choose(self._context, Question(MODE_MENU), "cards")
        mode = Mode.BOARD if choice == "board" else Mode.TRAVEL
        length = TEN_MINUTES if choice == TEN_MINUTES else plan.length
        return replace(plan, mode=mode, car=choice == "car", length=length)

    def has_a_length(self, plan: Plan) -> bool:
        return plan.mode == Mode.BOARD

    def as_before(self, last: Game, plan: Plan) -> Plan:
        length = next((name for name, board in BOARDS.items() if board == last.setup.board), None)
        if not length and last.setup.target == _for_ten_minutes(last.roster.playing, last.setup):
            length = TEN_MINUTES
        mode = plan.mode or (None if plan.car else last.setup.mode)
        return replace(plan, mode=mode, length=plan.length or length)

    def start(self, plan: Plan, seed: int) -> Game:
        preferences, target = self._context.preferences, self._options.target
        mode = Mode(plan.mode) if plan.mode and plan.mode in MODES else None
        players = (plan.players or ())[: 1 if mode in LIVES else None]
        set_up = partial(
            arrange,
            players,
            mode,
            preferences.of(BELL),
            board=BOARDS.get(plan.length or preferences.settings.board, BOARDS["long"]),
            by_the_book=preferences.settings.by_the_book,
            pile=preferences.of(PILE) or Level.ANY,
            car=bool(plan.car),
        )
        if plan.length == TEN_MINUTES and len(players) > 1 and not target:
            target = _for_ten_minutes(players, set_up())
        return self._begun(players, set_up(target=target), seed)

    def again(self, last: Game, seed: int) -> Game:
        return self._begun(last.roster.playing, last.setup, seed)

    def _begun(self, players: Sequence[Player], setup: Setup, seed: int) -> Game:
        """On the rung that was kept, or where today's first try stands."""
        roster, today = Roster.of(players), date.today()
        if setup.mode not in (Mode.LADDER, Mode.DAILY):
            return rules.start(roster, setup, seed)
        played = played_by(players[0].name, self._context.games(NAME))
        if setup.mode is Mode.DAILY:
            return daily.start(roster, setup, records.first_tries(played), today)
        quest = Quest(setup.mode, records.climbed(played))
        return rules.start(
            roster, replace(setup, target=ladder.to_the_top(quest.climbed)), 0, quest
        )

    def resumed(self, game: Game) -> Game:
        return daily.resumed(game, date.today()) if game.setup.mode is Mode.DAILY else game

    def first_opening(self, game: Game) -> list[str]:
        return [*self.opening(game, with_rules=False), self._talk.line("commands")]

    def opening(self, game: Game, with_rules: bool) -> list[str]:
        if game.is_solo:
            goal = alone.of(self._context, game).goal()
        else:
            goal = [self._talk.line(f"goal_{game.setup.mode}", game.setup.target)]
        ringing = Commentary(self._talk).how_to_ring(game)
        return [*[self._talk.line("rules", len(game.roster.seated))] * with_rules, *goal, *ringing]

    def help(self, game: Game) -> list[str]:
        board = [self._talk.line("about_the_board")] * bool(game.setup.board)
        board += alone.of(self._context, game).help() if game.is_solo else []
        return [self._talk.line("help"), *board, *Commentary(self._talk).how_to_ring(game)]

    def standings(self, game: Game) -> list[str]:
        if game.is_solo:
            return alone.of(self._context, game).standings()
        scores = game.standings
        if game.setup.board:
            return self._talk.places(scores, "the_middle", len(game.setup.board))
        best = max(scores.values())
        if min(scores.values()) == best:
            return [self._talk.line("level_score", best)]
        return self._talk.ranking(scores, "has_cards")

    def how_long(self, game: Game) -> list[str]:
        goal, *guess = super().how_long(game)
        return [*(self.standings(game)[-1:] if game.is_solo and guess else [goal]), *guess]

    def minutes_left(self, game: Game) -> float:
        if game.is_solo:
            return alone.of(self._context, game).minutes_left()
        to_go = (game.setup.target or 0) - max(game.standings.values())
        return max(0, to_go) * _minutes_a_point(game.roster.playing, game.setup)

    def records(self, names: Sequence[str], games: Sequence[Game]) -> list[str]:
        played = {name: played_by(name, games) for name in names}
        measures: dict[str, Callable[[Played[Game]], int]] = {
            "record_solo": records.solo_record,
            "record_rung": records.rung,
            "record_streak": partial(records.streak, today=date.today()),
            "record_run": records.longest_run,
        }
        lines = []
        for key, measure in measures.items():
            best = max(names, key=lambda name: measure(played[name]), default=None)
            if best and (count := measure(played[best])):
                lines.append(self._talk.line(key, count, name=best))
        return lines

    def scoreboard(self, game: Game) -> list[Shown]:
        board, legend = game.setup.board, self._context.language.screen["board"]
        pieces = [Pieces(board, game.standings, legend)] if board else []
        own = alone.of(self._context, game).views() if game.is_solo else []
        target = None if game.setup.mode is Mode.LADDER else game.setup.target
        return [Scores(game.standings, target), *pieces, *own]

    def consequences(self, before: Game, game: Game) -> list[str]:
        return self.opening(game, with_rules=False) if game.setup != before.setup else []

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
        cunning = self._cunning if alone.is_cunning(self._context, game) else None
        return YesNoMatch(running, resources, record, cunning)

    @cached_property
    def _cunning(self) -> Cunning | None:
        book = phrasebook.load(self._context.language)
        return Cunning(book, self._options.seed) if book else None


def _minutes_a_point(players: Sequence[Player], setup: Setup) -> float:
    """For the leader. Fitted to `voicegame simulate`, with parents and children."""
    return 0.8 + 0.3 * len(players) if setup.mode is Mode.BOARD else 0.5 * len(players)


def _for_ten_minutes(players: Sequence[Player], setup: Setup) -> int:
    return math.ceil(10 / _minutes_a_point(players, setup))
