"""One game of bluff, from its first card to its winner."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegame.host.bluff.commands import Commands, Objection
from voicegame.host.bluff.commentary import Commentary
from voicegame.host.bluff.polling import Polling
from voicegame.host.bluff.progress import Progress
from voicegame.host.bluff.secrets import Secrets
from voicegame.host.dialogue import Dialogue
from voicegame.host.pause import pause
from voicegame.host.table import Signal
from voicegame.host.views import GameOver, Lettered, Posed, Seated
from voicegame.rules.bluff import cards, moves, scoring
from voicegame.rules.bluff import game as rules
from voicegame.rules.bluff.cards import Card, Kind, Stack
from voicegame.rules.bluff.game import Game
from voicegame.rules.bluff.sight import sight
from voicegame.rules.games import GameName

_LAST_CHANCE_S = 2
"""To object to the winning round."""
_SUSPENSE_S = 0.7
_TO_READ_S = 6
"""The reveal stays on the screens, where no voice takes its time over it."""


class Match:
    def __init__(
        self,
        talk: Dialogue,
        progress: Progress,
        stack: Stack,
        note_heard: Callable[[Card], None],
        looking: bool,
    ) -> None:
        """Unless all are `looking`, a picture card is its description."""
        self._talk = talk
        self._progress = progress
        self._stack = stack
        self._note_heard = note_heard
        self._looking = looking
        self._commentary = Commentary(talk, progress.game.setup)
        self._commands = Commands(talk, progress, self._commentary)
        self._news: list[str] = []
        """What is still to be said before the next question."""
        self._before_the_reveal = progress.game

    async def play(self, opening: Sequence[str]) -> None:
        talk, progress = self._talk, self._progress
        setup = progress.game.setup
        talk.table.show(Seated(GameName.BLUFF, setup.players, secret=not setup.aloud))
        progress.keep(progress.game)
        progress.show_scores()
        self._news = list(opening)
        while True:
            try:
                if rules.is_over(progress.game):
                    await self._celebrate()
                    break
                await self._play_a_round()
            except Objection:
                await self._hear_objection()
        talk.table.show(GameOver(tuple(progress.names[s] for s in rules.winners(progress.game))))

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
        question, chef = commentary.question(card), self._progress.names[rules.chef(self._game)]
        picture = card.picture if self._looking else ""
        talk.table.show(Posed(chef, card.kind, question[0], picture, card.description))
        if rules.writers(self._game):
            self._progress.show_round()
            await Secrets(talk, self._progress, self._commands).collect([], question)
            lead, question = [talk.line("all_bluffs_in")], question[:1]
        else:
            lead = []
        if not self._game.round.answers:
            self._progress.keep(moves.letter(self._game, talk.language.ballot.wording))
        answers = sight(self._game, None).answers
        talk.table.show(Lettered(answers))
        self._progress.show_round()
        reading = [*question, *commentary.answers(answers)]
        talk.table.prepare(*reading, card.question.reveal)
        if self._game.setup.aloud:
            await Polling(talk, self._progress, self._commands, commentary).collect(lead, reading)
        else:
            reading += commentary.how_to_vote(self._game)
            await Secrets(talk, self._progress, self._commands).collect(lead, reading)
        await self._reveal()

    async def _deal(self) -> None:
        self._talk.moves.clear()
        kind = rules.chefs_space(self._game).kind
        chosen = kind or await self._choose_a_stack()
        card, self._stack = cards.draw(self._stack, chosen)
        self._news += [self._commentary.chef(self._game, card.kind)] if kind else []
        self._progress.keep(rules.begin_round(self._game, card))
        self._note_heard(card)

    async def _choose_a_stack(self) -> Kind:
        talk, name = self._talk, self._progress.names[rules.chef(self._game)]
        if not {Kind.BLUE, Kind.YELLOW} <= {card.kind for card in self._stack}:
            self._news.append(talk.line("chef", name=name))
            return Kind.BLUE if any(c.kind is Kind.BLUE for c in self._stack) else Kind.YELLOW
        await self._tell()
        menu = "stack_briefly" if self._game.rounds_played else "stack"
        choices = talk.options("blue", "yellow")
        calls = talk.commands("pause", "objection", "score", "help")
        lead: list[str] = []
        while choice := await talk.choose(menu, choices, *lead, also=calls, by=name, name=name):
            if choice in choices:
                return Kind(choice)
            lead = await self._commands.serve(choice, name, ())
        return (Kind.BLUE, Kind.YELLOW)[self._game.rounds_played % 2]

    async def _reveal(self) -> None:
        talk, before = self._talk, self._game
        assert before.round
        game, reveal = scoring.end_round(before)
        steps = list(self._commentary.reveal(before.round, reveal))
        talk.table.prepare(*(line for step in steps for line in step.lines))
        objected = False
        for step in steps:
            for view in step.views:
                talk.table.show(view)
            if step.signal:
                talk.table.signal(step.signal)
            self._news = list(step.lines)
            objected |= await self._say_the_news(_SUSPENSE_S * step.suspense)
        means = talk.table.means
        if means.door and not (means.microphone or means.loudspeaker or objected):
            objected = await self._say_the_news(_TO_READ_S)
        self._progress.keep(game)
        self._progress.show_scores()
        self._before_the_reveal, self._commands.may_object = before, True
        if objected:
            raise Objection
        if game.scores != before.scores and not rules.is_over(game):
            self._news = [self._commentary.standings(game)]

    async def _celebrate(self) -> None:
        self._talk.table.signal(Signal.FANFARE)
        self._news = self._commentary.winners(self._game)
        await self._tell(_LAST_CHANCE_S * self._commands.may_object)

    async def _tell(self, wait_s: float = 0) -> None:
        if await self._say_the_news(wait_s):
            self._news = await self._commands.serve("objection", "", ())
            await self._say_the_news(0)

    async def _say_the_news(self, wait_s: float) -> bool:
        """True if somebody objected meanwhile."""
        talk, news, self._news = self._talk, self._news, []
        call = None
        while news or wait_s:
            call = await talk.say(*news, unless=talk.commands("pause", "objection"), wait_s=wait_s)
            if call != "pause":
                break
            await pause(talk, self._progress.names[rules.chef(self._game)])
        return call == "objection"

    async def _hear_objection(self) -> None:
        """Cancelling gives the same chef a new card, with everyone back where they stood."""
        talk, before = self._talk, self._before_the_reveal
        self._commands.may_object = False
        umpire = self._progress.names[rules.chef(before)]
        lines = [talk.line("objection"), talk.line("ask_umpire_of_a_round", name=umpire)]
        stands = await talk.lets_it_stand(umpire, *lines)
        self._news = [talk.line("stands" if stands else "cancelled")]
        if not stands:
            self._progress.keep(replace(before, round=None))
            self._progress.show_scores()
