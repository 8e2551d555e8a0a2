"""The one loop that runs any game. Between a game's steps it serves the players' wishes."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic

from voicegame.host import adjustments, asking_back, menus, reseating, topics
from voicegame.host.dialogue import Request
from voicegame.host.game_host import GameHost, Resources
from voicegame.host.running import Interrupted, Running, Wish, is_no_foul
from voicegame.host.table import PlayersLeft, Signal
from voicegame.host.views import GameOver, GameStarted, Objected, Offered, Reseated, Won
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.history import History
from voicegame.rules.seating import SeatChange
from voicegame.rules.state import State
from voicegame.understanding.network import ROAD
from voicegame.understanding.understand import ATTENTION

_LAST_CHANCE_S = 2
"""To object to the winning point."""
_A_DAY_S = 24 * 60 * 60
_OFFERED_IN_A_PAUSE = (
    *("continue", *topics.VOICE, "more_time", "score", "skip", "join", "leave", "blind"),
    *("new_game", "quit"),
)


class GameLoop(Generic[State]):
    def __init__(
        self,
        host: GameHost[State, Any],
        running: Running[State],
        resources: Resources[State, Any],
        names_another_game: Callable[[str], bool],
    ) -> None:
        self._host, self._running, self._resources = host, running, resources
        self._names_another_game = names_another_game
        self._talk, self._table = running.talk, running.table
        self._match = host.match(running, resources)
        self._celebrated = self._abandoned = False
        self.abandoned_with = Request()
        self._changed = False
        """Whether an objection or a change of seats has come since the game's last step."""
        self._for_later: list[str] = []

    async def play(self, name: str, opening: Sequence[str]) -> bool:
        """True at the game's end, and false if they leave it for a new one."""
        running, resources = self._running, self._resources
        if "blind" in self._talk.asides:  # It was told after all had joined.
            running.defer(Request("blind", listed=True))
        self._talk.asides.clear()
        if resources.first_time and not await self._run(self._practise):
            return False
        game, self._changed = running.game, False
        self._table.show(GameStarted(name, game.roster.playing, game.is_typed, resources.resumed))
        running.record(running.history)
        running.show_scores()
        self._talk.mention(*opening)
        if running.history.objected:
            running.defer(Request("objection"))
        if finished := await self._run(self._step):
            self._table.show(GameOver(running.game.roster.names(running.game.winners)))
        return finished

    async def _run(self, step: Callable[[], Awaitable[bool]]) -> bool:
        """Until a step says that it was the last, or the game is abandoned."""
        running = self._running
        while not self._abandoned:
            with suppress(Interrupted):
                if running.wishes:
                    await self._serve(wish := running.wishes[-1])
                    running.drop(wish.request.intent)
                    self._talk.mention(*() if self._changed or self._abandoned else wish.again)
                elif await step():
                    return True
        return False

    async def _practise(self) -> bool:
        await self._match.practise()
        return True

    async def _step(self) -> bool:
        if self._running.game.is_over:
            await self._celebrate()
            return True
        for guest in self._table.guests() if self._match.admits_guests else ():
            self._reseat(reseating.for_a_guest(self._running, guest))
        if self._changed:
            self._changed = self._celebrated = False
            self._match.pick_up()
        await self._match.step()
        return False

    async def _celebrate(self) -> None:
        running, history = self._running, self._running.history
        self._celebrated, self._changed = self._celebrated and not self._changed, False
        await running.announce()
        if not self._celebrated:
            self._celebrated, finale = True, self._match.finale()
            game, alone = running.game, len(running.game.scores) == 1
            won = Won(game.roster.names(game.winners), tuple(finale.lines) * alone)
            for view in (won, *finale.awards):
                self._table.show(view)
            rest = (
                {} if alone else {n: s for n, s in game.standings.items() if n not in won.winners}
            )
            self._talk.mention(*finale.lines, *self._talk.ranking(rest, "runner_up"))
            self._talk.mention(*(award.text for award in finale.awards))
            if finale.fanfare:
                self._table.speaker.signal(Signal.FANFARE)
        await running.announce(_LAST_CHANCE_S if history.open_ruling or history.open_change else 0)

    async def _serve(self, wish: Wish) -> None:
        running, talk, whose_turn = self._running, self._talk, self._match.whose_turn
        if not (
            request := await asking_back.settled(running, wish.request, whose_turn, wish.in_turn)
        ):
            talk.mention(talk.line("never_mind"))
            return
        fresh, wish.begun, wish.request = not wish.begun, True, request
        if fresh and request.carried_on and is_no_foul(request):
            self._take_the_bell_back()
        game, history = running.game, running.history
        switches = request.addressed and self._names_another_game(request.text)
        match "new_game" if switches else request.intent:
            case "repeat":
                pass  # The next step asks again.
            case "pause":
                await self._pause([talk.line("paused")] if fresh else [])
            case intent if intent == ROAD:
                await self._wait_for_the_road(fresh)
            case intent if intent == ATTENTION:
                talk.mention(talk.line("attention"))
            case intent if intent in running.too_late:
                talk.mention(talk.line(intent))
            case "record":
                talk.mention(*running.records(talk))
            case "how_long":
                talk.mention(*self._host.how_long(game))
            case "score":
                talk.mention(*self._host.standings(game))
            case "help":
                talk.mention(*self._host.help(game), talk.line("what_to_ask"))
            case "whose_turn":
                talk.mention(talk.line("whose_turn", name=running.name(self._match.whose_turn)))
            case intent if intent in topics.VOICE:
                talk.mention(adjustments.of_the_voice(running, request))
            case "objection" | "nonsense" if history.open_ruling:
                await self._hear_objection(request, fresh)
            case "objection" | "back" if step := history.open_change:
                meant = request.intent == "back"
                if meant or await menus.confirm(running, "ask_take_back", "back"):
                    self._change(history.back_to(step, self._host.seating))
                    talk.mention(talk.line("taken_back"))
            case "objection" | "nonsense" | "back":
                talk.mention(talk.line("nothing_to_object"))
            case "new_game":
                self.abandoned_with = request
                self._abandoned = await menus.is_meant(running, request, "new_game")
                talk.mention(*() if self._abandoned else [talk.line("never_mind")])
            case "quit" | "leave" if request.intent == "quit" or len(game.roster.seated) == 1:
                await menus.quit_if_meant(running, request)
                talk.mention(talk.line("never_mind"))
            case _:
                self._reseat(await reseating.for_a_wish(running, wish, self._match.whose_turn))

    def _take_the_bell_back(self) -> None:
        """It has rung for a word in the very sentence that is now served."""
        if step := (history := self._running.history).open_ruling:
            self._change(history.back_to(step, self._host.seating))
            self._talk.discard_unsaid()
            self._talk.mention(self._talk.line("no_bell_for_that"))

    async def _wait_for_the_road(self, fresh: bool) -> None:
        """Without a word. What was still to be said comes afterwards."""
        talk = self._talk
        if fresh:
            self._for_later += talk.unsaid
            talk.discard_unsaid()
        await self._pause([], for_the_road=True)
        talk.mention(*self._for_later)
        self._for_later = []

    async def _pause(self, lines: list[str], for_the_road: bool = False) -> None:
        """Waits for "continue", for as long as the players are there."""
        running, talk = self._running, self._talk
        offered = running.language.phrases(*_OFFERED_IN_A_PAUSE)
        choices = tuple(ways[0] for ways in offered.values())
        expected = Expectation(talk.gone_after_s or _A_DAY_S, TurnType.MENU)
        topic = topics.paused(running.language, *topics.on_the_road(running.game.in_a_car))
        while True:
            self._table.show(Offered("pause", choices, intents=tuple(offered), in_play=True))
            while not (request := await talk.call(topic, lines, expected)).intent:
                if request.timed_out and talk.gone_after_s:
                    raise PlayersLeft
                lines = []
            self._table.show(Offered("", ()))
            if request.intent == "continue":
                return await talk.say(talk.line("resumed"))
            if request.intent == ROAD or (for_the_road and request.is_a_guess):
                lines = []
            elif request.intent in ("help", "repeat", ATTENTION):
                lines = [talk.line("pause_help")]
            elif request.intent == "back" and not running.history.open_change:
                lines = [talk.line("paused")]
            else:
                running.interrupt(menus.as_meant(request), in_turn=False)

    async def _hear_objection(self, protest: Request, fresh: bool) -> None:
        """It is saved as open, so that neither a wish nor a power cut loses it."""
        running, talk = self._running, self._talk
        if not running.history.objected:
            self._match.note_protest(protest)
            running.record(replace(running.history, objected=True))
        self._table.show(Objected())
        talk.mention(*[talk.line("objection")] if fresh else ())
        step = running.history.open_ruling
        assert step and step.case
        if (instead := await self._match.review(step.before, step.case)) is None:
            running.record(running.history.upheld(step))
            self._changed = True
            talk.mention(talk.line("stands"))
        else:
            self._change(running.history.back_to(step, self._host.seating, instead))
        if any(wish.request.intent == "pause" for wish in running.wishes):
            talk.mention(talk.line("paused"))

    def _reseat(self, change: SeatChange | None) -> None:
        running, before = self._running, self._running.game
        if change:
            self._change(running.history.reseated(change, self._host.seating))
            self._talk.mention(*self._host.consequences(before, running.game))
            if running.game.is_over:
                running.drop("pause")

    def _change(self, history: History[State]) -> None:
        """Every change that the loop makes to the game: it is saved, and then shown."""
        before, now = self._running.game.roster, history.now.roster
        self._running.record(history)
        self._changed = True
        if now != before:
            names = ((before[p].name, now[p].name) for p in now.seated if p in before.seated)
            if renamed := next(((old, new) for old, new in names if old != new), None):
                self._talk.attendance.rename(*renamed)
                self._host.rename(*renamed)
            self._table.show(Reseated(now.playing, renamed))
        self._running.show_scores()
