"""What may be asked of the host at any time in any game, and the pause."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from voicegame.host import adjustments, menus, topics
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.reseating import Reseating
from voicegame.host.running import Changed, NewGame, Objection, Running
from voicegame.host.table import PlayersLeft
from voicegame.host.views import Objected, Offered
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.locales.language import Language
from voicegame.understanding.meaning import Topic

_A_DAY_S = 24 * 60 * 60
_OFFERED_IN_A_PAUSE = (
    *("continue", *topics.VOICE, "more_time", "score", "skip", "join", "leave", "blind"),
    *("new_game", "quit"),
)


def paused(language: Language) -> Topic:
    others = language.phrases("continue", "repeat", "back", "objection", *topics.ANY_TIME)
    return Topic("pause", others=others, sure=topics.SURE_IN_PLAY)


class Requests:
    """Each method may raise `Changed`, `Objection`, `NewGame` or `PlayersLeft`."""

    def __init__(self, context: Context, running: Running[Any]) -> None:
        self._context, self._talk = context, context.talk
        self._running = running
        self.reseating = Reseating(context, running)

    def topic(self, *more: str) -> Topic:
        back = ["back"] if self.reseating.may_undo else []
        return topics.in_play(self._context.language, *more, *back)

    def in_passing(self, *more: str) -> Topic:
        return replace(self.topic(*more), sure=topics.SURE_IN_PASSING)

    async def serve(self, request: Request, in_their_turn: bool = True) -> list[str]:
        """Gives what is to be said next."""
        if request.intent == "pause":
            await self.pause()
            return []
        before = self._running.game
        lines = await self._serve(request, in_their_turn)
        if self._running.game != before:
            raise Changed(lines)
        return lines

    async def choose(self, question: menus.Question) -> str | None:
        """A menu in a running game, in which all else may be asked too. None, if nobody chose."""
        offered = {*question.choices, *question.menu.options}
        question = replace(question, in_play=self.topic())
        while (reply := await menus.ask(self._context, question)) and reply.intent not in offered:
            for line in await self.serve(reply):
                self._talk.mention(line)
        return reply.intent if reply else None

    async def announce(
        self, news: Sequence[str], wait_s: float = 0, after_the_bell: bool = False
    ) -> None:
        """Anyone may cut in. What was cut off is said again."""
        lines, talk = list(news), self._talk
        while lines or wait_s:
            topic = self._between_questions()
            expected = Expectation(wait_s, TurnType.ASIDE, carries_on=after_the_bell)
            if not ((request := await talk.call(topic, lines, expected)) and request.intent):
                return
            lines, after_the_bell = await self.serve(request, request.typed), False
            lines += news if request.intent == "pause" or not request.typed else ()

    async def pause(self, *lead: str) -> None:
        talk, before = self._talk, self._running.game
        lines = [*lead, talk.line("paused")]
        while not (self._running.game.is_over and self._running.game != before):
            request = await self._wait(lines)
            if request.intent == "continue":
                lines = []
                await talk.say(talk.line("resumed"))
                break
            if request.intent in ("help", "repeat"):
                lines = [talk.line("pause_help")]
            elif request.intent != "back" or self.reseating.may_undo:
                lines = await self._serve(request, in_their_turn=False)
            else:
                lines = [talk.line("paused")]
        if self._running.game != before:
            raise Changed(lines)

    def _between_questions(self) -> Topic:
        """After the last, any other wish is a reply to the menu that follows."""
        topic = self.in_passing()
        wanted = {*topics.URGENT, "back"} if self._running.game.is_over else set(topic.others)
        if not (self._running.may_object or self.reseating.may_undo):
            wanted.remove("objection")
        return replace(topic, others={k: v for k, v in topic.others.items() if k in wanted})

    async def _wait(self, lines: Sequence[str]) -> Request:
        """For as long as the players are there."""
        talk, language = self._talk, self._context.language
        offered = language.phrases(*_OFFERED_IN_A_PAUSE)
        choices = tuple(ways[0] for ways in offered.values())
        self._context.table.show(Offered("pause", choices, intents=tuple(offered), in_play=True))
        expected = Expectation(talk.company.gone_after_s or _A_DAY_S, TurnType.MENU)
        while not (
            (request := await talk.call(paused(language), lines, expected)) and request.intent
        ):
            if not request and talk.company.gone_after_s:
                raise PlayersLeft
            lines = ()
        self._context.table.show(Offered("", ()))
        return request

    async def _serve(self, request: Request, in_their_turn: bool) -> list[str]:
        context, running, talk = self._context, self._running, self._talk
        match request.intent:
            case "score":
                return running.standings()
            case "help":
                return running.help()
            case "whose_turn":
                return [talk.line("whose_turn", name=running.game.roster[running.whose_turn].name)]
            case wish if wish in topics.VOICE:
                return [adjustments.of_the_voice(context, wish)]
            case "objection" | "back" if self.reseating.may_undo:
                return self.reseating.undo()
            case "objection" | "nonsense" if running.may_object:
                context.table.show(Objected())
                raise Objection(request)
            case "objection" | "nonsense" | "back":
                return [talk.line("nothing_to_object")]
            case "new_game":
                if request.typed or await menus.confirm(context, "ask_new_game", "new_game"):
                    raise NewGame
            case "quit" | "leave" if request.intent == "quit" or len(talk.company.players) == 1:
                farewell = "goodbye_saved" if talk.company.game_is_saved else "goodbye_unsaved"
                await menus.quit_if_meant(context, request, farewell)
            case _:
                with suppress(menus.Back):
                    if lines := await self.reseating.serve(request, in_their_turn):
                        return lines
        return [talk.line("never_mind")]
