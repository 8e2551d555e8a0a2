"""One question of yes-no: asks it, tells a wish from an answer, and gathers the rings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from voicegame.audio.samples import Samples
from voicegame.games.yes_no.cunning import phrasebook, plain_answers
from voicegame.games.yes_no.cunning.cunning import Assessment, Cunning
from voicegame.games.yes_no.cunning.dodging import Dodge
from voicegame.games.yes_no.host.race import Bells, Race
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.bell import Ring
from voicegame.games.yes_no.rules.cards import Prompt
from voicegame.games.yes_no.rules.game import Game, Round
from voicegame.games.yes_no.rules.setup import Bell
from voicegame.host import joining, menus, topics
from voicegame.host.answers import answer_of
from voicegame.host.attendance import FOR_A_LOST_PHONE_S
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.host.table import Signal
from voicegame.host.views import Asked, Heard
from voicegame.listening.events import OtherVoice, TimeUp, TooLoud, Utterance
from voicegame.listening.expectation import END_OF_ANSWER_S, LONGEST_ANSWER_S, Expectation
from voicegame.rules.fouls import Answer, Ruling, Verdict, judge
from voicegame.rules.players import Level, Player
from voicegame.understanding.meaning import Topic

_WITHOUT_A_CLOCK_S = 120
"""A player who has no clock never hesitates, but after this long the game pauses."""
_FOR_A_DRIVER_S = 10
"""Then their turn passes."""
_REPEATS = 2
"""The first is free, the second brings an adult another question, and a third is too slow."""


@dataclass(frozen=True)
class Passed:
    """A driver did not answer, or a player whose phone has gone."""

    line: str


@dataclass(frozen=True)
class JudgedAnswer:
    answer: Answer
    ruling: Ruling
    rings: Sequence[Ring]
    sure: bool
    sound: Samples | None
    anyone_spoke: bool
    late: Request | None = None
    """It came while the rings still counted."""
    escape: str = ""
    dodge: Dodge | None = None


@dataclass(frozen=True)
class OpenToProtest:
    """What there is to protest against."""

    ruling: bool = False
    contested: bool = False
    """It was a foul or a point, and not just a clean answer."""
    excuses_a_slip: bool = False


@dataclass
class _Attempts:
    """What has happened so far to one question, which wishes may interrupt."""

    question: tuple[object, ...] = ()
    spare: str = ""
    """Asked in its place, after time to think."""
    interruptions: int = 0
    repeats: int = 0
    after_another_voice: bool = False
    put_by_the_asker: bool = False


class Questioning:
    def __init__(self, running: Running[Game], cunning: Cunning | None) -> None:
        self._running, self._talk, self._cunning = running, running.talk, cunning
        self._attempts = _Attempts()

    async def ask(self, last: OpenToProtest) -> JudgedAnswer | Passed | None:
        """None, if it was the asker's turn to put a question and they had none."""
        running, talk, game = self._running, self._talk, self._running.game
        assert game.round
        card, ahead = game.round, rules.questions_ahead(game)
        player, asker = game.roster[card.answerer], game.roster[card.asker].name
        if self._attempts.question != (this := (game.cards_played, len(card.answers), *ahead[:1])):
            self._attempts = _Attempts(this)
            if not card.answers:
                running.table.speaker.signal(Signal.OPENING)
        # No further ahead, because most cards end early.
        running.table.speaker.prepare(*(prompt.text for prompt in ahead[1:2]))
        attempts = self._attempts
        while True:
            invited = asker if not (ahead or attempts.put_by_the_asker) else ""
            prompt = self._prompt(ahead, invited, player)
            race = await self._listen(game, card, prompt, invited)
            heard = race.ending
            if invited:
                request = Request() if race.question else self._request_in(race, game, card, last)
                if request.intent in topics.IN_PLACE_OF_AN_ANSWER:
                    continue
                if request.intent not in ("", "skip"):
                    running.interrupt(request)
                attempts.put_by_the_asker = bool(race.question)
                if self._cunning:
                    self._cunning.note_own_question(asker, asked=bool(race.question))
                if not race.question:
                    return None
                if isinstance(heard, TimeUp | OtherVoice):  # The answer may have run into it.
                    continue
            if isinstance(heard, OtherVoice) and not player.driver:
                attempts.after_another_voice = True
                await talk.say(talk.line("other_voice", name=player.name))
                continue
            request = self._request_in(race, game, card, last, prompt.text)
            understood = answer_of(heard).understood or bool(request.intent)
            running.table.show(Heard(heard.text, "" if request.intent else player.name, understood))
            if request.intent == "repeat" and self._is_one_too_many(game, card, heard):
                race = replace(race, ending=TimeUp(heard.at, heard.text, sound=heard.sound))
            elif request.intent == "nodded" and self._nods_count(game):
                race = replace(race, rings=(Ring(card.asker),), nodded=True)
            elif request.intent:
                self._note_the_stalling(request, game, card)
                if request.intent != "nodded":
                    running.interrupt(request)
                await talk.say(talk.line("nods_are_off"))
                continue
            elif isinstance(heard, TimeUp | OtherVoice) and player.driver:
                return Passed(talk.line("driver_busy", name=player.name))
            elif isinstance(heard, TimeUp) and self.has_gone(player):
                talk.attendance.give_up(player.name)
                return Passed(talk.line("skipped", name=player.name))
            elif isinstance(heard, TimeUp) and self._seconds(game, card) is None:
                running.pause()
            elif isinstance(heard, TooLoud):
                await talk.say(talk.line("too_loud"))
            if isinstance(heard, Utterance) and heard.typed:
                talk.attendance.has_typed(player.name)
            return await self._judged(game, card, race, prompt)

    def writes(self, player: Player) -> bool:
        return self._running.types(player) or self._running.table.capabilities.mostly_typed

    def has_gone(self, player: Player) -> bool:
        """Whether they need their phone to answer, and it has gone."""
        return self.writes(player) and self._talk.attendance.has_gone(player.name)

    def _prompt(self, ahead: Sequence[Prompt], invited: str, answerer: Player) -> Prompt:
        if invited:
            return Prompt(self._talk.line("own_question", name=invited))
        if self._attempts.spare:
            return Prompt(self._attempts.spare)
        return (
            ahead[0] if ahead else Prompt(self._talk.line("own_question_again", name=answerer.name))
        )

    def _foresee(self, answer: str) -> None:
        """A follow-up takes half a second to render, which the answer's last pause has to spare."""
        game = self._running.game
        assert game.round
        if self._cunning and (prompt := self._cunning.foresee(game, game.round.script, answer)):
            self._running.table.speaker.prepare(prompt.text)

    def _topic(self, game: Game, card: Round) -> Topic:
        topic = self._running.topic(*topics.IN_PLACE_OF_AN_ANSWER)
        if not game.roster[card.answerer].driver:
            return topic
        passing = (*topic.others["skip"], *self._running.language.choices["not_now"])
        return replace(topic, others={**topic.others, "skip": passing})

    def _request_in(
        self, race: Race, game: Game, card: Round, last: OpenToProtest, question: str = ""
    ) -> Request:
        """With no intent, if it is an answer after all."""
        heard, vocabulary = race.ending, self._running.language.vocabulary
        if race.rings or race.nameless_s is not None:
            return Request()
        request = self._talk.request_in(heard, self._topic(game, card))
        if request.tapped:
            return request
        answerer = game.roster[card.answerer].name
        own = heard.speaker == answerer
        theirs = own or not heard.speaker
        if theirs and vocabulary.slip(heard.text) and not last.excuses_a_slip:
            is_ours = isinstance(heard, Utterance) and not heard.began and not heard.typed
            return request if is_ours else Request()  # Said early in the question, it is no answer.
        guessed = theirs and request.intent and not request.listed
        if guessed and self._is_plainly_an_answer(request, question, answerer, last):
            return Request()
        # "That wasn't me" and "Nonsense!" are also good answers.
        unlisted = request.intent == "objection" and not request.listed
        if unlisted and not last.contested and (own or (theirs and not last.ruling)):
            return Request()
        if request.intent == "nonsense" and (own or (theirs and not last.ruling)):
            return Request()
        return request

    def _is_plainly_an_answer(
        self, request: Request, question: str, answerer: str, last: OpenToProtest
    ) -> bool:
        if not (book := self._book):
            return False
        name = request.name or request.player
        if request.intent == "rename" and plain_answers.tells_a_name(
            book, name, question, answerer
        ):
            return True
        protests = request.intent == "objection" and last.contested
        says_it_back = not protests and plain_answers.says_it_back(book, request.text, question)
        return says_it_back or plain_answers.is_a_noun(book, request.text)

    @cached_property
    def _book(self) -> phrasebook.Phrasebook | None:
        """The plain host needs it for nothing else."""
        return self._cunning.book if self._cunning else phrasebook.load(self._running.language)

    def _is_one_too_many(self, game: Game, card: Round, heard: object) -> bool:
        sure = isinstance(heard, Utterance) and heard.sure
        own = isinstance(heard, Utterance) and heard.speaker in (
            None,
            game.roster[card.answerer].name,
        )
        self._attempts.repeats += sure and own
        return self._attempts.repeats > _REPEATS and self._seconds(game, card) is not None

    def _note_the_stalling(self, request: Request, game: Game, card: Round) -> None:
        """Stalling gains nothing: an adult who has had time to think gets another question."""
        attempts, player = self._attempts, game.roster[card.answerer]
        attempts.interruptions += 1
        on_the_clock = player.level is Level.ADULT and self._seconds(game, card) is not None
        had_time = request.intent == "pause" or attempts.interruptions > 1
        if had_time and on_the_clock and not game.setup.by_the_book:
            attempts.spare = self._talk.line("spare_question")

    async def _listen(self, game: Game, card: Round, prompt: Prompt, asker: str) -> Race:
        talk, player = self._talk, game.roster[card.answerer]
        needs, seconds = self._running.preferences.needs(player.name), self._seconds(game, card)
        racing, ringers = game.setup.bell is Bell.RACE, game.roster.names(card.ringers)
        number, question = len(card.answers) + 1, prompt.text
        shown = Asked(player.name, question, number, max(number, card.questions), ringers, racing)
        shown = replace(shown, hot_word=card.hot_word, trap=prompt.trap or "", asker=asker)
        self._running.table.show(replace(shown, typed=self.writes(player)))
        patience_s = FOR_A_LOST_PHONE_S if self.has_gone(player) else _WITHOUT_A_CLOCK_S
        expected = Expectation(
            seconds or (_FOR_A_DRIVER_S if player.driver else patience_s),
            at_most_s=patience_s,
            pause_s=needs.pause or END_OF_ANSWER_S,
            longest_s=needs.longest or LONGEST_ANSWER_S,
            timed=seconds is not None,
            typed=self._running.types(player),
            speaker=player.name,
            asker=asker or None,
            asked_again=self._attempts.after_another_voice,
        )
        bells = Bells(game.roster, self._running.language, self._nods_count(game))
        expected = bells.in_a_race(expected) if racing else expected
        expected = talk.listening_for(self._topic(game, card), expected)
        reply = await talk.hear([question], expected, rules.pace(game), foresee=self._foresee)
        return (
            bells.read(reply, card.ringers)
            if racing
            else Race(reply.ending, question=reply.question)
        )

    async def _judged(self, game: Game, card: Round, race: Race, prompt: Prompt) -> JudgedAnswer:
        heard, answer = race.ending, answer_of(race.ending)
        rings, nodded = [*race.rings, *await self._who_rang(game, card, race)], race.nodded
        late = race.late and self._talk.request_in(
            race.late.as_utterance(), self._topic(game, card)
        )
        if late and late.intent == "nodded" and self._nods_count(game):
            rings.append(Ring(game.roster.id_of(late.speaker) if late.speaker else card.asker))
            nodded = True
        ruling = judge(answer, card.answers, self._running.language.vocabulary)
        if nodded and ruling.verdict is not Verdict.WORD:
            ruling = Ruling(Verdict.NOD)
        assessed = (
            self._cunning.read(game, prompt, answer, ruling)
            if self._cunning
            else Assessment(ruling)
        )
        sure = heard.sure if isinstance(heard, Utterance) else answer.understood
        spoke = isinstance(heard, Utterance) or bool(heard.text or rings)
        waiting = (
            late if late and self._still_holds(late, game.roster[card.answerer].name) else None
        )
        return JudgedAnswer(
            answer,
            assessed.ruling,
            rings,
            sure,
            heard.sound,
            spoke,
            waiting,
            assessed.escape,
            assessed.dodge,
        )

    def _still_holds(self, late: Request, answerer: str) -> bool:
        """From the others, "She said it!" is a shout at the answer and no protest at the ruling."""
        if late.intent == "objection":
            return late.listed or late.speaker == answerer
        return late.intent not in ("", "repeat", "nodded")

    async def _who_rang(self, game: Game, card: Round, race: Race) -> list[Ring]:
        at_s = race.nameless_s
        if at_s is None or any(r.player in card.ringers and r.began_s < at_s for r in race.rings):
            return []
        with suppress(menus.Back):
            ringers = [game.roster[player] for player in card.ringers]
            if name := await joining.who(self._running, ringers, "ask_who_rang", wishes_wait=True):
                return [Ring(game.roster.id_of(name), at_s)]
        return []

    def _seconds(self, game: Game, card: Round) -> float | None:
        player = game.roster[card.answerer]
        needs = self._running.preferences.needs(player.name)
        if needs.time == "off" or self._running.types(player):
            return None
        return rules.seconds_to_answer(game, card.answerer, needs.time)

    def _nods_count(self, game: Game) -> bool:
        blind = any(map(self._running.is_blind, game.roster.playing))
        return rules.nods_can_be_called(game) and not blind
