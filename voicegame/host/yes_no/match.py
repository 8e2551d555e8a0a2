"""One game of yes-no, from its first card to its winner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voicegame.host.dialogue import Dialogue
from voicegame.host.joining import by_name
from voicegame.host.pause import pause
from voicegame.host.table import Signal
from voicegame.host.views import GameOver, Ruled, Scores, Seated
from voicegame.host.yes_no.commentary import Commentary
from voicegame.host.yes_no.objection import Decision, review
from voicegame.host.yes_no.questioning import INTERRUPTIONS, Questioning, Testimony
from voicegame.listening.levels import InputLevel
from voicegame.rules import bell, cards, yes_no
from voicegame.rules.bell import CleanCard, Outcome, Rung, Warned
from voicegame.rules.cards import Card, Piles
from voicegame.rules.fouls import Ruling, Verdict
from voicegame.rules.games import GameName
from voicegame.rules.setup import Bell, Mode, Seat
from voicegame.rules.yes_no import Game

_LAST_CHANCE_S = 2
"""To object to the winning point."""
_SILENT_CARDS_TO_PAUSE = 2


@dataclass(frozen=True)
class Keeper:
    """What outlasts the evening."""

    save: Callable[[Game], None]
    note_heard: Callable[[Card], None]
    solo_record: int = 0


@dataclass(frozen=True)
class _Case:
    """A ruling that can still be objected to."""

    before: Game
    questions: Sequence[str]
    testimony: Testimony
    outcomes: Sequence[Outcome]


class Match:
    def __init__(self, talk: Dialogue, game: Game, piles: Piles, keeper: Keeper) -> None:
        self._talk = talk
        self._game = game
        self._piles = piles
        self._keeper = keeper
        self._commentary = Commentary(talk, game.setup)
        self._questioning = Questioning(talk, self._commentary)
        self._input_level = InputLevel()
        self._names = [player.name for player in game.setup.players]
        self._questions: Sequence[str] = ()
        self._news: list[str] = []
        """What is still to be said before the next question."""
        self._case: _Case | None = None
        self._second_try = False
        self._before_the_silence = game
        """The game after the last card on which anyone spoke."""
        self._spoke = False

    async def play(self, opening: Sequence[str]) -> None:
        setup = self._game.setup
        self._talk.table.show(Seated(GameName.YES_NO, setup.players, race=setup.bell is Bell.RACE))
        self._set(self._game)
        self._news = list(opening)
        if self._game.round:
            await self._deal()  # On resuming, the card in play is swapped for a fresh one.
        while True:
            await self._notice_an_empty_table()
            over = yes_no.is_over(self._game)
            if not (self._game.round or over or self._news_needs_a_name()):
                await self._deal()
            if await self._tell() or (over and await self._celebrate()):
                await self._hear_objection()
            elif over:
                break
            elif self._game.round:
                await self._ask()
        self._talk.table.show(GameOver(self._winners))

    def _news_needs_a_name(self) -> bool:
        """The score comes first, with its time to object, when the asker must name someone."""
        return bool(self._news) and len(yes_no.possible_answerers(self._game)) > 1

    async def _deal(self) -> None:
        game = self._game
        answerer = game.round.answerer if game.round else await self._answerer()
        card, self._piles = cards.draw(self._piles, yes_no.pile_for(game, answerer))
        self._questions = [q.replace("{name}", self._names[answerer]) for q in card.questions]
        self._game = yes_no.begin_card(game, answerer, len(card.questions))
        assert self._game.round
        self._news += self._commentary.roles(self._game.round)
        self._news += [f"{card.title}."] if card.title else []
        self._talk.table.prepare(*self._news, self._questions[0])
        self._keeper.note_heard(card)
        self._spoke = False

    async def _answerer(self) -> Seat:
        seats = yes_no.possible_answerers(self._game)
        if len(seats) == 1:
            return seats[0]
        choices = by_name([self._game.setup.players[seat] for seat in seats])
        names = self._talk.either(ways[0] for ways in choices.values())
        asker = self._names[yes_no.asker(self._game)]
        chosen = await self._talk.choose("answerer", choices, by=asker, asker=asker, names=names)
        return self._names.index(chosen) if chosen else seats[0]

    async def _tell(self, wait_s: float = 0) -> bool:
        """Says the news. True if somebody objected meanwhile."""
        news, self._news = self._news, []
        calls = self._talk.commands(*INTERRUPTIONS)
        while news or wait_s:
            call = await self._talk.say(*news, unless=calls, wait_s=wait_s)
            if call == "objection" and self._case:
                return True
            if call == "objection":
                await self._talk.say(self._talk.line("nothing_to_object"))
            elif call == "pause":
                await self._pause()
            else:
                break
        return False

    async def _ask(self) -> None:
        game, talk = self._game, self._talk
        assert game.round
        if not game.round.answers:
            talk.table.signal(Signal.OPENING)
        question, *later = self._questions[len(game.round.answers) :]
        talk.table.prepare(*later[:1])  # No further, because most cards end early.
        testimony = await self._questioning.ask(game, question)
        if not testimony:
            await self._hear_objection()
            return
        rang = [ring.seat for ring in testimony.rings if ring.seat in game.round.ringers]
        if rang and testimony.ruling.verdict is Verdict.CLEAN and not testimony.sure:
            testimony = await self._settle_doubt(testimony, rang)
        if testimony:
            self._rule(testimony)

    async def _settle_doubt(self, testimony: Testimony, rang: list[Seat]) -> Testimony | None:
        """A ring is wrong only if the referee is sure. None means that the question comes again."""
        if not self._second_try:
            lead = self._talk.line("doubtful_ring", name=self._names[rang[0]])
            match await review(self._talk, self._game, testimony, rang, lead):
                case Decision.STANDS:
                    return replace(testimony, ruling=Ruling(Verdict.WORD))
                case Decision.ASK_AGAIN:
                    self._second_try = True
                    return None
        return replace(testimony, rings=())

    def _rule(self, testimony: Testimony) -> None:
        before, table = self._game, self._talk.table
        assert before.round
        answer, verdict = testimony.answer, testimony.ruling.verdict
        game, outcomes = bell.rule(before, answer, testimony.ruling, testimony.rings)
        rung, warned = (any(isinstance(o, kind) for o in outcomes) for kind in (Rung, Warned))
        if rung:
            table.signal(Signal.BELL)
        self._spoke |= testimony.anyone_spoke
        self._keeper.save(game)
        table.show(Ruled(self._names[before.round.answerer], answer, verdict, rung, warned))
        self._case = (
            None if self._second_try else _Case(before, self._questions, testimony, outcomes)
        )
        self._second_try = False
        self._announce(before, game, outcomes)
        if testimony.anyone_spoke and testimony.sound is not None:
            trouble = self._input_level.trouble(testimony.sound)
            self._news += [self._talk.line(trouble)] if trouble else []

    def _announce(self, before: Game, game: Game, outcomes: Sequence[Outcome]) -> None:
        self._game = game
        if not game.round or game.scores != before.scores:
            self._show_scores()
        if any(isinstance(outcome, CleanCard) for outcome in outcomes):
            self._talk.table.signal(Signal.POINT)
        self._news += self._commentary.outcomes(before, game, outcomes)

    async def _hear_objection(self) -> None:
        talk, case = self._talk, self._case
        self._case = None
        if not case:
            self._news.append(talk.line("nothing_to_object"))
            return
        assert case.before.round
        scorers = [seat for o in case.outcomes if isinstance(o, Rung) for seat in o.scorers]
        involved = [*scorers, *(ring.seat for ring in case.testimony.rings)] or [
            case.before.round.asker
        ]
        decision = await review(talk, case.before, case.testimony, involved, talk.line("objection"))
        if decision is Decision.STANDS:
            self._news.append(talk.line("stands"))
            if self._game.round and not self._game.round.answers:
                self._news += self._commentary.roles(self._game.round)
            return
        self._questions, self._spoke = case.questions, True
        if decision is Decision.ASK_AGAIN:
            self._second_try = True
            self._set(case.before)
            return
        plain = case.testimony.ruling.verdict is Verdict.CLEAN and not case.testimony.rings
        game, outcomes = bell.cancel(case.before, case.testimony.answer, plain)
        self._keeper.save(game)
        self._news.append(talk.line("cancelled"))
        self._announce(case.before, game, outcomes)
        if game.round and game.scores == case.before.scores:
            self._show_scores()

    async def _notice_an_empty_table(self) -> None:
        if self._game.round:
            return
        if self._spoke:
            self._before_the_silence = self._game
        elif (
            self._game.cards_played - self._before_the_silence.cards_played
            >= _SILENT_CARDS_TO_PAUSE
        ):
            self._news, self._case = [], None
            self._set(replace(self._before_the_silence, round=None))
            await self._pause(self._talk.line("nobody_there"))

    async def _pause(self, *lead: str) -> None:
        game = self._game
        seat = game.round.answerer if game.round else yes_no.possible_answerers(game)[0]
        await pause(self._talk, self._names[seat], *lead)

    async def _celebrate(self) -> bool:
        """True if somebody objects to the last ruling after all."""
        talk, record, run = self._talk, self._keeper.solo_record, self._game.scores[0]
        solo = self._game.setup.mode is Mode.SOLO
        if not solo:
            self._news = [talk.line("winner", len(self._winners), name=talk.both(self._winners))]
        elif run > record:
            self._news = [talk.line("run_over", run), talk.line("new_record")]
        else:
            self._news = [talk.line("run_over", run)]
            self._news += [talk.line("old_record", record)] if record else []
        if run > record or not solo:
            talk.table.signal(Signal.FANFARE)
        return await self._tell(wait_s=_LAST_CHANCE_S if self._case else 0)

    @property
    def _winners(self) -> tuple[str, ...]:
        return tuple(self._names[seat] for seat in yes_no.winners(self._game))

    def _set(self, game: Game) -> None:
        self._game = game
        self._keeper.save(game)
        self._show_scores()

    def _show_scores(self) -> None:
        scores = dict(zip(self._names, self._game.scores, strict=True))
        self._talk.table.show(Scores(scores, self._game.setup.target, self._game.setup.board))
