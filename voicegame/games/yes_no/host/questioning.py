"""One question of yes-no: asks it, serves the commands, and gathers the answer and the rings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicegame.audio.samples import Samples
from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.race import Bells, Race
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.bell import Ring
from voicegame.games.yes_no.rules.game import Game, Round
from voicegame.games.yes_no.rules.setup import Bell
from voicegame.host.answers import answer_of
from voicegame.host.context import Context
from voicegame.host.pause import pause
from voicegame.host.views import Asked, Heard
from voicegame.listening.events import OtherVoice, TimeUp, TooLoud, Utterance
from voicegame.listening.expectation import END_OF_ANSWER_S, LONGEST_ANSWER_S, Expectation, TurnType
from voicegame.rules.fouls import Answer, Ruling, Verdict, judge

_WITHOUT_A_CLOCK_S = 120
"""A player who has no clock never hesitates, but after this long the game pauses."""


@dataclass(frozen=True)
class JudgedAnswer:
    answer: Answer
    ruling: Ruling
    rings: Sequence[Ring]
    sure: bool
    sound: Samples | None
    anyone_spoke: bool


class Questioning:
    def __init__(self, context: Context, commentary: Commentary) -> None:
        self._context, self._talk = context, context.talk
        self._commentary = commentary

    async def ask(self, game: Game, question: str) -> JudgedAnswer | None:
        """None stands for an objection to the last ruling."""
        assert game.round
        talk, card = self._talk, game.round
        name = game.roster[card.answerer].name
        ringers = game.roster.names(card.ringers)
        racing = game.setup.bell is Bell.RACE
        asked = Asked(name, question, len(card.answers) + 1, card.questions, ringers, racing)
        repeated = asked_again = False
        while True:
            self._context.table.show(asked)
            race = await self._listen(game, card, question, asked_again)
            heard, answer = race.ending, answer_of(race.ending)
            if isinstance(heard, OtherVoice):
                asked_again = True
                await talk.say(talk.line("other_voice", name=name))
                continue
            whole = isinstance(heard, Utterance) and not race.rings
            command = self._context.language.vocabulary.command(answer.text) if whole else None
            if command == "repeat" and repeated:
                command = None  # Only the first is free: the second is an answer like any other.
            understood = answer.understood or bool(command)
            self._context.table.show(Heard(answer.text, "" if command else name, understood))
            match command:
                case "objection":
                    return None
                case "repeat":
                    repeated = True
                case "score":
                    await talk.say(*self._commentary.standings(game))
                case "help":
                    await talk.say(talk.line("help"))
                case "pause":
                    await pause(self._context, name)
                case "nodded" if self._nods_count(game):
                    race = replace(race, rings=(Ring(card.asker),), nodded=True)
                    return self._judged(card, race)
                case "nodded":
                    await talk.say(talk.line("nods_are_off"))
                case _ if isinstance(heard, TimeUp) and self._seconds(game, card) is None:
                    await pause(self._context, name)
                case _:
                    if isinstance(heard, TooLoud):
                        await talk.say(talk.line("too_loud"))
                    return self._judged(card, race)

    async def _listen(self, game: Game, card: Round, question: str, asked_again: bool) -> Race:
        talk, player = self._talk, game.roster[card.answerer]
        needs = self._context.preferences.needs(player.name)
        bells = Bells(game.roster, self._context.language, self._nods_count(game))
        racing = game.setup.bell is Bell.RACE
        rings = tuple(bells.calls) if racing else ()
        expected = Expectation(
            self._seconds(game, card) or _WITHOUT_A_CLOCK_S,
            TurnType.RACE if racing else TurnType.ANSWER,
            calls=(*rings, *talk.phrases("objection", "pause")),
            rings=rings,
            pause_s=needs.pause or END_OF_ANSWER_S,
            longest_s=needs.longest or LONGEST_ANSWER_S,
            timed=self._seconds(game, card) is not None,
            typed=player.types or needs.types,
            speaker=player.name,
            bystanders=tuple(other.name for other in game.roster.playing if other != player),
            asked_again=asked_again,
        )
        reply = await talk.hear([question], expected, rules.pace(game))
        return bells.read(reply, card.ringers) if racing else Race(reply.ending, (), False)

    def _judged(self, card: Round, race: Race) -> JudgedAnswer:
        heard, answer = race.ending, answer_of(race.ending)
        ruling = judge(answer, card.answers, self._context.language.vocabulary)
        if race.nodded and ruling.verdict is not Verdict.WORD:
            ruling = Ruling(Verdict.NOD)
        sure = heard.sure if isinstance(heard, Utterance) else answer.understood
        spoke = isinstance(heard, Utterance) or bool(heard.text or race.rings)
        return JudgedAnswer(answer, ruling, race.rings, sure, heard.sound, spoke)

    def _seconds(self, game: Game, card: Round) -> float | None:
        player = game.roster[card.answerer]
        needs = self._context.preferences.needs(player.name)
        seconds = rules.seconds_to_answer(game, card.answerer)
        if seconds is None or needs.time == "off" or player.types or needs.types:
            return None
        return seconds * needs.time

    def _nods_count(self, game: Game) -> bool:
        blind = any(self._context.preferences.needs(p.name).blind for p in game.roster.playing)
        return rules.nods_can_be_called(game) and not blind
