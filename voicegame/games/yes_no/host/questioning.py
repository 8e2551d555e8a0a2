"""One question of yes-no: asks it, passes wishes on, and gathers the rings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.games.yes_no import askers
from voicegame.games.yes_no.cunning.cunning import Assessment, Cunning
from voicegame.games.yes_no.host import claims, wishes
from voicegame.games.yes_no.host.race import Bells, Race
from voicegame.games.yes_no.rules import bell
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.bell import Ring
from voicegame.games.yes_no.rules.cards import Prompt
from voicegame.games.yes_no.rules.game import Game, Round
from voicegame.games.yes_no.rules.seating import SEATING
from voicegame.games.yes_no.rules.setup import Bell
from voicegame.host import asking_back, topics
from voicegame.host.answers import answer_of
from voicegame.host.attendance import FOR_A_LOST_PHONE_S
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.host.views import Asked, Heard
from voicegame.listening.events import Ending, OtherVoice, TimeUp, TooLoud, Utterance
from voicegame.listening.expectation import Expectation
from voicegame.listening.parameters import CLOCK
from voicegame.rules.fouls import Answer, Ruling, Verdict
from voicegame.rules.players import Level, Player
from voicegame.rules.words import holds
from voicegame.understanding.meaning import Topic
from voicegame.understanding.network import ROAD

_WITHOUT_A_CLOCK_S = 120
"""A player who has no clock never hesitates, but after this long the game pauses."""
_FOR_A_DRIVER_S = 10
"""Then their turn passes."""
_AFTERTHOUGHTS = 3
"""To one answer. A story may go on in pieces, but must not put the question off for good."""
_REPEATS = 2
"""The first is free, the second brings an adult another question, and a third is too slow."""


@dataclass(frozen=True)
class Passed:
    """A driver did not answer, or a player whose phone has gone."""

    line: str


@dataclass(frozen=True)
class JudgedAnswer:
    answer: Answer
    assessment: Assessment
    rings: Sequence[Ring]
    sure: bool
    sound: Samples | None
    anyone_spoke: bool


class Questioning:
    """For one question. It outlasts the wishes that interrupt it, so that stalling is noticed."""

    def __init__(self, running: Running[Game], cunning: Cunning | None) -> None:
        self._running, self._talk, self._cunning = running, running.talk, cunning
        self._place = _place(running.game)
        self._spare = ""
        """Asked in its place, after time to think."""
        self._interruptions = self._repeats = self._afterthoughts = 0
        self._after_another_voice = False
        self._put_by_the_asker = ""

    @property
    def is_current(self) -> bool:
        return self._place == _place(self._running.game)

    async def ask(self, before: JudgedAnswer | None) -> JudgedAnswer | Passed | None:
        """Asks until something comes of it. None, if the asker was to put it and had none. The
        answer `before` it has only just been spoken, and may be added to."""
        running, talk, card, player = self._running, self._talk, self._card, self._player
        while True:
            invited = card.is_read_out and not self._put_by_the_asker
            asker = running.name(card.asker) if invited else ""
            race = await self._listen(prompt := self._prompt(asker), asker, bool(before))
            heard, earlier, before = race.ending, before, None
            if race.out_of_time:
                await talk.say(talk.line("late_ring"))
                continue
            if asker:
                request = Request() if race.question else self._request_in(race, "")
                if request.intent in topics.IN_PLACE_OF_AN_ANSWER:
                    continue
                if request.intent not in ("", "skip"):
                    running.interrupt(request)
                self._put_by_the_asker = race.question
                if self._cunning:
                    self._cunning.note_own_question(asker, bool(race.question))
                if not race.question:
                    return None
                if isinstance(heard, TimeUp | OtherVoice):  # The answer may have run into it.
                    continue
            request = self._request_in(race, self._put_by_the_asker or prompt.text)
            together = isinstance(heard, Utterance) and heard.disputed and request.intent != ROAD
            if (together or isinstance(heard, OtherVoice)) and not player.driver:
                self._after_another_voice = True
                await talk.say(
                    talk.line("two_voices" if together else "other_voice", name=player.name)
                )
                continue
            understood = answer_of(heard).understood or bool(request.intent)
            running.table.show(Heard(heard.text, "" if request.intent else player.name, understood))
            if not (settled := await self._asked_back(request)) and not wishes.is_theirs(
                heard, player
            ):
                continue
            request = settled or Request()
            if request.intent == "repeat" and self._is_one_repeat_too_many(heard):
                race = replace(race, ending=TimeUp(heard.at, heard.text, sound=heard.sound))
            elif request.intent == "nodded" and self._nods_count:
                race = replace(race, rings=(Ring(card.asker),), nodded=True)
            elif request.intent:
                self._note_the_stalling(request, heard)
                if request.intent != "nodded":
                    running.interrupt(request)
                await talk.say(talk.line("nods_are_off"))
                continue
            elif heard.afterthought and earlier:
                if judged := await self._with_the_afterthought(earlier, race):
                    return judged
                self._afterthoughts += 1
                before = earlier if self._afterthoughts < _AFTERTHOUGHTS else None
                continue
            elif isinstance(heard, TimeUp | OtherVoice) and player.driver:
                return Passed(talk.line("driver_busy", name=player.name))
            elif isinstance(heard, TimeUp) and running.is_out_of_reach(player):
                talk.attendance.give_up(player.name)
                return Passed(talk.line("skipped", name=player.name))
            elif isinstance(heard, TimeUp) and self._seconds is None:
                running.pause()
            elif (
                isinstance(heard, TimeUp)
                and not heard.text
                and talk.attendance.may_have_been_early(player.name)
            ):
                await talk.say(talk.line("too_early", name=player.name))
                continue
            elif isinstance(heard, TooLoud):
                await talk.say(talk.line("too_loud"))
            if isinstance(heard, Utterance) and heard.typed:
                talk.attendance.has_typed(player.name)
            return await self._judged(race, prompt, request.fit)

    @property
    def _card(self) -> Round:
        assert self._running.game.round
        return self._running.game.round

    @property
    def _player(self) -> Player:
        return self._running.game.roster[self._card.answerer]

    @property
    def _seconds(self) -> float | None:
        time = self._running.preferences.needs(self._player.name).time
        if time == "off" or self._running.types(self._player):
            return None
        return rules.seconds_to_answer(self._running.game, self._card.answerer, time)

    @property
    def _nods_count(self) -> bool:
        game, is_blind = self._running.game, self._running.is_blind
        return rules.nods_can_be_called(game) and not any(map(is_blind, game.roster.playing))

    def _topic(self, question: str = "") -> Topic:
        return wishes.topic(self._running, self._player, question)

    def _prompt(self, asker: str) -> Prompt:
        if asker or self._spare:
            return Prompt(self._talk.line("own_question", name=asker) if asker else self._spare)
        if self._card.is_read_out:
            return Prompt(self._talk.line("own_question_again", name=self._player.name))
        return rules.questions_ahead(self._running.game)[0]

    async def _listen(self, prompt: Prompt, asker: str, follows_an_answer: bool) -> Race:
        running, game, card, player = self._running, self._running.game, self._card, self._player
        needs, seconds = running.preferences.needs(player.name), self._seconds
        racing, ringers = game.setup.bell is Bell.RACE, game.roster.names(card.ringers)
        number, question = len(card.answers) + 1, prompt.text
        shown = Asked(player.name, question, number, max(number, card.questions), ringers, racing)
        shown = replace(shown, hot_word=card.hot_word, trap=prompt.trap or "", asker=asker)
        running.table.show(replace(shown, typed=running.writes(player)))
        patience_s = FOR_A_LOST_PHONE_S if running.is_out_of_reach(player) else _WITHOUT_A_CLOCK_S
        expected = Expectation(
            seconds or (_FOR_A_DRIVER_S if player.driver else patience_s),
            at_most_s=patience_s,
            pause_s=needs.pause or CLOCK.end_of_answer_s,
            longest_s=needs.longest or CLOCK.longest_answer_s,
            timed=seconds is not None,
            typed=running.types(player),
            speaker=player.name,
            asker=asker or None,
            follows_an_answer=follows_an_answer and not asker,
            asked_again=self._after_another_voice,
        )
        bells = Bells(game.roster, running.language, self._nods_count)
        expected = bells.in_a_race(expected) if racing else expected
        expected = self._talk.listening_for(self._topic("" if asker else question), expected)
        lines = [askers.as_asked(game, question)]
        reply = await self._talk.hear(lines, expected, rules.pace(game), foresee=self._foresee)
        if racing and not reply.out_of_time:
            return await claims.settled(running, bells.read(reply, card.ringers))
        return Race(reply.ending, question=reply.question, out_of_time=reply.out_of_time)

    def _foresee(self, answer: str) -> None:
        """A follow-up takes half a second to render, which the answer's last pause has to spare."""
        game, script = self._running.game, self._card.script
        if self._cunning and (prompt := self._cunning.foresee(game, script, answer)):
            self._running.table.speaker.prepare(prompt.text)

    def _request_in(self, race: Race, question: str) -> Request:
        """A ring says that it was an answer."""
        if race.rings:
            return Request()
        return wishes.request_in(self._running, race.ending, self._player, question)

    async def _asked_back(self, request: Request) -> Request | None:
        """A driver passes without a question, and no nod is asked about where none counts."""
        harmless = request.intent == ("skip" if self._player.driver else "")
        if harmless or (request.intent == "nodded" and not self._nods_count):
            return replace(request, confirmed=True)
        if asking_back.is_in_doubt(request):  # Or they would dodge it like any other question.
            self._talk.mention(self._talk.line("no_trick"))
        return await asking_back.settled(self._running, request, self._card.answerer)

    def _is_one_repeat_too_many(self, heard: Ending) -> bool:
        own = heard.speaker in (None, self._player.name)
        self._repeats += isinstance(heard, Utterance) and heard.sure and own
        return self._repeats > _REPEATS and self._seconds is not None

    def _note_the_stalling(self, request: Request, heard: Ending) -> None:
        """Counts an interruption. An adult who has had time to think gets another question."""
        running, player = self._running, self._player
        self._interruptions += 1
        on_the_clock = player.level is Level.ADULT and self._seconds is not None
        if not on_the_clock or running.game.setup.by_the_book:
            return
        if request.intent in ("pause", ROAD) or self._interruptions > 1:
            self._spare = self._talk.line("spare_question")
        own = heard.speaker == player.name or (running.game.is_solo and not request.typed)
        if own and request.intent != ROAD:
            game, is_lost = bell.interrupted(running.game)
            running.hold(game)
            self._talk.mention(*[self._talk.line("stalling", name=player.name)] if is_lost else ())

    async def _with_the_afterthought(
        self, earlier: JudgedAnswer, race: Race
    ) -> JudgedAnswer | None:
        """The last answer is judged anew, if what was added to it changes anything."""
        running, more, step = self._running, race.ending, self._running.history.open_ruling
        is_hot = any(holds(more.text, phrase) for phrase in self._card.forbidden)
        slips = running.language.vocabulary.slip(more.text) or is_hot
        if not (step and (race.rings or (slips and answer_of(more).understood))):
            return None
        running.record(running.history.back_to(step, SEATING))
        text = f"{earlier.answer.text * earlier.answer.understood} {more.text}".strip()
        sound = np.concatenate([s for s in (earlier.sound, more.sound) if s is not None])
        whole = replace(race, ending=replace(more, text=text, sound=sound))
        return await self._judged(whole, self._prompt(""))

    async def _judged(self, race: Race, prompt: Prompt, fit: float = 1) -> JudgedAnswer:
        """The answer, its rings and its verdict. A call during the race waits for the ruling."""
        game, card, heard = self._running.game, self._card, race.ending
        rings, nodded = [*race.rings], race.nodded
        late = self._talk.request_in(race.late.as_utterance(), self._topic()) if race.late else None
        if late and late.intent == "nodded" and self._nods_count:
            rings.append(Ring(game.roster.id_of(late.speaker) if late.speaker else card.asker))
            nodded = True
        elif late and late.intent == "objection":
            # From the others, "She said it!" is a shout at the answer and no protest at the ruling.
            if late.listed or late.speaker == self._player.name:
                self._running.defer(late)
        elif late and late.intent not in ("", "repeat", "nodded"):
            self._running.defer(late)
        ruling = bell.judged(card, answer := answer_of(heard), self._running.language.vocabulary)
        if nodded and ruling.verdict is not Verdict.WORD:
            ruling = Ruling(Verdict.NOD)
        sure = heard.sure if isinstance(heard, Utterance) else answer.understood
        assessment = Assessment(ruling)
        if self._cunning:  # What may be misheard is never beside the point.
            assessment = self._cunning.read(game, prompt, answer, ruling, fit if sure else 1)
        spoke = isinstance(heard, Utterance) or bool(heard.text or rings)
        return JudgedAnswer(answer, assessment, rings, sure, heard.sound, spoke)


def _place(game: Game) -> tuple[object, ...]:
    assert game.round
    return game.cards_played, game.round.answerer, len(game.round.answers), game.round.script
