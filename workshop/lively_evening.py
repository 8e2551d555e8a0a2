"""The real host asks lively players, on the sample clock, in a recorded room with an echo."""

from collections.abc import Callable
from dataclasses import dataclass, field

from voicegame.audio.samples import RATE, Samples, ticks
from voicegame.bench.scenes import direct_sound, in_the_room
from voicegame.cli.evening import host_at
from voicegame.games.yes_no.rules.setup import Bell
from voicegame.games.yes_no.views import Ruled
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import PlayersLeft
from voicegame.host.views import Asked, Offered
from voicegame.listening.events import Called, Ending, Utterance
from voicegame.listening.expectation import TurnType
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.rules.fouls import Verdict
from voicegame.rules.players import Player
from voicegame.speaking.voice import Voice
from voicegame.storage.settings import Preferences
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns
from workshop.lively_players import Players, Try
from workshop.recorded_room import RecordedRoom

_ECHO_GAIN = 0.4
_RINGING = ticks(0.6)
_ANSWERS_KNOWN = 5


@dataclass
class Outcome:
    attempt: Try
    beep: int
    """When the question's last sound reached the microphone."""
    seen: list[tuple[float, Ruled | Asked | Offered]] = field(default_factory=list)
    """With the seconds since then."""
    afterthought: bool = False
    next_question_s: float | None = None
    """From the last sound to that of the host's next question."""

    @property
    def asked(self) -> bool:
        """The host asked the table, or the question again, before any ruling."""
        return bool(self.seen) and not isinstance(self.seen[0][1], Ruled)

    @property
    def is_right(self) -> bool:
        """The host may ask about a ring, but only about one that there was."""
        attempt = self.attempt
        seen = [s for s in self.seen if not (attempt.ringer and isinstance(s[1], Offered))]
        if attempt.afterthought and self.afterthought:
            seen = [each for each in seen if isinstance(each[1], Ruled)][1:]
        at, first = seen[0] if seen else (0, None)
        if not isinstance(first, Ruled):
            return attempt.may_come_again and isinstance(first, Asked)
        scored = first.scorers == (attempt.ringer,) or not attempt.ringer
        clean = not first.rang_wrongly or attempt.verdict is not Verdict.CLEAN
        return first.verdict is attempt.verdict and at > attempt.not_before_s and scored and clean


class _Scripted(Microphone):
    """Each question that finds the room quiet gets a try. Menus get the truth."""

    def begin(self, room: RecordedRoom, attempt: Callable[[str], Try], tries: int) -> None:
        self.outcomes: list[Outcome] = []
        self._place, self._attempt, self._tries = room, attempt, tries
        self._asked: Asked | None = None
        self._menu: Offered | None = None
        self._trying = False

    def watch(self, view: object) -> None:
        self._asked = view if isinstance(view, Asked) else self._asked
        self._menu = view if isinstance(view, Offered) else self._menu
        if self._trying and isinstance(view, Ruled | Asked | Offered):
            outcome = self.outcomes[-1]
            outcome.seen.append(((self._place.mixer.now - outcome.beep) / RATE, view))

    async def open(self, question: range, expected) -> None:
        await super().open(question, expected)
        if not (expected.wants_answer and (asked := self._asked)):
            return
        beep, now = question.stop + self._place.round_trip, self._place.mixer.now
        if self._trying:
            last = self.outcomes[-1]
            ended = last.beep + ticks(last.attempt.end_s)
            if last.next_question_s is None and asked.number > 1:
                last.next_question_s = (question.start - ended) / RATE
            if now < ended + ticks(0.2):  # What is left of the try falls on this question.
                return
        if len(self.outcomes) == self._tries:
            raise PlayersLeft
        attempt = self._attempt(asked.answerer)
        # Any sooner after an answer, it would be an afterthought.
        earliest = question.start + ticks(1) if asked.number > 1 else now
        too_early = beep + ticks(min(0, *(at for at, _ in attempt.sounds))) < min(earliest, beep)
        last_of_the_card = attempt.afterthought and asked.number == asked.of
        self._trying = not (too_early or last_of_the_card or expected.asked_again)
        self.outcomes += [Outcome(attempt, beep)] * self._trying
        for at, sound in attempt.sounds if self._trying else ():
            self._place.play(sound, beep + ticks(at))

    async def next_event(self):
        now = self._place.mixer.now
        if self._expected.type is TurnType.MENU and (menu := self._menu):
            ringer = self.outcomes[-1].attempt.ringer if self.outcomes else ""
            first = menu.menu == "pause" or (menu.menu == "objection" and ringer)
            said = ringer if ringer in menu.choices else menu.choices[0 if first else -1]
            return Called(now, said)
        event = await super().next_event()
        if not self._trying and self._expected.wants_answer and now > self._question.stop:
            return Utterance(now, understood=False)  # A question that is too short for this try.
        if self._trying and isinstance(event, Ending) and event.afterthought:
            self.outcomes[-1].afterthought = True
        return event


def play(
    kind: str,
    tries: int,
    players: Players,
    response: Samples,
    spoken: Language,
    recogniser: Recogniser,
    voice: Voice,
    seed: int = 1,
) -> list[Outcome]:
    """`kind` names one of the `players`' methods. The table knows a few answers of each voice."""
    room = RecordedRoom(response[: direct_sound(response) + _RINGING], _ECHO_GAIN)
    listener = Listener(recogniser, spoken, room.round_trip)
    for name in [*players.people] * _ANSWERS_KNOWN:
        ((_, answer),) = players.a_clean_answer(name).sounds
        listener.voices.learn(name, in_the_room(answer, room.response)[: len(answer)])
    flags = {"cunning": False, "bell": Bell.RACE if "ring" in kind.split("_") else Bell.AUTO}
    preferences = Preferences(None, flags, print)
    ear = _Scripted(room, listener, lambda _: None)
    ear.begin(room, getattr(players, kind), tries)
    loudspeaker = Loudspeaker(room.mixer, voice, preferences)
    table = LocalTable(loudspeaker, Turns(loudspeaker, ear, spoken, ear.watch), ear.watch)
    plan = Plan(tuple(map(Player, players.people)), mode="travel")
    host_at(table, spoken, preferences, PlayOptions(plan, seed, target=99, cards="ours"))
    return ear.outcomes
