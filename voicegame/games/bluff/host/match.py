"""One game of bluff: deals a card, has the bluffs and the votes collected, and reveals them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegame.games.bluff.host import objection, practice
from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.playable import all_can_look, playable
from voicegame.games.bluff.host.polling import Polling
from voicegame.games.bluff.host.secrets import Secrets, is_by_voice
from voicegame.games.bluff.host.showing import show_round
from voicegame.games.bluff.host.whispers import Whispers
from voicegame.games.bluff.rules import cards, moves, scoring
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules.cards import Card, Category, Stack
from voicegame.games.bluff.rules.game import Game, Round
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import Lettered, RoundStarted, new_round_id
from voicegame.games.bluff.words import ballot_for
from voicegame.host import menus
from voicegame.host.match import Finale, Match
from voicegame.host.menus import Menu, Question
from voicegame.host.running import Running
from voicegame.host.topics import URGENT
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.history import Case
from voicegame.rules.players import PlayerId
from voicegame.understanding.network import ROAD

_SUSPENSE_S = 0.7
_STACKS = (Category.BLUE, Category.YELLOW)


class BluffMatch(Match[Game]):
    def __init__(
        self,
        running: Running[Game],
        stack: Stack,
        note_heard: Callable[[Card], None],
        practises: bool,
    ) -> None:
        super().__init__(running)
        self._stack, self._note_heard = stack, note_heard
        self._practises, self._told_the_rules, self._told_of_jokers = practises, False, False
        self._chosen: dict[tuple[int, PlayerId], Category | None] = {}
        """The stack that a chef has chosen, by the round's number and the chef."""
        self._collector: Secrets | Whispers | Polling | None = None
        """Of the bluffs or the votes, once the round has been read out."""

    @property
    def whose_turn(self) -> PlayerId:
        waiting = (*rules.writers(self._game), *rules.voters(self._game))
        asked = self._collector.asked if self._collector else None
        return asked if asked is not None and asked in waiting else (*waiting, self._game.chef)[0]

    @property
    def admits_guests(self) -> bool:
        return not self._game.round

    @property
    def _commentary(self) -> Commentary:
        return Commentary(self._talk, self._game)

    async def practise(self) -> None:
        if self._practises:
            with_rules, self._told_the_rules = not self._told_the_rules, True
            await practice.practise(self._running, with_rules)

    async def step(self) -> None:
        if not self._told_of_jokers and (jokers := self._commentary.jokers(self._game)):
            self._told_of_jokers = True
            self._talk.mention(*jokers)
        if not (card := self._game.round):
            await self._deal()
        elif not self._collector:
            await self._running.announce()
            self._collector = self._read_out(card)
        else:
            await self._collector.collect()
            if rules.voters(self._game):  # The phones have voted, and the others do so aloud.
                reading = self._commentary.answers(view_for(self._game, None).answers)
                self._collector = Polling(self._running, [], reading, already_read=True)
            elif card.answers:
                await self._reveal()
            else:
                lead = [self._talk.line("all_bluffs_in")]
                self._collector = self._voting(lead, self._commentary.question(card)[:1])

    def pick_up(self) -> None:
        self._collector = None

    async def review(self, before: Game, case: Case) -> Game | None:
        return await objection.review(self._running, before)

    def finale(self) -> Finale:
        commentary = self._commentary
        return Finale(commentary.winners(self._game), list(commentary.awards(self._game)))

    async def _deal(self) -> None:
        """Begins a round. The chef's choice is a step of its own, so that a latecomer gets in."""
        running, game = self._running, self._game
        self._stack = tuple(playable(running, game, self._stack))
        kind, kinds = rules.chefs_space(game).kind, {card.kind for card in self._stack}
        if not kind and (key := (game.rounds_played, game.chef)) not in self._chosen:
            self._chosen = {key: await self._choose_a_stack(kinds)}
            return
        chosen = self._chosen.pop((game.rounds_played, game.chef), None)
        usual = [stack for stack in _STACKS if stack in kinds] or _STACKS
        wanted = kind or chosen or usual[game.rounds_played % len(usual)]
        card, self._stack = cards.draw(self._stack, wanted)
        self._talk.mention(*() if chosen else [self._commentary.chef(game, card.kind)])
        running.record(replace(running.history, now=rules.begin_round(game, card, new_round_id())))
        self._note_heard(card)

    async def _choose_a_stack(self, kinds: set[Category]) -> Category | None:
        """The chef's choice of stack. None, if they are not asked or do not choose."""
        game, chef = self._game, self._game.roster[self._game.chef]
        if not kinds >= set(_STACKS) or chef.driver or game.chef in game.skipping:
            return None
        may_speak = (
            game.setup.aloud or game.setup.spoken
        ) and not self._table.capabilities.mostly_typed
        if self._talk.attendance.is_given_up(chef.name) and not may_speak:
            return None
        await self._running.announce()
        menu = "stack_briefly" if game.rounds_played else "stack"
        question = Question(
            Menu(menu, _STACKS, context="stack", back=False),
            names={"name": chef.name},
            line="ask_stack_alone" if len(game.roster.seated) == 1 else "",
            by=chef.name,
        )
        reply = await menus.ask(self._running, question)
        return Category(reply.intent) if reply else None

    def _read_out(self, card: Round) -> Secrets | Whispers | Polling:
        running, question = self._running, self._commentary.question(card)
        picture = card.picture if all_can_look(running, self._game) else ""
        chef = running.name(rules.chef_of_the_round(self._game))
        self._table.show(
            RoundStarted(chef, card.kind, question[0], picture, card.description, card.id)
        )
        if not rules.writers(self._game):
            return self._voting([], question)
        show_round(running)
        return (
            Whispers(running, question)
            if self._game.setup.spoken
            else Secrets(running, [], question)
        )

    def _voting(self, lead: Sequence[str], question: Sequence[str]) -> Secrets | Polling:
        running, game = self._running, self._game
        assert game.round
        if not game.round.answers:
            matcher = ballot_for(running.language.code).matcher
            running.record(replace(running.history, now=moves.letter(game, matcher)))
        answers = view_for(self._game, None).answers
        self._table.show(Lettered(answers))
        show_round(running)
        reading = [*question, *self._commentary.answers(answers)]
        self._table.speaker.prepare(*reading, *self._commentary.explanation(game.round))
        by_voice = (is_by_voice(running, player) for player in rules.voters(self._game))
        if game.setup.aloud or (game.setup.spoken and all(by_voice)):
            return Polling(running, lead, reading)
        return Secrets(running, lead, [*reading, *self._commentary.how_to_vote(game)])

    async def _reveal(self) -> None:
        """Unmasks the answers and scores the round. A wish waits until that is done."""
        running, before = self._running, self._game
        assert before.round
        game, reveal = scoring.end_round(before)
        beats = list(self._commentary.reveal(before.round, reveal))
        self._table.speaker.prepare(*(line for beat in beats for line in beat.lines))
        for beat in beats:
            for view in beat.views:
                self._table.show(view)
            if beat.signal:
                self._table.speaker.signal(beat.signal)
            await self._unveil(beat.lines, _SUSPENSE_S * beat.suspense)
        if reading_s := self._table.capabilities.reading_s:
            await self._unveil([], reading_s)
        running.rule(game, Case(before.chef))
        running.show_scores()
        self._collector = None
        self._talk.mention(*self._commentary.new_leader(before, game))

    async def _unveil(self, lines: Sequence[str], wait_s: float) -> None:
        """Says the lines, and again if they are cut off. The first wish is kept for later."""
        running = self._running
        if not running.wishes:
            topic = running.in_passing().only((*URGENT, ROAD))
            request = await self._talk.call(topic, lines, Expectation(wait_s, TurnType.ASIDE))
            if request.intent == ROAD:  # The round is told again from its beginning.
                running.interrupt(request)
            if request.intent:
                running.defer(request)
            lines = lines if request.intent and not request.typed else ()
        if lines:
            await self._talk.say(*lines)
