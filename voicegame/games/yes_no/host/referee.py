"""Rules on answers, rings the bell, and reviews a ruling that is objected to."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.yes_no.cunning.cunning import Assessment
from voicegame.games.yes_no.host import alone
from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.questioning import JudgedAnswer
from voicegame.games.yes_no.rules import bell
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.bell import (
    CleanCard,
    Outcome,
    Rung,
    SpoiledCard,
    Warned,
    WrongRing,
)
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.seating import SEATING
from voicegame.games.yes_no.views import CardOver, Ruled
from voicegame.host import umpire
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.host.table import Signal
from voicegame.host.views import Decision, Disputed
from voicegame.listening.levels import InputLevel
from voicegame.rules.fouls import Ruling, Verdict, judge
from voicegame.rules.history import Case


class Referee:
    def __init__(self, running: Running[Game]) -> None:
        self._running, self._talk = running, running.talk
        self._commentary = Commentary(running.talk)
        self._input_level = InputLevel()

    @property
    def may_take_the_bell_back(self) -> bool:
        """Whether the word that it rang for may have begun a protest against the ruling before."""
        history = self._running.history
        step = history.open_ruling
        if not (step and step.case and step.case.verdict is Verdict.WORD):
            return False
        return step.before.excuses_a_slip and bool(history.back_to(step, SEATING).open_ruling)

    async def rule(self, judged: JudgedAnswer) -> bool:
        """Rules, saves and announces. True if there was nothing to announce."""
        running, before = self._running, self._running.game
        if not (settled := await self._settle_doubt(judged)):
            running.hold(rules.for_a_second_try(before))
            return False
        judged, (ruling, escape, dodge) = settled, settled.assessment
        game, outcomes = bell.rule(before, judged.answer, ruling, judged.rings, escape)
        if any(isinstance(outcome, Rung) for outcome in outcomes):
            running.table.speaker.signal(Signal.BELL)
        case = _case(before, judged, outcomes)
        running.rule(game, case, judged.sound, silent=not judged.anyone_spoke)
        running.table.show(self._ruled(before, case, ruling.word, outcomes))
        if not game.round or game.scores != before.scores:
            running.show_scores()
        news = self._announcement(before, game, outcomes, bool(dodge))
        if dodge and ruling.verdict is Verdict.CLEAN:
            news.insert(0, self._talk.line(f"dodge_{dodge}", name=running.name(case.player)))
        if judged.anyone_spoke and judged.sound is not None:
            trouble = self._input_level.trouble(judged.sound)
            news += [self._talk.line(trouble)] if trouble else []
        self._talk.mention(*news)
        return not news

    def without_own_question(self) -> None:
        """Ends a card without the asker's question. The last answer stays open to objection."""
        running, before = self._running, self._running.game
        game, outcomes = bell.without_own_question(before)
        running.record(running.history.then(game))
        running.show_scores()
        self._talk.mention(*self._announcement(before, game, outcomes))

    def note_protest(self, protest: Request) -> None:
        """Excuses a yes or no inside a protest, once a card, and takes back a bell for it."""
        running = self._running
        if protest.carried_on and self.may_take_the_bell_back and running.history.open_ruling:
            running.record(running.history.back_to(running.history.open_ruling, SEATING))
            running.show_scores()
            self._talk.mention(self._talk.line("bell_taken_back"))
        if protest.carried_on or running.language.vocabulary.slip(protest.text):
            card = running.game.cards_played
            running.record(running.history.each(lambda game: replace(game, excused_on=card)))

    async def review(self, before: Game, case: Case) -> Game | None:
        running = self._running
        ruled = self._commentary.at_stake(before, running.game, case)
        decision = await umpire.on_an_objection(running, before, case, ruled)
        self._show_the_dispute(before, case, decision)
        if decision is Decision.STANDS:
            return None
        if decision is Decision.ASK_AGAIN:
            return rules.for_a_second_try(umpire.after_a_retry(running, before, case))
        plain = case.verdict is Verdict.CLEAN and not case.rung
        game, outcomes = bell.cancel(before, case.answer, plain)
        self._talk.mention(
            self._talk.line("cancelled"), *self._announcement(before, game, outcomes)
        )
        return game

    def _show_the_dispute(self, before: Game, case: Case, decision: Decision) -> None:
        """A hot word, a repeat or a called nod is not in the sound, so overruling one says
        nothing about what was heard."""
        language, sound = self._running.language, self._running.sound_of(case)
        if sound is None:
            return
        ruled = truth = judge(case.answer, [], language.vocabulary).verdict
        if decision is not Decision.STANDS and ruled is case.verdict:
            truth = Verdict.WORD if ruled is Verdict.CLEAN else Verdict.CLEAN
        answerer, umpired = before.roster[case.player], decision is not Decision.ASK_AGAIN
        self._running.table.show(
            Disputed(sound, language.code, answerer, case.answer.text, ruled, truth, umpired)
        )

    def _ruled(self, before: Game, case: Case, word: str, outcomes: Sequence[Outcome]) -> Ruled:
        rung, warned = (any(isinstance(o, kind) for o in outcomes) for kind in (Rung, Warned))
        names, scores = before.roster.names, self._running.game.scores
        return Ruled(
            self._running.name(case.player),
            case.answer.text,
            case.verdict,
            self._running.language.screen["bell"] if rung else "",
            warned,
            word,
            names(player for player in scores if scores[player] > before.scores[player]),
            names(o.player for o in outcomes if isinstance(o, WrongRing)),
        )

    async def _settle_doubt(self, judged: JudgedAnswer) -> JudgedAnswer | None:
        """Has the table decide a ring if the referee is unsure. None: the question comes again."""
        running, game = self._running, self._running.game
        assert game.round
        rang = [ring.player for ring in judged.rings if ring.player in game.round.ringers]
        if not rang or judged.assessment.ruling.verdict is not Verdict.CLEAN or judged.sure:
            return judged
        if not game.round.second_try:
            self._talk.mention(self._talk.line("doubtful_ring", name=running.name(rang[0])))
            case = Case(game.round.answerer, judged.answer, involved=tuple(rang))
            match await umpire.on_a_doubt(running, case, judged.sound):
                case Decision.STANDS:
                    return replace(judged, assessment=Assessment(Ruling(Verdict.WORD)))
                case Decision.ASK_AGAIN:
                    return None
        return replace(judged, rings=())

    def _announcement(
        self, before: Game, game: Game, outcomes: Sequence[Outcome], dodged: bool = False
    ) -> list[str]:
        assert before.round
        table, answerer = self._running.table, before.roster[before.round.answerer].name
        match outcomes:
            case [*_, CleanCard()]:
                table.speaker.signal(Signal.POINT)
                table.show(CardOver(answerer, clean=True))
            case [*_, SpoiledCard() as spoiled]:
                table.show(CardOver(answerer, False, spoiled.foul))
        lines = self._commentary.outcomes(before, game, outcomes, dodged)
        if game.is_solo and not game.round:
            lines += alone.of(self._running, game).after_a_card(before)
        return lines


def _case(before: Game, judged: JudgedAnswer, outcomes: Sequence[Outcome]) -> Case:
    assert before.round
    scorers = [player for o in outcomes if isinstance(o, Rung) for player in o.scorers]
    involved = (*scorers, *(ring.player for ring in judged.rings)) or (before.round.asker,)
    return Case(
        before.round.answerer,
        judged.answer,
        judged.assessment.ruling.verdict,
        involved,
        rung=bool(judged.rings),
        announced=bool(outcomes),
    )
