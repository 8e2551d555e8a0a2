"""A game in play. It owns the history, and the wishes that wait to be served."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NoReturn

from voicegame.audio.samples import Samples
from voicegame.host import topics
from voicegame.host.context import Context
from voicegame.host.dialogue import Request, Until
from voicegame.host.views import Asked, Heard, Shown
from voicegame.listening.events import Ending
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.fouls import Verdict
from voicegame.rules.history import Case, History
from voicegame.rules.players import PlayerId
from voicegame.rules.state import State
from voicegame.understanding.meaning import Phrases, Topic
from voicegame.understanding.network import ROAD
from voicegame.understanding.understand import understand

_ONE_AT_A_TIME = {"join", "leave", "skip", "rename", "blind", "more_time", "new_game", "quit"}
"""The host may ask about these. Another of them in reply is a correction, and takes its place."""
_SOUNDS_KEPT = 2
"""Of the last ruling, and of the one before in case that bell is taken back."""


class Interrupted(Exception):
    """A wish has ended the turn. The loop serves it, and takes the step again from the state."""


def is_no_foul(request: Request) -> bool:
    """Whatever words it holds."""
    return request.intent == ROAD or request.addressed


@dataclass
class Wish:
    request: Request
    in_turn: bool
    """Whether a typed line can be taken to come from the player whose turn it is."""
    again: Sequence[str]
    """Lines to say once it is served, unless the game has changed by then."""
    begun: bool = False


class Running(Context, Generic[State]):
    def __init__(
        self,
        context: Context,
        history: History[State],
        save: Callable[[History[State]], bool],
        scoreboard: Callable[[State], Iterable[Shown]],
    ) -> None:
        """`save` tells whether it worked."""
        super().__init__(**vars(context.among(lambda: self.game.roster.playing)))
        self._history, self._save, self._scoreboard = history, save, scoreboard
        self._is_saved = False
        self._wishes: list[Wish] = []
        self._sounds: deque[tuple[Case, Samples | None]] = deque(maxlen=_SOUNDS_KEPT)
        self.has_moved = False
        """Whether a player has made a move since it was started or resumed."""
        self.too_late: Phrases = {}
        """Lines, and the first words of the moves that they answer between two turns."""

    @property
    def history(self) -> History[State]:
        return self._history

    @property
    def game(self) -> State:
        return self._history.now

    @property
    def farewell(self) -> str:
        return "goodbye_saved" if self._is_saved else "goodbye_unsaved"

    def name(self, player: PlayerId) -> str:
        return self.game.roster[player].name

    def is_passed_over(self, player: PlayerId) -> bool:
        """Whether we have stopped waiting for this player. False if all have gone, so that the
        game pauses."""
        roster, gone = self.game.roster, self.is_out_of_reach
        given_up = gone(roster[player]) and self.talk.attendance.is_given_up(self.name(player))
        return given_up and not all(map(gone, roster.playing))

    def record(self, history: History[State]) -> None:
        """Makes it the game's history, and saves it."""
        self._history = history
        self._is_saved = self._save(history)

    def hold(self, game: State) -> None:
        """A change that is no step of its own, and that a power cut may lose."""
        self._history = replace(self._history, now=game)

    def move(self, game: State) -> None:
        """A player's move that gets no ruling. Nothing before it can be undone."""
        self.record(History(game))
        self.has_moved = True

    def rule(
        self, game: State, case: Case, sound: Samples | None = None, silent: bool = False
    ) -> None:
        """A ruling, which may be objected to until the next. Its sound stays in memory."""
        self._sounds.append((case, sound))
        self.record(self._history.then(game, case, silent))
        self.has_moved = True

    def sound_of(self, case: Case) -> Samples | None:
        return next((sound for kept, sound in self._sounds if kept is case), None)

    def show_scores(self) -> None:
        for view in self._scoreboard(self.game):
            self.table.show(view)

    @property
    def wishes(self) -> Sequence[Wish]:
        """The last is served first, so that a pause goes on after whatever is asked in it."""
        return self._wishes

    def defer(self, request: Request, in_turn: bool = False, again: Sequence[str] = ()) -> None:
        """The wish is served when this step has ended."""
        corrects = request.intent in _ONE_AT_A_TIME and not request.tapped
        self.drop(*_ONE_AT_A_TIME if corrects else [request.intent])
        self._wishes.append(Wish(request, in_turn, again))

    def drop(self, *intents: str) -> None:
        self._wishes = [wish for wish in self._wishes if wish.request.intent not in intents]

    def interrupt(
        self, request: Request, in_turn: bool = True, again: Sequence[str] = ()
    ) -> NoReturn:
        self.defer(request, in_turn, again)
        raise Interrupted

    def pause(self, *lead: str, again: Sequence[str] = ()) -> NoReturn:
        self.talk.mention(*lead)
        self.interrupt(Request("pause"), again=again)

    def topic(self, *more: str) -> Topic:
        """What may be asked of the host now."""
        back = ["back"] if self._history.open_change else []
        return topics.in_play(self.language, *more, *back, *topics.on_the_road(self.game.in_a_car))

    def in_passing(self, *more: str) -> Topic:
        return replace(self.topic(*more), sure=topics.SURE_IN_PASSING)

    async def announce(
        self,
        wait_s: float = 0,
        after_the_bell: bool = False,
        before_a_question: bool = False,
        repeatable: Sequence[str] = (),
    ) -> None:
        """Says what has been mentioned. Anyone may cut in, and then it is said again later.
        `after_the_bell`, the speech that it cut short may turn out to be a protest. If there are
        `repeatable` lines, they may be asked for."""
        if not ((news := self.talk.unsaid) or wait_s):
            return
        history = self._history
        topic = self.in_passing(*["repeat"] * bool(repeatable))
        topic = replace(topic, openers=self.too_late if history.open_ruling else {})
        # After the last question, any other wish is a reply to the menu that follows.
        wanted = {*topics.URGENT, ROAD, "back"} if self.game.is_over else set(topic.others)
        if not (history.open_ruling or history.open_change):
            wanted.remove("objection")
        case = history.open_ruling and history.open_ruling.case
        rung = bool(case and case.verdict is Verdict.WORD)
        expected = Expectation(wait_s, TurnType.ASIDE, carries_on=rung)
        if before_a_question:
            expected = replace(expected, waits=lambda line: self._is_a_guess(line, topic))
        request = await self.talk.call(topic.only(wanted), [], expected)
        if not request.intent:
            return
        protest = after_the_bell and request.intent in topics.URGENT
        if request.carried_on and not (protest or is_no_foul(request)):
            request = Request("repeat")  # It was the rest of the answer.
        if repeatable and request.intent == "repeat":
            self.interrupt(request, again=repeatable)
        cut_off = request.intent in ("pause", ROAD) or not request.typed
        self.interrupt(request, request.typed, news if cut_off else ())

    def _is_a_guess(self, line: str, topic: Topic) -> bool:
        return understand(line, topic, self.language).is_a_guess

    async def ask(self, asked: Asked, expected: Expectation, until: Until | None = None) -> Ending:
        """A question in a game that has no rules of its own on what is an answer or a wish."""
        await self.announce(before_a_question=True)
        self.table.show(asked)
        topic = replace(self.topic("repeat"), question=asked.question)
        expected = self.talk.listening_for(topic, expected)
        ending = (await self.talk.hear([asked.question], expected, until=until)).ending
        request = self.talk.request_in(ending, topic)
        self.table.show(Heard(ending.text, "" if request.intent else asked.answerer))
        if request.intent:
            self.interrupt(request)
        return ending
