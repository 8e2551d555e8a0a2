"""Bluff as a part of the evening: written or aloud, long or short, and with which cards."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.bluff import NAME
from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.match import Match
from voicegame.games.bluff.host.practice import practise
from voicegame.games.bluff.host.progress import Progress
from voicegame.games.bluff.options import ALOUD, EVERYONE_PLAYS, JOKERS, MODES, WRITTEN
from voicegame.games.bluff.rules import board, cards
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules.cards import Card
from voicegame.games.bluff.rules.game import Game, Setup
from voicegame.host import joining
from voicegame.host.game_host import GameHost, Resources
from voicegame.host.plan import Plan
from voicegame.host.table import Secrecy
from voicegame.problem import Problem
from voicegame.rules.players import Level, Roster


class BluffHost(GameHost[Game, Card]):
    @property
    def _secrecy(self) -> Secrecy:
        return self._context.table.capabilities.secrecy

    async def choose(self, plan: Plan) -> Plan:
        talk = self._context.talk
        if plan.mode not in MODES and not plan.car and self._secrecy is not Secrecy.AT_ONCE:
            several = len(plan.players or ()) >= rules.FEWEST_WITH_AN_IDLE_CHEF
            if several and self._secrecy is Secrecy.IN_TURN:
                choice = await talk.choose("bluff_mode", talk.options(WRITTEN, ALOUD, "car"))
            else:
                choice = await talk.choose("place", talk.options("at_home", "car"))
            plan = replace(plan, mode=WRITTEN if choice == WRITTEN else ALOUD, car=choice == "car")
        if not (plan.length or plan.car or self._options.target):
            plan = replace(plan, length=await talk.choose("board", talk.options(*board.LENGTHS)))
        return await joining.find_the_driver(self._context, plan)

    def as_before(self, last: Game, plan: Plan) -> Plan:
        lengths = {spaces: name for name, spaces in board.LENGTHS.items()}
        mode = ALOUD if last.setup.aloud and self._secrecy is not Secrecy.AT_ONCE else WRITTEN
        wished = plan.mode in MODES or (plan.mode and plan.game not in (None, NAME))
        length = plan.length or lengths.get(len(last.setup.board))
        return replace(plan, mode=plan.mode if wished else mode, length=length)

    def start(self, plan: Plan, seed: int) -> Game:
        preferences = self._context.preferences
        length = board.LENGTHS[plan.length or ("short" if plan.car else preferences.settings.board)]
        setup = Setup(
            board.lay_out(self._options.target or length),
            self._is_aloud(plan),
            bool(preferences.of(EVERYONE_PLAYS)),
            bool(preferences.of(JOKERS)),
            preferences.settings.by_the_book,
            bool(plan.car),
        )
        return rules.start(Roster.of(plan.players or ()), setup, seed)

    def again(self, last: Game, seed: int) -> Game:
        return rules.start(Roster.of(last.roster.playing), last.setup, seed)

    async def teach(self, game: Game) -> list[str]:
        talk = self._context.talk
        by_voice = game.setup.aloud and self._secrecy is not Secrecy.AT_ONCE
        if by_voice:
            await practise(self._context, game.roster.playing[0], Commentary(talk, game))
        return [*self.opening(game, with_rules=not by_voice), talk.line("commands")]

    def opening(self, game: Game, with_rules: bool) -> list[str]:
        commentary = Commentary(self._context.talk, game)
        return [*(commentary.rules() if with_rules else ()), commentary.goal()]

    def standings(self, game: Game) -> list[str]:
        return [Commentary(self._context.talk, game).standings(game)]

    async def play(
        self, game: Game, opening: Sequence[str], resources: Resources[Game, Card]
    ) -> None:
        context, wished = self._context, self._options.plan
        now_aloud = resources.resumed and (wished.car or _asks_for_aloud(wished))
        if not game.setup.aloud and (now_aloud or self._secrecy is Secrecy.NONE):
            game = rules.voting_aloud(game)
            opening = [*opening, context.talk.line("bluff_now_aloud")]
        looking = self._all_can_look(game)
        deck = _playable(resources.cards, game.setup.aloud, looking)
        with_a_child = any(player.level is Level.CHILD for player in game.roster.playing)
        stack = cards.deal(deck, resources.heard(deck), with_a_child, resources.seed)
        progress = Progress(context, game, resources.save)
        await Match(context, progress, stack, resources.note_heard, looking).play(opening)

    def _is_aloud(self, plan: Plan) -> bool:
        count = len(plan.players or ())
        if count < 2 or plan.car or self._secrecy is Secrecy.NONE:
            return True
        if plan.mode in MODES:
            return _asks_for_aloud(plan)
        typing = self._context.table.capabilities.mostly_typed
        several = count >= rules.FEWEST_WITH_AN_IDLE_CHEF
        return not (self._secrecy is Secrecy.AT_ONCE or (several and typing))

    def _all_can_look(self, game: Game) -> bool:
        needs = self._context.preferences.needs
        unable = any(p.blind or p.driver or needs(p.name).blind for p in game.roster.playing)
        return self._context.table.capabilities.pictures and not (unable or game.setup.car)


def _asks_for_aloud(plan: Plan) -> bool:
    return plan.mode in MODES and plan.mode != WRITTEN


def _playable(deck: Sequence[Card], aloud: bool, looking: bool) -> list[Card]:
    """A family's own cards may lack house lies, or a photo its description."""
    seen = [card for card in deck if looking or card.description or not card.picture]
    if not seen:
        raise Problem(
            "These cards are pictures with no description, and not everyone can look at them. "
            "Describe them, or add --phones or --cards mixed."
        )
    if aloud:
        trimmed = (replace(c, questions=tuple(q for q in c.questions if q.lies)) for c in seen)
        if not (seen := [card for card in trimmed if card.questions]):
            raise Problem(
                "These cards have no lies to vote among. "
                "Add some, or write your own bluffs with --mode written or --phones."
            )
    return seen
