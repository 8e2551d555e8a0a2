"""Saying, asking and listening, for any game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass, field, replace

from voicegame.host import topics
from voicegame.host.attendance import Attendance
from voicegame.host.table import Signal, Table
from voicegame.host.views import Heard, Said
from voicegame.listening import events
from voicegame.listening.events import Called, Ending, Pressed, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.locales import impersonal
from voicegame.locales.language import Language
from voicegame.locales.wordings import Wordings
from voicegame.rules.players import Player
from voicegame.understanding.meaning import Meaning, Topic
from voicegame.understanding.understand import understand

Until = Callable[[], bool]
"""Asked after all news from a phone: whether the turn is over. The host finishes its sentence."""


@dataclass(frozen=True)
class Reply:
    ending: Ending
    rings: tuple[Called | Pressed, ...] = ()
    late: Called | None = None
    """A call that must wait until the rings are settled."""
    question: str = ""
    """The question, if a player put it in place of the host."""
    out_of_time: bool = False
    """It is a ring that came before any answer."""


@dataclass(frozen=True, kw_only=True)
class Request(Meaning):
    """A meaning, and the utterance that it came in."""

    text: str = ""
    typed: bool = False
    speaker: str | None = None
    carried_on: bool = False
    tapped: bool = False
    timed_out: bool = False
    """Nothing was said to the host. The text holds any reply that was not understood."""
    amid_chat: bool = False
    """Meanwhile, they were talking among themselves."""
    confirmed: bool = False
    """It is not to be asked back."""


@dataclass
class _Conversation:
    """What all copies of a dialogue share, whichever game's words they speak."""

    unsaid: list[Said] = field(default_factory=list)
    anyone_spoke: bool = False
    asides: set[str] = field(default_factory=set)


