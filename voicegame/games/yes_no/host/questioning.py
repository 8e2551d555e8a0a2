"""One question of yes-no: asks it, serves the requests, and gathers the answer and the rings."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from voicegame.audio.samples import Samples
from voicegame.games.yes_no.cunning import phrasebook, plain_answers
from voicegame.games.yes_no.cunning.cunning import Cunning, Reading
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
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.requests import Requests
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


class NotNow(Exception):
    """A driver did not answer, or a player whose phone has gone."""

    def __init__(self, line: str) -> None:
        self.line = line


class NoOwnQuestion(Exception):
    """The asker had none."""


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
class Open:
    """What there is to protest against."""

    ruling: bool = False
    contested: bool = False
    """It was a foul or a point, and not just a clean answer."""
    excuses_a_slip: bool = False


@dataclass
class _Stalling:
    """On one question."""

    question: tuple[int, int, str]
    spare: str = ""
    interruptions: int = 0
    repeats: int = 0


class Questioning:
    def __init__(
        self,
        context: Context,
        requests: Requests,
        cunning: Cunning | None,
        foresee: Callable[[str], None],
    ) -> None:
        self._context, self._talk = context, context.talk
        self._requests, self._cunning, self._foresee = requests, cunning, foresee
        self._stalling = _Stalling((0, 0, ""))

    async def ask(self, game: Game, prompt: Prompt, last: Open) -> JudgedAnswer:
        assert game.round
        talk, card = self._talk, game.round
        player, asked_again = game.roster[card.answerer], False
        if self._stalling.question != (this := (game.cards_played, len(card.answers), prompt.text)):
            self._stalling = _Stalling(this)
        asker = game.roster[card.asker].name if card.is_read_out else ""
        while True:
            asking = Prompt(self._stalling.spare) if self._stalling.spare and not asker else prompt
            race = await self._listen(game, card, asking, asked_again, asker)
            heard = race.ending
            if asker and not race.question:
                await self._in_place_of_a_question(race, game, card, last)
                continue
            if asker:
                asker, prompt = "", Prompt(talk.line("own_question_again", name=player.name))
                if isinstance(heard, TimeUp | OtherVoice):  # The answer may have run into it.
                    continue
            if isinstance(heard, OtherVoice) and not player.driver:
                asked_again = True
                await talk.say(talk.line("other_voice", name=player.name))
                continue
            request = self._request_in(race, game, card, last, asking.text)
            understood = answer_of(heard).understood or bool(request.intent)
            self._context.table.show(
                Heard(heard.text, "" if request.intent else player.name, understood)
            )
            if request.intent == "repeat" and self._is_one_too_many(game, card, heard):
                race = replace(race, ending=TimeUp(heard.at, heard.text, sound=heard.sound))
            elif request.intent == "nodded" and self._nods_count(game):
                race = replace(race, rings=(Ring(card.asker),), nodded=True)
            elif request.intent:
                await self._serve(request, game, card)
                continue
            elif isinstance(heard, TimeUp | OtherVoice) and player.driver:
                raise NotNow(talk.line("driver_busy", name=player.name))
            elif isinstance(heard, TimeUp) and self.has_gone(player):
                talk.attendance.give_up(player.name)
                raise NotNow(talk.line("skipped", name=player.name))
            elif isinstance(heard, TimeUp) and self._seconds(game, card) is None:
                await self._requests.pause()
                continue
            elif isinstance(heard, TooLoud):
                await talk.say(talk.line("too_loud"))
            if isinstance(heard, Utterance) and heard.typed:
                talk.attendance.has_typed(player.name)
            return await self._judged(game, card, race, asking)

    def writes(self, player: Player) -> bool:
        return self._types(player) or self._context.table.capabilities.mostly_typed

    def has_gone(self, player: Player) -> bool:
        """Whoever speaks needs no phone."""
        return self.writes(player) and self._talk.attendance.has_gone(player.name)

    def _types(self, player: Player) -> bool:
        return player.types or self._context.preferences.needs(player.name).types

    async def _in_place_of_a_question(
        self, race: Race, game: Game, card: Round, last: Open
    ) -> None:
        request = self._request_in(race, game, card, last)
        if request.intent in ("", "skip"):
            raise NoOwnQuestion
        if request.intent not in topics.IN_PLACE_OF_AN_ANSWER:
            await self._requests.announce(await self._requests.serve(request))

    def _topic(self, game: Game, card: Round) -> Topic:
        topic = self._requests.topic(*topics.IN_PLACE_OF_AN_ANSWER)
        if not game.roster[card.answerer].driver:
            return topic
        passing = (*topic.others["skip"], *self._context.language.choices["not_now"])
        return replace(topic, others={**topic.others, "skip": passing})

    def _request_in(
        self, race: Race, game: Game, card: Round, last: Open, question: str = ""
    ) -> Request:
        """With no intent, if it is an answer after all."""
        heard, vocabulary = race.ending, self._context.language.vocabulary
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
        self, request: Request, question: str, answerer: str, last: Open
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
        return self._cunning.book if self._cunning else phrasebook.load(self._context.language)

    def _is_one_too_many(self, game: Game, card: Round, heard: object) -> bool:
        sure = isinstance(heard, Utterance) and heard.sure
        own = isinstance(heard, Utterance) and heard.speaker in (
            None,
            game.roster[card.answerer].name,
        )
        self._stalling.repeats += sure and own
        return self._stalling.repeats > _REPEATS and self._seconds(game, card) is not None

    async def _serve(self, request: Request, game: Game, card: Round) -> None:
        """Stalling gains nothing: an adult who has had time to think gets another question."""
        stalling, player = self._stalling, game.roster[card.answerer]
        stalling.interruptions += 1
        on_the_clock = player.level is Level.ADULT and self._seconds(game, card) is not None
        had_time = request.intent == "pause" or stalling.interruptions > 1
        if had_time and on_the_clock and not game.setup.by_the_book:
            stalling.spare = self._talk.line("spare_question")
        if request.intent == "nodded":
            await self._talk.say(self._talk.line("nods_are_off"))
        elif request.intent != "repeat":
            await self._requests.announce(await self._requests.serve(request))

    async def _listen(
        self, game: Game, card: Round, prompt: Prompt, asked_again: bool, asker: str
    ) -> Race:
        talk, player = self._talk, game.roster[card.answerer]
        needs, seconds = self._context.preferences.needs(player.name), self._seconds(game, card)
        racing, ringers = game.setup.bell is Bell.RACE, game.roster.names(card.ringers)
        number, question = len(card.answers) + 1, prompt.text
        shown = Asked(player.name, question, number, max(number, card.questions), ringers, racing)
        shown = replace(shown, hot_word=card.hot_word, trap=prompt.trap or "", asker=asker)
        self._context.table.show(replace(shown, typed=self.writes(player)))
        patience_s = FOR_A_LOST_PHONE_S if self.has_gone(player) else _WITHOUT_A_CLOCK_S
        expected = Expectation(
            seconds or (_FOR_A_DRIVER_S if player.driver else patience_s),
            at_most_s=patience_s,
            pause_s=needs.pause or END_OF_ANSWER_S,
            longest_s=needs.longest or LONGEST_ANSWER_S,
            timed=seconds is not None,
            typed=self._types(player),
            speaker=player.name,
            asker=asker or None,
            asked_again=asked_again,
        )
        bells = Bells(game.roster, self._context.language, self._nods_count(game))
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
        ruling = judge(answer, card.answers, self._context.language.vocabulary)
        if nodded and ruling.verdict is not Verdict.WORD:
            ruling = Ruling(Verdict.NOD)
        reading = (
            self._cunning.read(game, prompt, answer, ruling) if self._cunning else Reading(ruling)
        )
        sure = heard.sure if isinstance(heard, Utterance) else answer.understood
        spoke = isinstance(heard, Utterance) or bool(heard.text or rings)
        waiting = (
            late if late and self._still_holds(late, game.roster[card.answerer].name) else None
        )
        return JudgedAnswer(
            answer,
            reading.ruling,
            rings,
            sure,
            heard.sound,
            spoke,
            waiting,
            reading.escape,
            reading.dodge,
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
            if name := await joining.who(self._context, ringers, "ask_who_rang"):
                return [Ring(game.roster.id_of(name), at_s)]
        return []

    def _seconds(self, game: Game, card: Round) -> float | None:
        player = game.roster[card.answerer]
        needs = self._context.preferences.needs(player.name)
        if needs.time == "off" or self._types(player):
            return None
        return rules.seconds_to_answer(game, card.answerer, needs.time)

    def _nods_count(self, game: Game) -> bool:
        blind = any(self._context.preferences.needs(p.name).blind for p in game.roster.playing)
        return rules.nods_can_be_called(game) and not blind
