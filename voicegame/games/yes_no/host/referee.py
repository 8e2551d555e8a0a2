"""Rules on answers, rings the bell, and hears the objections."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.objection import Decision, review
from voicegame.games.yes_no.host.progress import Case, Progress
from voicegame.games.yes_no.host.questioning import JudgedAnswer, Open
from voicegame.games.yes_no.rules import bell
from voicegame.games.yes_no.rules.bell import CleanCard, Outcome, Rung, Warned, WrongRing
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.views import Ruled
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.table import Signal
from voicegame.host.views import Disputed
from voicegame.listening.levels import InputLevel
from voicegame.rules.fouls import Ruling, Verdict, judge
from voicegame.rules.players import PlayerId


class Referee:
    """Each method gives what is to be said next."""

    def __init__(self, context: Context, progress: Progress) -> None:
        self._context, self._talk = context, context.talk
        self._progress = progress
        self._commentary = Commentary(context.talk)
        self._input_level = InputLevel()
        self._second_try = False
        self._excused_on: int | None = None
        """The card on which a slip was last taken for part of a protest."""

    @property
    def open(self) -> Open:
        case, card = self._progress.case, self._progress.game.cards_played
        contested = bool(case and case.outcomes)
        return Open(case is not None, contested, case is not None and self._excused_on != card)

    async def rule(self, judged: JudgedAnswer) -> list[str]:
        progress, table = self._progress, self._context.table
        before = progress.game
        assert before.round
        rang = [ring.player for ring in judged.rings if ring.player in before.round.ringers]
        if rang and judged.ruling.verdict is Verdict.CLEAN and not judged.sure:
            if not (settled := await self._settle_doubt(judged, rang)):
                return []
            judged = settled
        answer, verdict = judged.answer, judged.ruling.verdict
        earlier = progress.case if verdict is Verdict.WORD and self.open.excuses_a_slip else None
        game, outcomes = bell.rule(before, answer, judged.ruling, judged.rings, judged.escape)
        if any(isinstance(outcome, Rung) for outcome in outcomes):
            table.speaker.signal(Signal.BELL)
        progress.keep(game)
        table.show(self._ruled(before, judged, outcomes))
        case = Case(
            before, progress.questions, judged, outcomes, earlier and replace(earlier, earlier=None)
        )
        progress.case, self._second_try = None if self._second_try else case, False
        news = self._announce(before, outcomes, bool(judged.dodge))
        if judged.dodge and verdict is Verdict.CLEAN:
            name = progress.name(before.round.answerer)
            news.insert(0, self._talk.line(f"dodge_{judged.dodge}", name=name))
        if judged.anyone_spoke and judged.sound is not None:
            trouble = self._input_level.trouble(judged.sound)
            news += [self._talk.line(trouble)] if trouble else []
        return news

    def without_own_question(self) -> list[str]:
        """The last answer stays open to objection."""
        progress, before = self._progress, self._progress.game
        game, outcomes = bell.without_own_question(before)
        progress.keep(game)
        progress.case = progress.case and replace(progress.case, outcomes=outcomes)
        return self._announce(before, outcomes)

    async def hear(self, protest: Request) -> list[str]:
        talk, progress, case = self._talk, self._progress, self._progress.case
        assert case
        if protest.carried_on and case.earlier:
            progress.questions = case.questions
            progress.change(case.before)
            talk.mention(talk.line("bell_taken_back"))
            case = case.earlier
        if protest.carried_on or self._context.language.vocabulary.slip(protest.text):
            self._excused_on = progress.game.cards_played
        progress.case = None
        assert case.before.round
        scorers = [player for o in case.outcomes if isinstance(o, Rung) for player in o.scorers]
        involved = [*scorers, *(ring.player for ring in case.judged.rings)] or [
            case.before.round.asker
        ]
        decision = await review(
            self._context, case.before, case.judged, involved, talk.line("objection")
        )
        self._show_the_dispute(case, decision)
        if decision is Decision.STANDS:
            return [talk.line("stands")]
        progress.questions = case.questions
        if decision is Decision.ASK_AGAIN:
            self._second_try = True
            return progress.change(case.before)
        plain = case.judged.ruling.verdict is Verdict.CLEAN and not case.judged.rings
        game, outcomes = bell.cancel(case.before, case.judged.answer, plain)
        progress.keep(game)
        news = [talk.line("cancelled"), *self._announce(case.before, outcomes)]
        if game.round and game.scores == case.before.scores:
            progress.show_scores()
        return news

    def _show_the_dispute(self, case: Case, decision: Decision) -> None:
        """A hot word, a repeat or a called nod is not in the sound, so overruling one says
        nothing about what was heard."""
        judged, language, card = case.judged, self._context.language, case.before.round
        if judged.sound is None or not card:
            return
        ruled = truth = judge(judged.answer, [], language.vocabulary).verdict
        if decision is not Decision.STANDS and ruled is judged.ruling.verdict:
            truth = Verdict.WORD if ruled is Verdict.CLEAN else Verdict.CLEAN
        answerer, umpired = case.before.roster[card.answerer], decision is not Decision.ASK_AGAIN
        self._context.table.show(
            Disputed(
                judged.sound, language.code, answerer, judged.answer.text, ruled, truth, umpired
            )
        )

    def _ruled(self, before: Game, judged: JudgedAnswer, outcomes: Sequence[Outcome]) -> Ruled:
        assert before.round
        rung, warned = (any(isinstance(o, kind) for o in outcomes) for kind in (Rung, Warned))
        names, scores = before.roster.names, self._progress.game.scores
        return Ruled(
            self._progress.name(before.round.answerer),
            judged.answer.text,
            judged.ruling.verdict,
            self._context.language.screen["bell"] if rung else "",
            warned,
            judged.ruling.word,
            names(player for player in scores if scores[player] > before.scores[player]),
            names(o.player for o in outcomes if isinstance(o, WrongRing)),
        )

    async def _settle_doubt(
        self, judged: JudgedAnswer, rang: list[PlayerId]
    ) -> JudgedAnswer | None:
        """A ring is wrong only if the referee is sure. None means that the question comes again."""
        if not self._second_try:
            lead = self._talk.line("doubtful_ring", name=self._progress.name(rang[0]))
            match await review(self._context, self._progress.game, judged, rang, lead):
                case Decision.STANDS:
                    return replace(judged, ruling=Ruling(Verdict.WORD))
                case Decision.ASK_AGAIN:
                    self._second_try = True
                    return None
        return replace(judged, rings=())

    def _announce(
        self, before: Game, outcomes: Sequence[Outcome], dodged: bool = False
    ) -> list[str]:
        game = self._progress.game
        if not game.round or game.scores != before.scores:
            self._progress.show_scores()
        if any(isinstance(outcome, CleanCard) for outcome in outcomes):
            self._context.table.speaker.signal(Signal.POINT)
        return self._commentary.outcomes(before, game, outcomes, dodged)
