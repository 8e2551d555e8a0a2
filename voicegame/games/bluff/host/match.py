"""One game of bluff, from its first card to its winner."""

from collections.abc import Callable, Sequence

from voicegame.games.bluff import NAME
from voicegame.games.bluff.host.commands import Commands, Objection
from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.polling import Polling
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
from voicegame.host.pause import announce
from voicegame.host.table import Signal
from voicegame.host.views import GameOver, GameStarted

_LAST_CHANCE_S = 2
"""To object to the winning round."""
_SUSPENSE_S = 0.7


class Match:
    def __init__(
        self,
        context: Context,
        progress: Progress,
        stack: Stack,
        note_heard: Callable[[Card], None],
        looking: bool,
    ) -> None:
        """Unless all are `looking`, a picture card is its description."""
        self._context, self._talk, self._table = context, context.talk, context.table
        self._progress = progress
        self._stack = stack
        self._note_heard = note_heard
        self._looking = looking
        self._commentary = Commentary(context.talk, progress.game)
        self._commands = Commands(context, progress, self._commentary)
        self._news: list[str] = []
        """What is still to be said before the next question."""

    async def play(self, opening: Sequence[str]) -> None:
        progress = self._progress
        self._table.show(GameStarted(NAME, self._game.roster.playing, self._game.is_typed))
        progress.keep(progress.game)
        progress.show_scores()
        self._news = list(opening)
        while True:
            try:
                if progress.game.is_over:
                    await self._celebrate()
                    break
                await self._play_a_round()
            except Objection:
                await self._hear_objection()
        self._table.show(GameOver(self._game.roster.names(self._game.winners)))

    @property
    def _game(self) -> Game:
        return self._progress.game

    async def _play_a_round(self) -> None:
        talk, commentary = self._talk, self._commentary
        self._news += commentary.jokers(self._game)
        if not self._game.round:
            await self._deal()
        assert self._game.round
        card = self._game.round
        await self._tell()
        question, chef = commentary.question(card), self._progress.name(self._game.chef)
        picture = card.picture if self._looking else ""
        self._table.show(RoundStarted(chef, card.kind, question[0], picture, card.description))
        lead = []
        if rules.writers(self._game):
            self._progress.show_round()
            await Secrets(self._context, self._progress, self._commands).collect([], question)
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
            polling = Polling(self._context, self._progress, self._commands, commentary)
            await polling.collect(lead, reading)
        else:
            reading += commentary.how_to_vote(self._game)
            await Secrets(self._context, self._progress, self._commands).collect(lead, reading)
        await self._reveal()

    async def _deal(self) -> None:
        self._table.take_moves()  # They were for the last round.
        kind = rules.chefs_space(self._game).kind
        chosen = kind or await self._choose_a_stack()
        card, self._stack = cards.draw(self._stack, chosen)
        self._news += [self._commentary.chef(self._game, card.kind)] if kind else []
        self._progress.keep(rules.begin_round(self._game, card))
        self._note_heard(card)

    async def _choose_a_stack(self) -> Category:
        talk, name = self._talk, self._progress.name(self._game.chef)
        stacks = [c for c in (Category.BLUE, Category.YELLOW) if c in {k.kind for k in self._stack}]
        if len(stacks) < 2:
            self._news.append(talk.line("chef", name=name))
            return stacks[0] if stacks else Category.YELLOW
        await self._tell()
        menu = "stack_briefly" if self._game.rounds_played else "stack"
        choices = talk.options("blue", "yellow")
        calls = talk.commands("pause", "objection", "score", "help")
        lead: list[str] = []
        while choice := await talk.choose(menu, choices, *lead, also=calls, by=name, name=name):
            if choice in choices:
                return Category(choice)
            lead = await self._commands.serve(choice, name, ())
        return stacks[self._game.rounds_played % 2]

    async def _reveal(self) -> None:
        before = self._game
        assert before.round
        game, reveal = scoring.end_round(before)
        steps = list(self._commentary.reveal(before.round, reveal))
        self._table.speaker.prepare(*(line for step in steps for line in step.lines))
        objected = False
        for step in steps:
            for view in step.views:
                self._table.show(view)
            if step.signal:
                self._table.speaker.signal(step.signal)
            self._news = list(step.lines)
            objected |= await self._say_the_news(_SUSPENSE_S * step.suspense)
        if (reading_s := self._table.capabilities.reading_s) and not objected:
            objected = await self._say_the_news(reading_s)
        self._progress.end_round(game)
        if objected:
            raise Objection
        if game.scores != before.scores and not game.is_over:
            self._news = [self._commentary.standings(game)]

    async def _celebrate(self) -> None:
        self._table.speaker.signal(Signal.FANFARE)
        self._news = self._commentary.winners(self._game)
        await self._tell(_LAST_CHANCE_S * self._progress.may_object)

    async def _tell(self, wait_s: float = 0) -> None:
        if await self._say_the_news(wait_s):
            self._news = await self._commands.serve("objection", "", ())
            await self._say_the_news(0)

    async def _say_the_news(self, wait_s: float) -> bool:
        """True if somebody objected meanwhile."""
        news, self._news = self._news, []
        return await announce(self._context, news, wait_s, self._progress.name(self._game.chef))

    async def _hear_objection(self) -> None:
        """Cancelling gives the same chef a new card, with everyone back where they stood."""
        talk, before = self._talk, self._progress.object()
        umpire = self._progress.name(before.chef)
        lines = [talk.line("objection"), talk.line("ask_umpire_of_a_round", name=umpire)]
        stands = await talk.lets_it_stand(umpire, *lines)
        self._news = [talk.line("stands" if stands else "cancelled")]
        if not stands:
            self._progress.keep(before)
            self._progress.show_scores()