class Dialogue:
    def __init__(
        self, table: Table, language: Language, seed: int, gone_after_s: float | None = None
    ) -> None:
        """A silent pause of `gone_after_s` ends the evening, as does a silent start."""
        self._table = table
        self._language = language
        self._wordings = Wordings(seed)
        self._conversation = _Conversation()
        self._players: Callable[[], Sequence[Player]] = tuple
        self.gone_after_s = gone_after_s
        self.attendance = Attendance(table)

    def in_other_words(self, language: Language) -> "Dialogue":
        """A copy that also has a game's own lines."""
        other = copy(self)
        other._language = language
        return other

    def among(self, players: Callable[[], Sequence[Player]]) -> "Dialogue":
        """A copy that knows these players by their names and voices."""
        other = copy(self)
        other._players = players
        return other

    @property
    def anyone_spoke(self) -> bool:
        return self._conversation.anyone_spoke

    @property
    def players(self) -> Sequence[Player]:
        return self._players()

    @property
    def asides(self) -> set[str]:
        """What has been told at the menus, until a player or a game takes it over."""
        return self._conversation.asides

    def note(self, asides: Iterable[str]) -> None:
        new = {*asides} - self.asides
        self.asides.update(new)
        self.mention(*(self.line(f"noted_{aside}") for aside in sorted(new - {"driver"})))

    @property
    def unsaid(self) -> list[str]:
        return [said.text for said in self._conversation.unsaid]

    def line(self, key: str, count: int | None = None, **names: str) -> str:
        return impersonal.filled(self._wordings.next(self._language, key, count), count, **names)

    def mention(self, *lines: str, written: str = "") -> None:
        """Queues lines, to be said before the next. `written` is a caption in their place."""
        self._conversation.unsaid += (Said(line, written) for line in lines)

    def discard_unsaid(self) -> None:
        self._conversation.unsaid = []

    def listening_for(self, topic: Topic, expected: Expectation) -> Expectation:
        players, topic = self._players(), self._among_the_players(topic)
        others = tuple(player.name for player in players if player.name != expected.speaker)
        return replace(topics.listening_for(topic, expected, self._language), bystanders=others)

    def request_in(self, ending: Ending, topic: Topic) -> Request:
        if not isinstance(ending, Utterance):
            amid_chat = isinstance(ending, events.TimeUp) and ending.amid_chat
            return Request(text=ending.text, timed_out=True, amid_chat=amid_chat)
        if tap := ending.tap:
            intent = tap.intent if tap.intent in topic.phrases else ""
            meaning = Meaning(topic.stands_for.get(intent, intent), tap.player, tap.name, True)
        elif ending.written and self._language.is_only_heard(ending.text):
            meaning = Meaning()
        else:
            topic = topics.as_heard(topic, ending)
            meaning = understand(ending.text, self._among_the_players(topic), self._language)
        self._conversation.anyone_spoke = True
        return Request(
            **asdict(meaning),
            text=ending.text,
            typed=ending.typed,
            speaker=ending.speaker,
            carried_on=ending.carried_on,
            tapped=tap is not None,
        )

    async def say(self, *lines: str) -> None:
        await self.ask(lines, Expectation(0, TurnType.ASIDE))

    async def call(self, topic: Topic, lines: Sequence[str], expected: Expectation) -> Request:
        """Says the lines, which anyone may cut off with a request."""
        ending = await self.ask(lines, self.listening_for(topic, expected))
        return self.acknowledge(self.request_in(ending, topic))

    def acknowledge(self, request: Request) -> Request:
        """Shows its words if it has an intent. Any others may be a secret that came too late."""
        if request.intent:
            self._table.show(Heard(request.text))
        return request

    async def ask(
        self, lines: Sequence[str], expected: Expectation, until: Until | None = None
    ) -> Ending:
        said, self._conversation.unsaid = [*self._conversation.unsaid, *map(Said, lines)], []
        for each in said:
            self._table.show(each)
        return (await self.hear([each.text for each in said], expected, until=until)).ending

    async def hear(
        self,
        lines: Sequence[str],
        expected: Expectation,
        pace: float = 1,
        until: Until | None = None,
        foresee: Callable[[str], None] | None = None,
    ) -> Reply:
        """Any call but a ring ends the turn at once, as if it were the whole answer. `foresee`
        gets the likely answer, while the silence that ends it is waited for."""
        table = self._table
        rung: list[Called | Pressed] = []
        late: Called | None = None
        question, asked = "", False
        if takes_turns := not table.capabilities.hears_while_speaking:
            expected = replace(expected, carries_on=False, follows_an_answer=False)
        await table.say(lines, expected, pace)
        while True:
            match event := await table.next_event():
                case Pressed():
                    table.show(event)
                    rung.append(event)
                case Called() if event.phrase in expected.rings:
                    if event.sure and not event.late and (event.typed or not asked):
                        table.speaker.hush()
                        return Reply(event.as_utterance(), out_of_time=True)
                    rung.append(event)
                case Called(late=True):
                    late = late or event
                case Called():
                    table.speaker.hush()
                    return Reply(event.as_utterance(), question=question)
                case Ending():
                    table.speaker.hush()
                    return Reply(event, tuple(rung), late, question)
                case events.Questioned():
                    question = event.text
                    table.show(Heard(question, expected.asker or ""))
                case events.RunningOut():
                    if not takes_turns:
                        table.speaker.signal(Signal.RUNNING_OUT)
                case events.PhonesChanged():
                    if until and until():
                        return Reply(Ending(event.at))
                case _:
                    asked = True
                    if isinstance(event, events.Speaking):
                        table.speaker.hush()  # A blurted answer cuts the question short.
                        if foresee and event.paused:
                            foresee(event.text)
                    table.show(event)

    def ranking(self, counts: Mapping[str, int], key: str) -> list[str]:
        """The leaders first, and those who are level together, in the line KEY_shared. Each count
        has a line of its own, so that the voice pauses between them."""
        lines = []
        for count in sorted(set(counts.values()), reverse=True):
            names = [name for name in counts if counts[name] == count]
            lines.append(
                self.line(key + "_shared" * (len(names) > 1), count, names=self.both(names))
            )
        return lines

    def places(self, spaces: Mapping[str, int], goal: str, at: int) -> list[str]:
        """Who stands where on a board, and where it ends."""
        return [*self.ranking(spaces, "on_space"), self.line(goal, at)]

    def both(self, names: Iterable[str]) -> str:
        return self._listed(list(names), "and")

    def either(self, names: Iterable[str]) -> str:
        return self._listed(list(names), "or")

    def _listed(self, names: list[str], key: str) -> str:
        *first, last = names or [""]
        return self.line(key, first=impersonal.joined(", ", first), last=last) if first else last

    def _among_the_players(self, topic: Topic) -> Topic:
        return replace(topic, players=topics.by_name(self._players()))
