"""One game of bluff, from its first card to its winner."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegame.games.bluff import NAME
from voicegame.games.bluff.host import objection
from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.playable import all_can_look, playable
from voicegame.games.bluff.host.polling import Polling
from voicegame.games.bluff.host.practice import practise
from voicegame.games.bluff.host.progress import Progress
from voicegame.games.bluff.host.secrets import Secrets
from voicegame.games.bluff.rules import cards, moves, scoring
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules.cards import Card, Category, Stack
from voicegame.games.bluff.rules.game import Game
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import Lettered, RoundStarted
from voicegame.games.bluff.words import ballot_for
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.menus import Menu, Question
from voicegame.host.requests import Requests
from voicegame.host.running import Changed, Objection
from voicegame.host.table import Signal
from voicegame.host.topics import URGENT
from voicegame.host.views import GameOver, GameStarted, Won
from voicegame.listening.expectation import Expectation, TurnType

_LAST_CHANCE_S = 2
"""To object to the winning round."""
_SUSPENSE_S = 0.7
_STACKS = (Category.BLUE, Category.YELLOW)


class Match:
    def __init__(
        self, context: Context, progress: Progress, stack: Stack, note_heard: Callable[[Card], None]
    ) -> None:
        self._context, self._talk, self._table = context, context.talk, context.table
        self._progress = progress
        self._stack = stack
        self._note_heard = note_heard
        self._requests = Requests(context, progress)
        progress.on_a_move = self._requests.reseating.settle
        self._news: list[str] = []
        """What is still to be said before the next question."""
        self._told_of_jokers = False

    async def play(self, opening: Sequence[str], with_practice: bool) -> None:
        if with_practice:
            await practise(self._context, self._progress, self._requests)
        self._table.show(GameStarted(NAME, self._game.roster.playing, self._game.is_typed))
        self._progress.change(self._game)
        self._news = list(opening)
        while True:
            try:
                if self._game.is_over:
                    await self._celebrate()
                    break
                await self._play_a_round()
            except Objection:
                self._news = await objection.hear(self._context, self._progress)
            except Changed as change:
                self._news = change.lines
        self._table.show(GameOver(self._game.roster.names(self._game.winners)))

    @property
    def _commentary(self) -> Commentary:
        return self._progress.commentary

    @property
    def _game(self) -> Game:
        return self._progress.game

    async def _play_a_round(self) -> None:
        talk, commentary = self._talk, self._commentary
        if not self._told_of_jokers and (jokers := commentary.jokers(self._game)):
            self._news, self._told_of_jokers = [*self._news, *jokers], True
        if not self._game.round:
            await self._deal()
        assert self._game.round
        card = self._game.round
        await self._tell()
        question, chef = commentary.question(card), self._progress.name(self._game.chef)
        picture = card.picture if all_can_look(self._context, self._game) else ""
        self._table.show(RoundStarted(chef, card.kind, question[0], picture, card.description))
        lead = []
        if rules.writers(self._game):
            self._progress.show_round()
            await Secrets(self._context, self._progress, self._requests).collect([], question)
            lead, question = [talk.line("all_bluffs_in")], question[:1]
        if not self._game.round.answers:
            matcher = ballot_for(self._context.language.code).matcher
            self._progress.keep(moves.letter(self._game, matcher))
        answers = view_for(self._game, None).answers
        self._table.show(Lettered(answers))
        self._progress.show_round()
        reading = [*question, *commentary.answers(answers)]
        self._table.speaker.prepare(*reading, card.question.reveal)
        if self._game.setup.aloud:
            polling = Polling(self._context, self._progress, self._requests)
            await polling.collect(lead, reading)
        else:
            reading += commentary.how_to_vote(self._game)
            await Secrets(self._context, self._progress, self._requests).collect(lead, reading)
        await self._reveal()

    async def _deal(self) -> None:
        self._table.take_moves()  # They were for the last round.
        await self._admit()
        self._stack = tuple(playable(self._context, self._game, self._stack))
        kind, kinds = rules.chefs_space(self._game).kind, {card.kind for card in self._stack}
        chosen = None if kind else await self._choose_a_stack(kinds)
        await self._admit()  # The chef may have taken a while.
        usual = [stack for stack in _STACKS if stack in kinds] or _STACKS
        wanted = kind or chosen or usual[self._game.rounds_played % len(usual)]
        card, self._stack = cards.draw(self._stack, wanted)
        self._news += [] if chosen else [self._commentary.chef(self._game, card.kind)]
        self._progress.keep(rules.begin_round(self._game, card))
        self._note_heard(card)

    async def _admit(self) -> None:
        """After the news, since it closes the last round to objections."""
        if self._requests.reseating.anyone_waits:
            await self._tell()
            self._news = self._requests.reseating.admit()

    async def _choose_a_stack(self, kinds: set[Category]) -> Category | None:
        """None, if the chef need not be asked."""
        talk, chef = self._talk, self._game.roster[self._game.chef]
        if not kinds >= set(_STACKS) or chef.driver or self._game.chef in self._game.skipping:
            return None
        may_speak = self._game.setup.aloud and not self._table.capabilities.mostly_typed
        if talk.attendance.is_given_up(chef.name) and not may_speak:
            return None
        await self._tell()
        alone = len(self._game.roster.seated) == 1
        menu = "stack_briefly" if self._game.rounds_played else "stack"
        question = Question(
            Menu(menu, _STACKS, context="stack", back=False),
            names={"name": chef.name},
            line="ask_stack_alone" if alone else "",
            by=chef.name,
        )
        chosen = await self._requests.choose(question)
        return Category(chosen) if chosen else None

    async def _reveal(self) -> None:
        """Whatever is asked for meanwhile waits, since the round is as good as over."""
        before = self._game
        assert before.round
        game, reveal = scoring.end_round(before)
        steps = list(self._commentary.reveal(before.round, reveal))
        self._table.speaker.prepare(*(line for step in steps for line in step.lines))
        wishes: list[Request] = []
        for step in steps:
            for view in step.views:
                self._table.show(view)
            if step.signal:
                self._table.speaker.signal(step.signal)
            wishes += await self._unveil(step.lines, _SUSPENSE_S * step.suspense, bool(wishes))
        if (reading_s := self._table.capabilities.reading_s) and not wishes:
            wishes += await self._unveil([], reading_s, False)
        self._progress.end_round(game)
        self._requests.reseating.settle()
        self._news = self._commentary.new_leader(before, game)
        for wish in wishes[:1]:
            self._news += await self._requests.serve(wish, in_their_turn=False)

    async def _unveil(self, lines: Sequence[str], wait_s: float, waiting: bool) -> list[Request]:
        """A line that is cut off is said again. Only one wish can be `waiting`."""
        topic = replace(self._requests.in_passing(), others=self._context.language.phrases(*URGENT))
        expected = Expectation(wait_s, TurnType.ASIDE)
        request = None if waiting else await self._talk.call(topic, lines, expected)
        if waiting or (request and request.intent and not request.typed):
            await self._talk.say(*lines)
        return [request] if request and request.intent else []

    async def _celebrate(self) -> None:
        self._table.speaker.signal(Signal.FANFARE)
        self._table.show(Won(self._game.roster.names(self._game.winners)))
        self._news += self._commentary.winners(self._game)
        for award in self._commentary.awards(self._game):
            self._table.show(award)
            self._news.append(award.text)
        await self._tell(_LAST_CHANCE_S * self._progress.may_object)

    async def _tell(self, wait_s: float = 0) -> None:
        news, self._news = self._news, []
        await self._requests.announce(news, wait_s)
