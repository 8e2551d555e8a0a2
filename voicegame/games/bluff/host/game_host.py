"""Bluff as a part of the evening: written or aloud, long or short, and with which cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from voicegame.games.bluff import NAME, options
from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.match import BluffMatch
from voicegame.games.bluff.host.playable import fitting, playable
from voicegame.games.bluff.options import ALOUD, MODES, SPOKEN, WRITTEN
from voicegame.games.bluff.rules import board, cards, scoring
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules.cards import Card
from voicegame.games.bluff.rules.game import Game, Setup
from voicegame.games.bluff.rules.seating import SEATING
from voicegame.games.bluff.views import Pieces, new_round_id
from voicegame.host import menus
from voicegame.host.game_host import GameHost, Resources
from voicegame.host.menus import Menu, Question
from voicegame.host.plan import Plan
from voicegame.host.running import Running
from voicegame.host.table import Secrecy
from voicegame.host.views import Scores, Shown
from voicegame.rules.players import Player, Roster


class BluffHost(GameHost[Game, Card]):
    seating = SEATING

    @property
    def _secrecy(self) -> Secrecy:
        return self._context.table.capabilities.secrecy

    def _is_by_phone(self, players: Sequence[Player]) -> bool:
        table = self._context.table
        all_have_one = all(table.secrecy_for(p.name) is Secrecy.AT_ONCE for p in players)
        return table.capabilities.expects_phones or (bool(players) and all_have_one)

    def _may_whisper(self, players: Sequence[Player]) -> bool:
        capabilities = self._context.table.capabilities
        return len(players) >= rules.FEWEST_WHO_WHISPER and capabilities.whispers

    async def choose_a_mode(self, plan: Plan) -> Plan:
        players = plan.players or ()
        if plan.mode in MODES or plan.car or self._is_by_phone(players):
            return plan
        several = len(players) >= rules.FEWEST_WITH_AN_IDLE_CHEF
        may_write = several and self._secrecy is Secrecy.IN_TURN
        if self._may_whisper(players):
            menu = options.ALL_MODES_MENU if may_write else options.BY_VOICE_MENU
            line = "ask_all_modes" if may_write else "ask_modes_by_voice"
            question = Question(menu, line=line, help=partial(self._explain, menu))
        else:
            question = Question(options.MODE_MENU if may_write else options.PLACE_MENU)
        usual = ALOUD if ALOUD in question.menu.options else "at_home"
        choice = await menus.choose(self._context, question, usual)
        return replace(plan, mode=choice if choice in MODES else ALOUD, car=choice == "car")

    def _explain(self, menu: Menu) -> list[str]:
        return [self._talk.line(f"about_{option}") for option in menu.options]

    def has_a_length(self, plan: Plan) -> bool:
        return not (plan.car or self._options.target)

    def as_before(self, last: Game, plan: Plan) -> Plan:
        lengths = {spaces: name for name, spaces in _lengths(last.setup.aloud).items()}
        aloud = last.setup.aloud and not self._is_by_phone(plan.players or ())
        mode = SPOKEN if last.setup.spoken else ALOUD if aloud else WRITTEN
        wished = plan.mode in MODES or (plan.mode and plan.game not in (None, NAME))
        length = plan.length or lengths.get(len(last.setup.board))
        return replace(plan, mode=plan.mode if wished else mode, length=length)

    def start(self, plan: Plan, seed: int) -> Game:
        preferences = self._context.preferences
        spoken = plan.mode == SPOKEN and self._may_whisper(plan.players or ()) and not plan.car
        aloud = not spoken and self._is_aloud(plan)
        length = plan.length or ("short" if plan.car else preferences.settings.board)
        setup = Setup(
            board.lay_out(self._options.target or _lengths(aloud)[length]),
            aloud,
            bool(preferences.of(options.EVERYONE_PLAYS)),
            bool(preferences.of(options.JOKERS)),
            preferences.settings.by_the_book,
            bool(plan.car),
            spoken,
        )
        return rules.start(Roster.of(plan.players or ()), setup, seed)

    def again(self, last: Game, seed: int) -> Game:
        return rules.start(Roster.of(last.roster.playing), last.setup, seed)

    def first_opening(self, game: Game) -> list[str]:
        with_rules = not self._practises(game)
        return [*self.opening(game, with_rules), self._talk.line("commands")]

    def _practises(self, game: Game) -> bool:
        return game.setup.aloud and not self._is_by_phone(game.roster.playing)

    def opening(self, game: Game, with_rules: bool) -> list[str]:
        commentary = Commentary(self._talk, game)
        return [*(commentary.rules() if with_rules else ()), commentary.goal()]

    def standings(self, game: Game) -> list[str]:
        return Commentary(self._talk, game).standings(game)

    def minutes_left(self, game: Game) -> float:
        to_go = len(game.setup.board) - max(game.standings.values())
        return max(0, to_go) * _minutes_a_space(game.setup.aloud)

    def recollection(self, last: Game) -> list[str]:
        liar, _ = scoring.awards(last).get("best_liar", (None, 0))
        if liar is None or liar not in last.roster.seated:
            return []
        return [self._talk.line("recall_liar", name=last.roster[liar].name)]

    def help(self, game: Game) -> list[str]:
        return Commentary(self._talk, game).help(game)

    def scoreboard(self, game: Game) -> list[Shown]:
        language, spaces = self._context.language, game.setup.board
        labels = {**language.phone, **language.screen}
        return [Scores(game.standings, len(spaces)), Pieces(spaces, game.standings, labels)]

    def consequences(self, before: Game, game: Game) -> list[str]:
        dropped = ["round_dropped"] * bool(before.round and not game.round)
        now_aloud = ["bluff_now_aloud"] * (game.setup.aloud and not before.setup.aloud)
        return [self._talk.line(key) for key in (*dropped, *now_aloud)]

    def resumed(self, game: Game) -> Game:
        wished = self._options.plan
        if not self._may_whisper(game.roster.playing):
            game = replace(game, setup=replace(game.setup, spoken=False))
        no_way = self._secrecy is Secrecy.NONE and not game.setup.spoken
        if wished.car or _asks_for_aloud(wished) or no_way:
            game = rules.voting_aloud(game)
        if game.round and not game.round.id:
            game = replace(game, round=replace(game.round, id=new_round_id()))
        return game

    def match(self, running: Running[Game], resources: Resources[Game, Card]) -> BluffMatch:
        game = running.game
        deck = (playable if resources.resumed else fitting)(running, game, resources.cards)
        stack = cards.deal(deck, resources.heard(deck), game.has_a_child, resources.seed)
        return BluffMatch(running, stack, resources.note_heard, self._practises(game))

    def _is_aloud(self, plan: Plan) -> bool:
        count = len(plan.players or ())
        if count < 2 or plan.car or self._secrecy is Secrecy.NONE:
            return True
        if plan.mode in MODES and plan.mode != SPOKEN:
            return _asks_for_aloud(plan)
        typing = self._context.table.capabilities.mostly_typed
        several = count >= rules.FEWEST_WITH_AN_IDLE_CHEF
        return not (self._is_by_phone(plan.players or ()) or (several and typing))


def _minutes_a_space(aloud: bool) -> float:
    """For the leader. Fitted to `voicegame simulate bluff`."""
    return 0.85 if aloud else 1.1


def _lengths(aloud: bool) -> dict[str, int]:
    return board.LENGTHS | {menus.TEN_MINUTES: round(10 / _minutes_a_space(aloud))}


def _asks_for_aloud(plan: Plan) -> bool:
    return plan.mode in MODES and plan.mode not in (WRITTEN, SPOKEN)
