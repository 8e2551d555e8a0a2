"""Bluff as a part of the evening: written or aloud, long or short, and with which cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegame.host import joining
from voicegame.host.bluff.commentary import Commentary
from voicegame.host.bluff.match import Match
from voicegame.host.bluff.practice import practise
from voicegame.host.bluff.progress import Progress
from voicegame.host.dialogue import Dialogue
from voicegame.host.plan import Plan, Wishes
from voicegame.problem import Problem
from voicegame.rules.bluff import board, cards
from voicegame.rules.bluff import game as rules
from voicegame.rules.bluff.cards import Card
from voicegame.rules.bluff.game import Game, Setup
from voicegame.rules.cards import Level
from voicegame.rules.games import AnyGame
from voicegame.storage.games import Games, Saved, Slot


class Bluff:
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
        if plan.aloud is None and not plan.car and not talk.table.means.door:
            several = len(plan.players or ()) >= rules.FEWEST_WITH_AN_IDLE_CHEF
            if several and talk.table.means.keyboard:
                choice = await talk.choose("bluff_mode", talk.options("written", "aloud", "car"))
            else:
                choice = await talk.choose("place", talk.options("at_home", "car"))
            plan = replace(plan, aloud=choice != "written", car=choice == "car")
        if not (plan.length or plan.car or self._wishes.target):
            plan = replace(plan, length=await talk.choose("board", talk.options(*board.LENGTHS)))
        return await joining.find_the_driver(talk, plan)

    def as_before(self, game: AnyGame, wished: Plan) -> Plan:
        assert isinstance(game, Game)
        lengths = {spaces: name for name, spaces in board.LENGTHS.items()}
        aloud = game.setup.aloud and not self._talk.table.means.door
        return replace(
            joining.same_table(game, wished),
            aloud=aloud if wished.aloud is None else wished.aloud,
            length=wished.length or lengths.get(len(game.setup.board)),
        )

    def start(self, plan: Plan, seed: int) -> Game:
        settings, players = self._talk.preferences.settings, plan.players or ()
        length = board.LENGTHS[plan.length or ("short" if plan.car else settings.board)]
        setup = Setup(
            players,
            board.lay_out(self._wishes.target or length),
            self._is_aloud(plan),
            settings.everyone_plays,
            settings.jokers,
            settings.by_the_book,
            bool(plan.car),
        )
        return rules.start(setup, seed)

    async def teach(self, game: AnyGame) -> list[str]:
        assert isinstance(game, Game)
        talk = self._talk
        by_voice = game.setup.aloud and not talk.table.means.door
        if by_voice:
            await practise(talk, game.setup.players[0], Commentary(talk, game.setup))
        return [*self.opening(game, with_rules=not by_voice), talk.line("commands")]

    def opening(self, game: AnyGame, with_rules: bool) -> list[str]:
        assert isinstance(game, Game)
        commentary = Commentary(self._talk, game.setup)
        return [*(commentary.rules() if with_rules else ()), commentary.goal()]

    def standings(self, game: AnyGame) -> list[str]:
        assert isinstance(game, Game)
        return [Commentary(self._talk, game.setup).standings(game)]

    async def play(self, slot: Slot, opening: Sequence[str], seed: int) -> None:
        game, talk = slot.saved.game, self._talk
        assert isinstance(game, Game)
        wished = self._wishes.plan
        now_aloud = slot.id and (wished.aloud or wished.car)
        if not game.setup.aloud and (now_aloud or not talk.table.means.keeps_secrets):
            game = replace(game, setup=replace(game.setup, aloud=True), round=None)
            opening = [*opening, talk.line("bluff_now_aloud")]
        looking = self._all_can_look(game.setup)
        deck = _playable(self._cards_of(slot.saved), game.setup.aloud, looking)
        heard = [] if self._wishes.repeatable and not slot.id else self._games.heard(deck)
        with_a_child = any(player.level is Level.CHILD for player in game.setup.players)
        stack = cards.deal(deck, heard, with_a_child, seed)
        progress = Progress(talk.table, game, self._games.saver(slot))
        await Match(talk, progress, stack, self._games.note_heard, looking).play(opening)

    def _is_aloud(self, plan: Plan) -> bool:
        means, players = self._talk.table.means, plan.players or ()
        if len(players) < 2 or plan.car or not means.keeps_secrets:
            return True
        if plan.aloud is not None:
            return plan.aloud
        several = len(players) >= rules.FEWEST_WITH_AN_IDLE_CHEF
        return not (means.door or (several and not means.microphone))

    def _all_can_look(self, setup: Setup) -> bool:
        needs = self._talk.preferences.needs
        unable = any(p.blind or p.driver or needs(p.name).blind for p in setup.players)
        return self._talk.table.means.pictures and not (unable or setup.car)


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
