"""One game of yes-no, from its first card to its winner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicegame.games.yes_no import NAME
from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.objection import Decision, review
from voicegame.games.yes_no.host.questioning import JudgedAnswer, Questioning
from voicegame.games.yes_no.rules import bell, cards
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.bell import CleanCard, Outcome, Rung, Warned
from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.setup import Mode
from voicegame.games.yes_no.views import Pieces, Ruled
from voicegame.host.context import Context
from voicegame.host.game_host import Resources
from voicegame.host.joining import by_name
from voicegame.host.pause import announce, pause
from voicegame.host.table import Signal
from voicegame.host.views import GameOver, GameStarted, Scores
from voicegame.listening.levels import InputLevel
from voicegame.rules.fouls import Ruling, Verdict
from voicegame.rules.players import PlayerId

_LAST_CHANCE_S = 2
"""To object to the winning point."""
_SILENT_CARDS = 2
"""In a row. Then the game pauses."""


@dataclass(frozen=True)
class _Case:
    """A ruling that can still be objected to."""

    before: Game
    questions: Sequence[str]
    judged: JudgedAnswer
    outcomes: Sequence[Outcome]


class Match:
    def __init__(
        self, context: Context, game: Game, resources: Resources[Game, Card], solo_record: int
    ) -> None:
        self._context, self._talk = context, context.talk
        self._game = game
        self._piles = cards.deal(resources.cards, resources.heard(resources.cards), resources.seed)
        self._resources = resources
        self._solo_record = solo_record
        self._commentary = Commentary(context.talk)
        self._questioning = Questioning(context, self._commentary)
        self._input_level = InputLevel()
        self._questions: Sequence[str] = ()
        self._news: list[str] = []
        """What is still to be said before the next question."""
        self._case: _Case | None = None
        self._second_try = False
        self._before_the_silence = game
        """The game after the last card on which anyone spoke."""
        self._spoke = False

    async def play(self, opening: Sequence[str]) -> None:
        self._context.table.show(GameStarted(NAME, self._game.roster.playing))
        self._set(self._game)
        self._news = list(opening)
        if self._game.round:
            await self._deal()  # On resuming, the card in play is swapped for a fresh one.
        while True:
            await self._notice_an_empty_table()
            over = self._game.is_over
            if not (self._game.round or over or self._news_needs_a_name()):
                await self._deal()
            if await self._tell() or (over and await self._celebrate()):
                await self._hear_objection()
            elif over:
                break
            elif self._game.round:
                await self._ask()
        self._context.table.show(GameOver(self._winners))

    def _news_needs_a_name(self) -> bool:
        """The score comes first, with its time to object, when the asker must name someone."""
        return bool(self._news) and len(rules.possible_answerers(self._game)) > 1

    async def _deal(self) -> None:
        game = self._game
        answerer = game.round.answerer if game.round else await self._answerer()
        card, self._piles = cards.draw(self._piles, rules.pile_for(game, answerer))
        self._questions = [q.replace("{name}", self._name(answerer)) for q in card.questions]
        self._game = rules.begin_card(game, answerer, len(card.questions))
        self._news += self._commentary.roles(self._game)
        self._news += [f"{card.title}."] if card.title else []
        self._context.table.speaker.prepare(*self._news, self._questions[0])
        self._resources.note_heard(card)
        self._spoke = False

    async def _answerer(self) -> PlayerId:
        players = rules.possible_answerers(self._game)
        if len(players) == 1:
            return players[0]
        choices = by_name([self._game.roster[player] for player in players])
        names = self._talk.either(ways[0] for ways in choices.values())
        asker = self._name(self._game.asker)
        chosen = await self._talk.choose("answerer", choices, by=asker, asker=asker, names=names)
        return self._game.roster.id_of(chosen) if chosen else players[0]

    async def _tell(self, wait_s: float = 0) -> bool:
        """Says the news. True if somebody objected meanwhile."""
        news, self._news = self._news, []
        while await announce(self._context, news, wait_s, self._whose_turn):
            if self._case:
                return True
            await self._talk.say(self._talk.line("nothing_to_object"))
        return False

    async def _ask(self) -> None:
        game = self._game
        assert game.round
        if not game.round.answers:
            self._context.table.speaker.signal(Signal.OPENING)
        question, *later = self._questions[len(game.round.answers) :]
        self._context.table.speaker.prepare(*later[:1])  # No further, because most cards end early.
        judged = await self._questioning.ask(game, question)
        if not judged:
            await self._hear_objection()
            return
        rang = [ring.player for ring in judged.rings if ring.player in game.round.ringers]
        if rang and judged.ruling.verdict is Verdict.CLEAN and not judged.sure:
            judged = await self._settle_doubt(judged, rang)
        if judged:
            self._rule(judged)

    async def _settle_doubt(
        self, judged: JudgedAnswer, rang: list[PlayerId]
    ) -> JudgedAnswer | None:
        """A ring is wrong only if the referee is sure. None means that the question comes again."""
        if not self._second_try:
            lead = self._talk.line("doubtful_ring", name=self._name(rang[0]))
            match await review(self._context, self._game, judged, rang, lead):
                case Decision.STANDS:
                    return replace(judged, ruling=Ruling(Verdict.WORD))
                case Decision.ASK_AGAIN:
                    self._second_try = True
                    return None
        return replace(judged, rings=())

    def _rule(self, judged: JudgedAnswer) -> None:
        before, table = self._game, self._context.table
        assert before.round
        answer, verdict = judged.answer, judged.ruling.verdict
        game, outcomes = bell.rule(before, answer, judged.ruling, judged.rings)
        rung, warned = (any(isinstance(o, kind) for o in outcomes) for kind in (Rung, Warned))
        if rung:
            table.speaker.signal(Signal.BELL)
        self._spoke |= judged.anyone_spoke
        self._resources.save(game)
        sound = self._context.language.screen["bell"] if rung else ""
        table.show(Ruled(self._name(before.round.answerer), answer.text, verdict, sound, warned))
        self._case = None if self._second_try else _Case(before, self._questions, judged, outcomes)
        self._second_try = False
        self._announce(before, game, outcomes)
        if judged.anyone_spoke and judged.sound is not None:
            trouble = self._input_level.trouble(judged.sound)
            self._news += [self._talk.line(trouble)] if trouble else []

    def _announce(self, before: Game, game: Game, outcomes: Sequence[Outcome]) -> None:
        self._game = game
        if not game.round or game.scores != before.scores:
            self._show_scores()
        if any(isinstance(outcome, CleanCard) for outcome in outcomes):
            self._context.table.speaker.signal(Signal.POINT)
        self._news += self._commentary.outcomes(before, game, outcomes)

    async def _hear_objection(self) -> None:
        talk, case = self._talk, self._case
        self._case = None
        if not case:
            self._news.append(talk.line("nothing_to_object"))
            return
        assert case.before.round
        scorers = [player for o in case.outcomes if isinstance(o, Rung) for player in o.scorers]
        involved = [*scorers, *(ring.player for ring in case.judged.rings)] or [
            case.before.round.asker
        ]
        decision = await review(
            self._context, case.before, case.judged, involved, talk.line("objection")
        )
        if decision is Decision.STANDS:
            self._news.append(talk.line("stands"))
            if self._game.round and not self._game.round.answers:
                self._news += self._commentary.roles(self._game)
            return
        self._questions, self._spoke = case.questions, True
        if decision is Decision.ASK_AGAIN:
            self._second_try = True
            self._set(case.before)
            return
        plain = case.judged.ruling.verdict is Verdict.CLEAN and not case.judged.rings
        game, outcomes = bell.cancel(case.before, case.judged.answer, plain)
        self._resources.save(game)
        self._news.append(talk.line("cancelled"))
        self._announce(case.before, game, outcomes)
        if game.round and game.scores == case.before.scores:
            self._show_scores()

    async def _notice_an_empty_table(self) -> None:
        if self._game.round:
            return
        if self._spoke:
            self._before_the_silence = self._game
        if self._game.cards_played - self._before_the_silence.cards_played >= _SILENT_CARDS:
            self._news, self._case = [], None
            self._set(replace(self._before_the_silence, round=None))
            await pause(self._context, self._whose_turn, self._talk.line("nobody_there"))

    @property
    def _whose_turn(self) -> str:
        game = self._game
        return self._name(game.round.answerer if game.round else rules.possible_answerers(game)[0])

    async def _celebrate(self) -> bool:
        """True if somebody objects to the last ruling after all."""
        talk, record, run = self._talk, self._solo_record, max(self._game.scores.values())
        solo = self._game.setup.mode is Mode.SOLO
        if not solo:
            self._news = [talk.line("winner", len(self._winners), name=talk.both(self._winners))]
        elif run > record:
            self._news = [talk.line("run_over", run), talk.line("new_record")]
        else:
            self._news = [talk.line("run_over", run)]
            self._news += [talk.line("old_record", record)] if record else []
        if run > record or not solo:
            self._context.table.speaker.signal(Signal.FANFARE)
        return await self._tell(wait_s=_LAST_CHANCE_S if self._case else 0)

    @property
    def _winners(self) -> tuple[str, ...]:
        return self._game.roster.names(self._game.winners)

    def _set(self, game: Game) -> None:
        self._game = game
        self._resources.save(game)
        self._show_scores()

    def _show_scores(self) -> None:
        game, table = self._game, self._context.table
        table.show(Scores(game.standings, game.setup.target))
        if board := game.setup.board:
            table.show(Pieces(board, game.standings, self._context.language.screen["board"]))

    def _name(self, player: PlayerId) -> str:
        return self._game.roster[player].name
